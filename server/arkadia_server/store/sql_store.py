"""The code that the SQLite and PostgreSQL stores share."""

import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import suppress

from arkadia_server.records import Head, Record
from arkadia_server.store import statements as sql
from arkadia_server.store.checked_log import CheckedLog
from arkadia_server.store.damage import DamageWatch
from arkadia_server.store.database import Corrupt, Database, Duplicate, Transaction
from arkadia_server.store.group_commit import Append, GroupCommit
from arkadia_server.store.index import building
from arkadia_server.store.index.loading import LoadedIndexes
from arkadia_server.store.index.reading import Index
from arkadia_server.store.interface import Join, Token, Topic
from arkadia_server.store.moves import Moves
from arkadia_server.store.pairings import PairingStore
from arkadia_server.store.pictures import LOST, PictureStore
from arkadia_server.store.rows import campaign_row, is_sound, subject_rows, to_row, token_row
from arkadia_server.store.scanning import Scan, scan_campaign
from arkadia_server.store.transfers import Transfers
from arkadia_server.store.unmigrated import UnmigratedReader
from arkadia_server.store.write_health import WriteHealth

COMMANDS_REMEMBERED = 20_000


class SqlStore(CheckedLog):
    transfers: Transfers  # each store makes its own

    def __init__(self, database: Database, commits: GroupCommit, *, is_migrated: bool) -> None:
        quick, self._slow = (
            each if is_migrated else UnmigratedReader(each)
            for each in (database.quick, database.slow)
        )
        self.damage = DamageWatch(self._slow)
        super().__init__(quick, self.damage.note)
        self.database = database
        self.moves = Moves(database)
        self.pairings = PairingStore(database)
        self._is_migrated = is_migrated
        self.pictures = PictureStore(database)
        self._fetch = database.quick.fetch
        self._commits = commits
        self._health = WriteHealth(self._probe)
        self._recent_commands: OrderedDict[int, int] = OrderedDict()  # their positions, by hash
        self._on_append: list[Callable[[str, Sequence[Record]], object]] = []
        slow_log = CheckedLog(self._slow, self.damage.note)
        self.indexer = building.Indexer(database, slow_log, commits.is_busy)
        self.indexes = LoadedIndexes(database.slow, slow_log, self.indexer)

    def _changed(self, topic: Topic, campaign: str) -> None:
        """Called after a commit, for a store that has other processes to tell."""

    async def close(self) -> None:
        await self._commits.finish()
        await self.damage.close()
        self.indexes.close()
        await self.indexer.close()
        await self.database.close()

    async def wait_for_standby(self) -> None:
        """For a store that can have one."""

    async def _probe(self) -> None:
        """Write as a roll would, and leave nothing behind."""
        raise NotImplementedError

    async def host_key(self, proposed: str) -> str:
        with suppress(Corrupt):  # the write then rewrites the file
            if rows := await self._fetch(sql.SETTING, name="host_key"):
                return str(rows[0][0])  # so that a full or read-only store can still be read
        async with self.database.transaction() as transaction:
            await transaction.insert(sql.ADD_SETTING, [("host_key", proposed)])
            [(kept,)] = await transaction.fetch(sql.SETTING, name="host_key")
        return str(kept)

    async def create(
        self, campaign: str, seed: bytes, records: Sequence[Record], tokens: Sequence[Token]
    ) -> None:
        with self._health:
            async with self.database.transaction() as transaction:
                await transaction.insert(
                    sql.ADD_CAMPAIGN, [campaign_row(campaign, seed, time.time())]
                )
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
        await self.damage.require_sound(campaign)
        receipt = records[0].receipt
        command = hash((campaign, receipt.seat, receipt.command)) if receipt else None
        if command is not None and command in self._recent_commands:
            # A repeat. If its first row has been altered since, the database would take it again.
            await self.records(campaign, self._recent_commands[command] - 1, 1)
        try:
            with self._health:
                appended = await self._commits.append(
                    Append(campaign, previous, records, tokens, join)
                )
        except Duplicate:
            return False
        if appended:
            self._health.wrote()
            if command is not None:
                self._recent_commands[command] = records[0].position
                if len(self._recent_commands) > COMMANDS_REMEMBERED:
                    self._recent_commands.popitem(last=False)
            self._changed("log", campaign)
            if join is not None:
                self._changed("lobby", campaign)
            self.indexer.appended(campaign, previous.position, records[-1].position)
            for listener in self._on_append:
                listener(campaign, records)
        return appended

    async def scan(self, campaign: str, progress: Callable[[int], object] | None = None) -> Scan:
        """How far it is sound. Damage stops play on it in this process, except in a picture."""
        scan = await scan_campaign(self._slow, campaign, progress)
        if scan.fault:
            self.damage.note(campaign)
        damaged, lost = 0, []
        for id in scan.pictures:
            content = await self.picture(campaign, id)
            damaged += content is None
            lost += [id] if content == LOST else []
        return scan._replace(damaged_pictures=damaged, lost_pictures=lost)

    async def inspect(self, campaign: str, length: int) -> None:
        await self.damage.inspect(campaign, length)

    def index_soon(self, campaign: str, length: int) -> None:
        self.indexer.appended(campaign, 0, length - length % building.BACKLOG)

    async def require_sound(self, campaign: str) -> None:
        await self.damage.require_sound(campaign)

    def on_append(self, listener: Callable[[str, Sequence[Record]], object]) -> None:
        self._on_append.append(listener)

    def on_damage(self, listener: Callable[[str], object]) -> None:
        self.damage.listen(listener)

    async def index(self, campaign: str, viewpoint: str, until: int) -> Index:
        return Index(await self.indexes.up_to(campaign, until), viewpoint)

    async def sound_tokens(self, campaign: str) -> list[Token]:
        return [Token(*row[1:-1]) for row in await self.rows(sql.TOKENS, campaign) if is_sound(row)]

    async def add_tokens(self, campaign: str, tokens: Sequence[Token]) -> None:
        async with self.database.transaction() as transaction:
            await transaction.insert(sql.ADD_TOKEN_IF_NEW, [token_row(campaign, t) for t in tokens])

    async def has_pictures(self, campaign: str) -> bool:
        return self._is_migrated and await self.pictures.has_any(campaign)

    async def picture(self, campaign: str, id: str) -> bytes | None:
        return await self.pictures.content(campaign, id)

    async def demos(self) -> list[str]:
        return [campaign for (campaign,) in await self._fetch(sql.DEMOS)]

    async def mark_demo(self, campaign: str) -> None:
        async with self.database.transaction() as transaction:
            await transaction.insert(sql.ADD_SETTING, [(sql.DEMO + campaign, "")])

    async def add_join(self, campaign: str, join: Join, limit: int, now: float) -> bool:
        async with self.database.transaction() as transaction:
            await transaction.lock(f"joins {campaign}")
            await transaction.fetch(sql.DROP_EXPIRED_JOINS, campaign=campaign, now=now)
            # This waits for an approval under way, whose token is then found.
            await transaction.fetch(
                sql.DROP_TICKET, campaign=campaign, ticket_hash=join.ticket_hash
            )
            if await transaction.fetch(sql.TOKEN, campaign=campaign, hash=join.ticket_hash):
                return True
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
    await transaction.insert(sql.ADD_TOKEN, [token_row(campaign, token) for token in tokens])
