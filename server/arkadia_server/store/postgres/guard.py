"""Getting past PostgreSQL's triggers, which only the tables' owner can do."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from arkadia_server.store.database import Reader, Transaction
from arkadia_server.store.guard import GUARDED, raw

_IS_OWNER = raw(
    "SELECT pg_has_role(relowner, 'USAGE') FROM pg_class WHERE oid = to_regclass('events')"
)
# Appends queue behind a waiting lock. Autovacuum gives way to one after a second.
_BOUND_THE_WAIT = raw("SET LOCAL lock_timeout = '2s'")


class PostgresGuard:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    async def may_lift(self) -> bool:
        [(is_owner,)] = await self._reader.fetch(_IS_OWNER)
        return bool(is_owner)

    @asynccontextmanager
    async def lifted(self, transaction: Transaction) -> AsyncIterator[None]:
        await transaction.fetch(_BOUND_THE_WAIT)
        for table in GUARDED:
            await transaction.fetch(raw(f"ALTER TABLE {table} DISABLE TRIGGER append_only"))
        yield
        for table in GUARDED:
            await transaction.fetch(raw(f"ALTER TABLE {table} ENABLE ALWAYS TRIGGER append_only"))

    async def scrub(self) -> None:
        """Left to PostgreSQL's own vacuum, and to the expiry of its WAL."""
