"""Every read of a log. A row that is altered, missing or out of place raises CampaignDamaged."""

from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import suppress

from arkadia_server.records import Head, Record
from arkadia_server.store import statements as sql
from arkadia_server.store.chains import row_follows
from arkadia_server.store.database import Corrupt, Reader, Row
from arkadia_server.store.interface import CampaignDamaged, StoredEntry, Token
from arkadia_server.store.query import Query
from arkadia_server.store.rows import (
    KNOWN_DAMAGED,
    are_sound_events,
    is_sound,
    is_sound_record,
    to_events,
    to_record,
)

CHUNK = 500  # rows a read: a few milliseconds of work for whoever takes them
LAST_POSITION = 2**62
RECENT = 2000  # how far back `about` looks in the events themselves, if it has no other bound


class CheckedLog:
    def __init__(self, reader: Reader, on_damage: Callable[[str], object] | None = None) -> None:
        self._reader = reader
        self._on_damage = on_damage

    def damaged(self, campaign: str) -> CampaignDamaged:
        if self._on_damage:
            self._on_damage(campaign)
        return CampaignDamaged(campaign)

    async def rows(self, query: Query, campaign: str, **values: object) -> Sequence[Row]:
        """As they are stored, unchecked."""
        try:
            return await self._reader.fetch(query, campaign=campaign, **values)
        except Corrupt:
            raise self.damaged(campaign) from None

    async def campaigns(self) -> list[str]:
        """With those that lost their own row, which must be seen to be damaged."""
        found: dict[str, None] = {}
        unreadable = 0
        for query in (sql.CAMPAIGNS, sql.LOGGED_CAMPAIGNS):
            try:
                found |= dict.fromkeys(str(id) for (id,) in await self._reader.fetch(query))
            except Corrupt:
                if unreadable:
                    raise
                unreadable += 1
        return list(found)

    async def seed(self, campaign: str) -> bytes | None:
        rows = await self.rows(sql.CAMPAIGN, campaign)
        if not rows and await self._last(campaign):
            rows = await self.rows(sql.CAMPAIGN, campaign) or [()]  # unless it was just created
        if rows and not (rows[0] and is_sound(rows[0]) and isinstance(rows[0][1], bytes)):
            raise self.damaged(campaign)
        return rows[0][1] if rows else None

    async def head(self, campaign: str, at: int | None = None) -> Head | None:
        if at is None:
            last = await self.checked(campaign, await self.rows(sql.LAST_RECORD, campaign))
            return last[0].head if last else await self.head(campaign, 0)
        if at == 0:
            return None if await self.seed(campaign) is None else Head()
        found = await self.records(campaign, at - 1, 1)
        return found[0].head if found else None

    async def heads(self, campaigns: Collection[str]) -> dict[str, Head]:
        """Unchecked, for polling. A head that cannot be read is given as that of an empty log."""
        try:
            rows = await self._reader.fetch(sql.HEADS, ids=list(campaigns))
        except Corrupt:
            if len(campaigns) == 1:
                return dict.fromkeys(campaigns, Head())
            return {id: head for one in campaigns for id, head in (await self.heads([one])).items()}
        return {campaign: _parse_head(last) for campaign, last in rows}

    async def events(self, campaign: str, after: int, until: int) -> AsyncIterator[Sequence[bytes]]:
        for start in range(after, until, CHUNK):
            size = min(CHUNK, until - start)
            rows = await self.rows(sql.EVENTS, campaign, after=start, until=start + size)
            if len(rows) == size and are_sound_events(campaign, start, rows):
                yield to_events([row[0] for row in rows])
                continue
            records = await self.records(campaign, start, size)
            if records:
                yield [record.event for record in records]
            if len(records) < size:
                return

    async def records(self, campaign: str, after: int, limit: int) -> list[Record]:
        until = min(after + limit, LAST_POSITION)
        rows = await self.rows(sql.RECORDS, campaign, after=after, until=until)
        if len(rows) < until - after and (last := await self._last(campaign)) > after + len(rows):
            # Either the log grew between the two reads, or it has a gap.
            until = min(until, last)
            rows = await self.rows(sql.RECORDS, campaign, after=after, until=until)
            if len(rows) < until - after:
                raise self.damaged(campaign)
        records = await self.checked(campaign, rows)
        if any(record.position != at for at, record in enumerate(records, after + 1)):
            raise self.damaged(campaign)
        return records

    async def checked(self, campaign: str, rows: Sequence[Row]) -> list[Record]:
        records: list[Record] = []
        for row in rows:
            if not (is_sound_record(row) or await self._is_sound_by_chain(campaign, row, records)):
                raise self.damaged(campaign)
            records.append(to_record(row))
        return records

    async def answer(self, campaign: str, seat: str, command: str) -> list[Record]:
        rows = await self.rows(sql.RECEIPTED, campaign, seat=seat, command=command)
        if not rows:
            return []
        [first] = await self.checked(campaign, rows[:1])
        size = first.receipt.size if first.receipt else 1
        others = await self.records(campaign, first.position, size - 1) if size > 1 else []
        if len(others) < size - 1:
            raise self.damaged(campaign)
        return [first, *others]

    async def about(self, campaign: str, subject: str, after: int = 0) -> list[Record]:
        if subject.split() != [subject]:
            return []
        found = await self.rows(
            sql.POSITIONS_ABOUT,
            campaign,
            id=subject,
            word=f" {subject} ",
            after=after,
            recent=RECENT,
        )
        records = await self._at(campaign, [position for (position,) in found])
        if any(subject != record.id and subject not in record.subjects for record in records):
            raise self.damaged(campaign)
        return [record for record in records if record.position > after]

    async def locate(self, campaign: str, viewpoint: str, entry: str) -> int | None:
        found = await self.checked(campaign, await self.rows(sql.RECORD_BY_ID, campaign, id=entry))
        seen = _seen_by(viewpoint, found)
        return seen[0].position if seen else None

    async def entries(
        self, campaign: str, viewpoint: str, after: int, until: int, limit: int, *, latest: bool
    ) -> list[StoredEntry]:
        found: list[StoredEntry] = []
        span = limit
        while after < until and len(found) < limit:
            low = max(after, until - span) if latest else after
            high = until if latest else min(until, after + span)
            records = await self.records(campaign, low, high - low)
            seen = _seen_by(viewpoint, records)
            if latest:
                found = seen + found
                until = low if records else min(low, await self._last(campaign))
            else:
                found += seen
                after = high if len(records) == high - low else until
            # Hidden entries left the page short: read twice what the rest should take.
            span = min(2 * (limit - len(found)) * span // max(len(seen), 1), CHUNK)
        return found[max(0, len(found) - limit) :] if latest else found[:limit]

    async def entries_at(
        self, campaign: str, viewpoint: str, positions: Collection[int]
    ) -> list[StoredEntry]:
        return _seen_by(viewpoint, await self._at(campaign, positions))

    async def entries_with_subjects(
        self, campaign: str, viewpoint: str, after: int, until: int
    ) -> list[StoredEntry]:
        rows = await self.rows(sql.RECORDS_WITH_SUBJECTS, campaign, after=after, until=until)
        return _seen_by(viewpoint, await self.checked(campaign, rows))

    async def count_after(self, campaign: str, after: int) -> int:
        """How many entries a damaged log had beyond there. An altered position is passed over."""
        try:
            rows = await self.rows(sql.POSITIONS_AFTER, campaign, after=after)
        except CampaignDamaged:
            return 1  # at least
        positions = {position for (position,) in rows if isinstance(position, int)}
        for position in sorted(positions, reverse=True):
            if position - 1 == after or position - 1 in positions:
                return position - after
            with suppress(CampaignDamaged):
                found = await self.rows(sql.RECORDS_AT, campaign, positions=[position])
                if any(is_sound_record(row) or row[-1] == KNOWN_DAMAGED for row in found):
                    return position - after
        return 0

    async def token(self, campaign: str, token_hash: str) -> Token | None:
        rows = await self.rows(sql.TOKEN, campaign, hash=token_hash)
        if rows:
            return self._tokens(campaign, rows)[0]
        await self.tokens(campaign)  # an altered hash must not pass for a revoked link
        return None

    async def tokens(self, campaign: str) -> list[Token]:
        return self._tokens(campaign, await self.rows(sql.TOKENS, campaign))

    def _tokens(self, campaign: str, rows: Sequence[Row]) -> list[Token]:
        if not all(map(is_sound, rows)):
            raise self.damaged(campaign)
        return [Token(*row[1:-1]) for row in rows]

    async def _at(self, campaign: str, positions: Collection[int]) -> list[Record]:
        """In order. Each of them must be there."""
        if not all(isinstance(position, int) for position in positions):
            raise self.damaged(campaign)
        distinct = sorted(set(positions))
        records: list[Record] = []
        for start in range(0, len(distinct), CHUNK):
            rows = await self.rows(
                sql.RECORDS_AT, campaign, positions=distinct[start : start + CHUNK]
            )
            records += await self.checked(campaign, rows)
        if len(records) != len(distinct):
            raise self.damaged(campaign)
        return sorted(records, key=lambda record: record.position)

    async def _last(self, campaign: str) -> int:
        """The highest position, or 0."""
        [(last,)] = await self.rows(sql.LAST_POSITION, campaign)
        if not isinstance(last, int | None):
            raise self.damaged(campaign)
        return last or 0

    async def _is_sound_by_chain(self, campaign: str, row: Row, earlier: list[Record]) -> bool:
        """For a row with no checksum, which a node of schema 0001 wrote."""
        position = row[1]
        if row[-1] is not None or not isinstance(position, int):
            return False
        if position == 1:
            return row_follows(row, Head())
        if earlier and earlier[-1].position == position - 1:
            return row_follows(row, earlier[-1].head)
        before = await self.rows(sql.HEAD_AT, campaign, position=position - 1)
        return bool(before) and row_follows(row, Head(*before[0]))


def _parse_head(last: object) -> Head:
    match str(last).split(" "):
        case [position, hashed, public] if position.isdecimal():
            return Head(int(position), hashed, public)
    return Head()


def _seen_by(viewpoint: str, records: Sequence[Record]) -> list[StoredEntry]:
    return [
        StoredEntry(record.position, entry)
        for record in records
        if (entry := record.entry_for(viewpoint)) is not None
    ]
