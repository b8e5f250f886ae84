"""The data folder: private, held by one process, with its schema up to date."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from arkadia_server.store.database import is_current
from arkadia_server.store.interface import StoreError
from arkadia_server.store.sqlite.driver import connect, lenient

FILE = "arkadia.sqlite3"
LOCK = "arkadia.lock"


@contextmanager
def _as_store_errors(data: Path) -> Iterator[None]:
    try:
        yield
    except (FileExistsError, NotADirectoryError):
        raise StoreError(f"Cannot keep data in {data}: it is not a folder.") from None
    except OSError as error:
        raise StoreError(f"Cannot keep data in {data}: {error.strerror}.") from None
    except (sqlite3.Error, DBAPIError) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        raise StoreError(f"Cannot open {data / FILE}: {cause}.") from None


def claim(data: Path) -> sqlite3.Connection:
    """Create, lock and migrate the store. Closing the returned connection unlocks it."""
    with _as_store_errors(data):
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Leave the mode of a folder that holds other files too, such as a home folder.
        ours = all(name.startswith(("arkadia.", ".")) for name in os.listdir(data))
        if ours and data.stat().st_mode & 0o077 and _owned(data):
            data.chmod(0o700)
        lock = _lock(data)
        try:
            _create_private(data / FILE)
            _upgrade(data / FILE)
        except BaseException:
            lock.close()
            raise
        return lock


def inspect(data: Path) -> None:
    """Check that there is a store to read, which a running server may be holding."""
    with _as_store_errors(data):
        if not (data / FILE).is_file():
            raise StoreError(f"There is no Arkadia data in {data}: check --data or --database.")
        with closing(connect(data / FILE)) as connection:
            if not is_current(_revision(connection)):
                raise StoreError(f"The data in {data} is out of date: run `arkadia migrate`.")


def _owned(path: Path) -> bool:
    return hasattr(os, "getuid") and path.stat().st_uid == os.getuid()


def _create_private(file: Path) -> None:
    # SQLite gives its journals the same mode. An existing file is not opened here, since closing
    # it would release every lock that this process has on it.
    if not file.exists():
        file.touch(mode=0o600)
    elif _owned(file):
        file.chmod(0o600)


def _lock(data: Path) -> sqlite3.Connection:
    # SQLite's own lock works on every system, and ends with the process however that ends.
    _create_private(data / LOCK)
    lock = sqlite3.connect(data / LOCK, timeout=0, isolation_level=None, check_same_thread=False)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise StoreError(
            f"Another Arkadia process is already using {data}: stop it, choose another --data"
            " folder, or use PostgreSQL (--database) to run several."
        ) from None
    return lock


def _revision(connection: sqlite3.Connection) -> str | None:
    if not connection.execute("PRAGMA table_info(alembic_version)").fetchall():
        return None
    row = connection.execute("SELECT version_num FROM alembic_version").fetchone()
    return str(row[0]) if row else None


def _upgrade(file: Path) -> None:
    with closing(connect(file)) as connection:
        current = is_current(_revision(connection))
        connection.execute("PRAGMA journal_mode = WAL")
    if current:
        return
    from arkadia_server.store.migrating import upgrade
    from arkadia_server.store.stamping import stamp_all

    engine = create_engine("sqlite://", creator=lambda: lenient(connect(file)), poolclass=NullPool)
    with engine.connect() as migration:
        with migration.begin():
            migration.exec_driver_sql("BEGIN IMMEDIATE")
            upgrade(migration)
        stamp_all(migration)
