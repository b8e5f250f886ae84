"""Getting past SQLite's triggers: they are dropped and made again within one transaction."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from arkadia_server.store.database import TIMEOUT_SECONDS, Row, Transaction
from arkadia_server.store.guard import GUARDED, raw
from arkadia_server.store.interface import StoreUnavailable
from arkadia_server.store.sqlite.driver import Writer

SCRUB_SECONDS = 600

_DEFINITION = raw("SELECT sql FROM sqlite_master WHERE type = 'trigger' AND name = :name")


class SqliteGuard:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer

    async def may_lift(self) -> bool:
        return True

    @asynccontextmanager
    async def lifted(self, transaction: Transaction) -> AsyncIterator[None]:
        await transaction.fetch(raw("PRAGMA secure_delete = ON"))
        definitions: list[Row] = []
        for name in (f"{table}_no_delete" for table in GUARDED):
            definitions += await transaction.fetch(_DEFINITION, name=name)
            await transaction.fetch(raw(f"DROP TRIGGER IF EXISTS {name}"))
        yield
        for (definition,) in definitions:
            await transaction.fetch(raw(definition))

    async def scrub(self) -> None:
        now = asyncio.get_running_loop().time()
        async with self._writer.exclusive(now + TIMEOUT_SECONDS):
            await self._writer.run(_rewrite_file, now + SCRUB_SECONDS)


def _rewrite_file(connection: sqlite3.Connection) -> None:
    # Even with secure_delete, a page keeps stale copies of the rows that were moved out of it.
    connection.execute("VACUUM")
    [(busy, _, _)] = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    if busy:
        raise StoreUnavailable("another program is reading the file")
