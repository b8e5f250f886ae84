"""The code that the SQLite and PostgreSQL stores share."""

import time
from collections.abc import AsyncIterator, Collection, Sequence

from arkadia_server.records import GM, Head, Record
from arkadia_server.store import statements as sql
from arkadia_server.store.database import Database, Duplicate, Row, Transaction
from arkadia_server.store.group_commit import Append, GroupCommit
from arkadia_server.store.index.building import Indexer
from arkadia_server.store.index.reading import Index
from arkadia_server.store.interface import Join, StoredEntry, Token, Topic
from arkadia_server.store.query import Query
from arkadia_server.store.rows import seat_entries, subject_rows, to_record, to_row

CHUNK = 500  # rows a read: a few milliseconds of work for whoever takes them
LAST_POSITION = 2**62


class SqlStore:
    def __init__(self, database: Database, commits: GroupCommit) -> None:
        self.database = database
        self._fetch = database.quick.fetch
        self._commits = commits
        self.indexer = Indexer(database, commits.is_busy)

    def _changed(self, topic: Topic, campaign: str) -> None:
        """Called after a commit, for a store that has other processes to tell."""

    async def close(self) -> None:
        await self._commits.finish()
        await self.indexer.close()
        await self.database.close()

    async def ping(self) -> None:
        await self._fetch(sql.PING)

    async def host_key(self, proposed: str) -> str:
        async with self.database.transaction() as transaction:
            await transaction.insert(sql.ADD_SETTING, [("host_key", proposed)])
            [(kept,)] = await transaction.fetch(sql.SETTING, name="host_key")
        return str(kept)

    async def create(
        self, campaign: str, seed: bytes, records: Sequence[Record], tokens: Sequence[Token]
    ) -> None:
        async with self.database.transaction() as transaction:
            await transaction.insert(sql.ADD_CAMPAIGN, [(campaign, seed, time.time())])
            await insert_log(transaction, campaign, records, tokens)

    async def append(
        self,
        campaign: str,
        previous: Head,
        records: Sequence[Record],
        tokens: Sequence[Token] = (),
        join: str | None = None,
    ) -> bool:
        for position, record in enumerate(records, previous.position + 1):
            if record.position != position:
                raise ValueError("records must follow the head with no gap")
        try:
            appended = await self._commits.append(Append(campaign, previous, records, tokens, join))
        except Duplicate:
            return False
        if appended:
            self._changed("log", campaign)
            if join is not None:
                self._changed("lobby", campaign)
            self.indexer.appended(campaign, previous.position, records[-1].position)
        return appended

    async def campaigns(self) -> list[str]:
        return [campaign for (campaign,) in await self._fetch(sql.CAMPAIGNS)]

    async def seed(self, campaign: str) -> bytes | None:
        rows = await self._fetch(sql.SEED, id=campaign)
        return rows[0][0] if rows else None

    async def head(self, campaign: str, at: int | None = None) -> Head | None:
        if at is None:
            return (await self.heads([campaign])).get(campaign)
        if at == 0:
            return None if await self.seed(campaign) is None else Head()
        rows = await self._fetch(sql.HEAD_AT, campaign=campaign, position=at)
        return Head(*rows[0]) if rows else None

    async def heads(self, campaigns: Collection[str]) -> dict[str, Head]:
        heads = {}
        for campaign, last in await self._fetch(sql.HEADS, ids=list(campaigns)):
            position, hashed, public = last.split(" ") if last else Head()
            heads[campaign] = Head(int(position), str(hashed), str(public))
        return heads

    async def events(self, campaign: str, after: int, until: int) -> AsyncIterator[Sequence[bytes]]:
        for start in range(after, until, CHUNK):
            end = min(start + CHUNK, until)
            rows = await self._fetch(sql.EVENTS, campaign=campaign, after=start, until=end)
            if rows:
                yield [row[0] for row in rows]
            if len(rows) < end - start:
                return

    async def records(self, campaign: str, after: int, limit: int) -> list[Record]:
        until = min(after + limit, LAST_POSITION)
        rows = await self._fetch(sql.RECORDS, campaign=campaign, after=after, until=until)
        return [to_record(row) for row in rows]

    async def answer(self, campaign: str, seat: str, command: str) -> list[Record]:
        rows = await self._fetch(sql.RECEIPTED, campaign=campaign, seat=seat, command=command)
        if not rows:
            return []
        first = to_record(rows[0])
        if first.receipt is None or first.receipt.size == 1:
            return [first]
        return [first, *await self.records(campaign, first.position, first.receipt.size - 1)]

    async def about(self, campaign: str, subject: str, after: int = 0) -> list[Record]:
        found = await self._fetch(sql.POSITIONS_ABOUT, campaign=campaign, id=subject, after=after)
        positions = [position for (position,) in found if position > after]
        rows = await self._at(sql.RECORDS_AT, campaign, positions)
        return sorted(map(to_record, rows), key=lambda record: record.position)

    async def _at(self, query: Query, campaign: str, positions: Collection[int]) -> list[Row]:
        distinct = list(set(positions))
        rows: list[Row] = []
        for start in range(0, len(distinct), CHUNK):
            some = distinct[start : start + CHUNK]
            rows += await self._fetch(query, campaign=campaign, positions=some)
        return rows

    async def locate(self, campaign: str, viewpoint: str, entry: str) -> int | None:
        rows = await self._fetch(_views(viewpoint).by_id, campaign=campaign, id=entry)
        seen = _seen_by(viewpoint, rows)
        return seen[0].position if seen else None

    async def entries(
        self, campaign: str, viewpoint: str, after: int, until: int, limit: int, *, latest: bool
    ) -> list[StoredEntry]:
        found: list[StoredEntry] = []
        span = limit
        while after < until and len(found) < limit:
            low = max(after, until - span) if latest else after
            high = until if latest else min(until, after + span)
            query = _views(viewpoint).in_range
            rows = await self._fetch(query, campaign=campaign, after=low, until=high)
            seen = _seen_by(viewpoint, rows)
            if latest:
                found = seen + found
                until = low if rows else min(low, (await self.head(campaign) or Head()).position)
            else:
                found += seen
                after = high if len(rows) == high - low else until
            span = min(2 * span, CHUNK)  # hidden entries left the page short: read further
        return found[max(0, len(found) - limit) :] if latest else found[:limit]

    async def entries_at(
        self, campaign: str, viewpoint: str, positions: Collection[int]
    ) -> list[StoredEntry]:
        rows = await self._at(_views(viewpoint).at, campaign, positions)
        return sorted(_seen_by(viewpoint, rows))

    async def index(self, campaign: str, viewpoint: str, until: int) -> Index:
        await self.indexer.reach(campaign, until)
        return Index(self.database, campaign, viewpoint)

    async def token(self, campaign: str, token_hash: str) -> Token | None:
        rows = await self._fetch(sql.TOKEN, campaign=campaign, hash=token_hash)
        return Token(*rows[0]) if rows else None

    async def tokens(self, campaign: str) -> list[Token]:
        return [Token(*row) for row in await self._fetch(sql.TOKENS, campaign=campaign)]

    async def add_join(self, campaign: str, join: Join, limit: int, now: float) -> bool:
        async with self.database.transaction() as transaction:
            await transaction.lock(f"joins {campaign}")
            await transaction.fetch(sql.DROP_EXPIRED_JOINS, campaign=campaign, now=now)
            if len(await transaction.fetch(sql.JOINS, campaign=campaign, now=now)) >= limit:
                return False
            await transaction.insert(sql.ADD_JOIN, [(campaign, *join)])
        self._changed("lobby", campaign)
        return True

    async def joins(self, campaign: str, now: float) -> list[Join]:
        return [Join(*row) for row in await self._fetch(sql.JOINS, campaign=campaign, now=now)]

    async def remove_join(self, campaign: str, join: str) -> bool:
        async with self.database.transaction() as transaction:
            if not await transaction.fetch(sql.LOCK_JOIN, campaign=campaign, id=join):
                return False
            await transaction.fetch(sql.DROP_JOIN, campaign=campaign, id=join)
        self._changed("lobby", campaign)
        return True


async def insert_log(
    transaction: Transaction, campaign: str, records: Sequence[Record], tokens: Sequence[Token]
) -> None:
    await transaction.insert(sql.ADD_EVENT, [to_row(campaign, record) for record in records])
    await transaction.insert(sql.ADD_SUBJECT, subject_rows(campaign, records))
    await transaction.insert(sql.ADD_TOKEN, [(campaign, *token) for token in tokens])


def _views(viewpoint: str) -> sql.Views:
    return sql.GM_VIEWS if viewpoint == GM else sql.SEAT_VIEWS


def _seen_by(viewpoint: str, rows: Sequence[Row]) -> list[StoredEntry]:
    return [
        StoredEntry(position, entry)
        for position, common, own in rows
        if (entry := seat_entries(own).get(viewpoint, common) if own else common) is not None
    ]
