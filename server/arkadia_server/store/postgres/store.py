"""The store on PostgreSQL."""

import secrets
from collections.abc import Collection
from contextlib import suppress
from functools import partial

from arkadia_server.records import Record
from arkadia_server.store import statements as sql
from arkadia_server.store.group_commit import GroupCommit
from arkadia_server.store.interface import Topic
from arkadia_server.store.moves import Place
from arkadia_server.store.postgres.address import Address, parse
from arkadia_server.store.postgres.appending import append_all
from arkadia_server.store.postgres.driver import PostgresDatabase
from arkadia_server.store.postgres.guard import PostgresGuard
from arkadia_server.store.postgres.place import Locator
from arkadia_server.store.postgres.preparing import first_connection, prepare
from arkadia_server.store.postgres.presence import Presence
from arkadia_server.store.postgres.signals import Signals, Wake
from arkadia_server.store.sql_store import SqlStore, insert_log
from arkadia_server.store.transfers import Transfers

PROBE_BYTES = 6000  # most of a page


class _RollBack(Exception):
    pass


class PostgresStore(SqlStore):
    shared = True

    def __init__(
        self, database: PostgresDatabase, listen: Address | None, *, is_migrated: bool
    ) -> None:
        commits = GroupCommit(partial(append_all, database), database.WRITERS)
        super().__init__(database, commits, is_migrated=is_migrated)
        node = secrets.token_hex(8)
        self.signals = Signals(node, database.signals, listen)
        self._presence = Presence(node, database.quick)
        self._standby = database.standby
        self._locator = Locator(database.quick)
        guard = PostgresGuard(database.quick)
        self.transfers = Transfers(database, guard, self._changed, in_turns=False)

    @classmethod
    async def open(
        cls, url: str, listen_url: str | None = None, *, reading: bool = False
    ) -> "PostgresStore":
        address = parse(url)
        listen = parse(listen_url) if listen_url else None
        pooled, is_migrated = await prepare(address, reading=reading)
        if listen:
            async with first_connection(listen):
                pass  # report a wrong URL now, rather than fall back to polling for ever
        elif not pooled:
            listen = address
        return cls(PostgresDatabase(address, pooled=pooled), listen, is_migrated=is_migrated)

    async def close(self) -> None:
        await self._commits.finish()
        for campaign in await self._presence.leave():
            self._changed("lobby", campaign)
        await self.signals.close()
        await super().close()

    async def place(self) -> Place | None:
        return await self._locator.place()

    async def ping(self) -> None:
        with self._health:
            await self._fetch(sql.EMPTY_WRITE)
        await self._standby.require_connected()
        await self._health.require_writable()

    async def _probe(self) -> None:
        # Rolled back, since events cannot be deleted. Random, so that it cannot be compressed.
        id, filler = secrets.token_hex(16), secrets.token_bytes(PROBE_BYTES)
        records = [Record(n, f"{n}", filler, "", "", b"", None, {}, (), None) for n in range(8)]
        with suppress(_RollBack):
            async with self.database.transaction() as transaction:
                await insert_log(transaction, id, records, [])
                raise _RollBack

    async def wait_for_standby(self) -> None:
        await self._standby.wait_for_commits()

    async def announce(self, campaign: str, seats: Collection[str]) -> None:
        await self._presence.announce(campaign, seats)
        self._changed("lobby", campaign)

    async def present(self, campaign: str) -> set[str]:
        return await self._presence.present(campaign)

    def watch(self, wake: Wake) -> None:
        self.signals.watch(wake)

    def _changed(self, topic: Topic, campaign: str) -> None:
        self.signals.notify(topic, campaign)
