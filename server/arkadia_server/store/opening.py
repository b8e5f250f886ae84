"""Choosing and opening a store. Only the driver in use is imported."""

from pathlib import Path
from typing import TYPE_CHECKING

from arkadia_server.store.interface import Store

if TYPE_CHECKING:
    from arkadia_server.store.postgres.store import PostgresStore
    from arkadia_server.store.sqlite.store import SqliteStore


async def open_store(database: str | None, data: Path, *, listen: str | None = None) -> Store:
    """Migrate if need be, then open PostgreSQL at `database`, or else the SQLite file in `data`.

    `listen` is a direct URL of the same database, for when `database` goes through a pooler.
    """
    return await open_sql_store(database, data, listen=listen)


async def migrate(database: str | None, data: Path) -> None:
    store = await open_store(database, data)
    await store.close()


async def open_sql_store(
    database: str | None, data: Path, *, listen: str | None = None, reading: bool = False
) -> "PostgresStore | SqliteStore":
    """With `reading`, nothing is created, migrated or locked."""
    if database:
        from arkadia_server.store.postgres.store import PostgresStore

        return await PostgresStore.open(database, listen, reading=reading)
    from arkadia_server.store.sqlite.store import SqliteStore

    return await SqliteStore.open(data, reading=reading)
