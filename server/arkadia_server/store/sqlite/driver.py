"""SQLite on threads: one writes, and a few read beside it."""

import asyncio
import json
import re
import sqlite3
import threading
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from itertools import islice
from pathlib import Path
from typing import TypeVar

from sqlalchemy.dialects import sqlite

from arkadia_server.store.database import TIMEOUT_SECONDS, Corrupt, Duplicate, Row
from arkadia_server.store.interface import DiskFailing, DiskFull, ReadOnly, StoreUnavailable
from arkadia_server.store.query import Query

DIALECT = sqlite.dialect()
BUSY_SECONDS = TIMEOUT_SECONDS - 0.5
ROWS_PER_STATEMENT = 50

_FAILURES: dict[int, type[StoreUnavailable]] = {
    sqlite3.SQLITE_CORRUPT: Corrupt,
    sqlite3.SQLITE_NOTADB: Corrupt,
    sqlite3.SQLITE_FULL: DiskFull,
    sqlite3.SQLITE_IOERR: DiskFailing,
    sqlite3.SQLITE_READONLY: ReadOnly,
}

T = TypeVar("T")


def connect(file: Path) -> sqlite3.Connection:
    # mode=rw: a file that has gone missing is an error, not a new and empty store.
    connection = sqlite3.connect(
        f"{file.absolute().as_uri()}?mode=rw",
        uri=True,
        timeout=BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    try:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # macOS does not flush the drive otherwise
        connection.execute("PRAGMA journal_size_limit = 16777216")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def lenient(connection: sqlite3.Connection) -> sqlite3.Connection:
    """Have it read damaged text rather than fail. That is slower."""
    connection.text_factory = lambda text: text.decode(errors="replace")
    return connection


def failure_of(error: sqlite3.DatabaseError) -> StoreUnavailable:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # without its extended part
    return _FAILURES.get(code, StoreUnavailable)(str(error))


def fetch(connection: sqlite3.Connection, query: Query, **values: object) -> list[Row]:
    sql, arguments = query.bind(DIALECT, values)
    arguments = [json.dumps(value) if isinstance(value, list) else value for value in arguments]
    try:
        return connection.execute(sql, arguments).fetchall()
    except sqlite3.OperationalError as error:
        if hasattr(error, "sqlite_errorcode"):
            raise
    # Python's own error, for text that is not UTF-8. The rows' checksums say whose it is.
    try:
        return lenient(connection).execute(sql, arguments).fetchall()
    finally:
        connection.text_factory = str


def insert(connection: sqlite3.Connection, query: Query, rows: Iterable[Row]) -> None:
    # Not `executemany`: after each row it would wait for the busy event loop to yield the GIL.
    opening, values, closing = re.split(r"(?<=VALUES )(\([?, ]+\))", query.sql(DIALECT))
    remaining = iter(rows)
    while some := list(islice(remaining, ROWS_PER_STATEMENT)):
        sql = f"{opening}{', '.join([values] * len(some))}{closing}"
        connection.execute(sql, [value for row in some for value in row])


class Threads:
    """Each has a connection of its own."""

    def __init__(self, file: Path, count: int) -> None:
        self._file = file
        self._executor = ThreadPoolExecutor(count, thread_name_prefix="sqlite")
        self._local = threading.local()
        self._connections: list[sqlite3.Connection] = []
        self._closed = False

    async def run(
        self, work: Callable[[sqlite3.Connection], T], deadline: float | None = None
    ) -> T:
        if self._closed:
            raise StoreUnavailable("the store is closed")
        loop = asyncio.get_running_loop()
        try:
            async with asyncio.timeout_at(deadline or loop.time() + TIMEOUT_SECONDS):
                return await loop.run_in_executor(self._executor, self._work, work)
        except sqlite3.IntegrityError as error:
            raise Duplicate(str(error)) from None
        except TimeoutError:
            raise StoreUnavailable("no answer in time") from None
        except sqlite3.DatabaseError as error:
            raise failure_of(error) from None

    def run_later(self, work: Callable[[sqlite3.Connection], object]) -> None:
        """Queue work behind whatever is running, without waiting for it."""
        if not self._closed:
            self._executor.submit(self._work, work)

    async def fetch(self, query: Query, **values: object) -> Sequence[Row]:
        return await self.run(lambda connection: fetch(connection, query, **values))

    async def close(self) -> None:
        self._closed = True
        await asyncio.to_thread(self._stop)

    def _stop(self) -> None:
        self._executor.shutdown()
        while self._connections:
            self._connections.pop().close()

    def _work(self, work: Callable[[sqlite3.Connection], T]) -> T:
        if not hasattr(self._local, "connection"):
            self._local.connection = connect(self._file)
            self._connections.append(self._local.connection)
        return work(self._local.connection)


class Writer(Threads):
    def __init__(self, file: Path) -> None:
        super().__init__(file, 1)
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def exclusive(self, deadline: float) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout_at(deadline):
                await self._lock.acquire()
        except TimeoutError:
            raise StoreUnavailable("no answer in time") from None
        try:
            yield
        except BaseException:
            self.run_later(sqlite3.Connection.rollback)
            raise
        finally:
            self._lock.release()

    async def insert(self, query: Query, rows: Iterable[Row]) -> None:
        await self.run(lambda connection: insert(connection, query, rows))

    async def lock(self, name: str) -> None:
        """Nothing to do: transactions already run one at a time."""


class SqliteDatabase:
    def __init__(self, file: Path) -> None:
        self.quick = Threads(file, 2)
        self.slow = Threads(file, 2)
        self.writer = Writer(file)

    @asynccontextmanager
    async def transaction(
        self, *, slow: bool = False, seconds: float = TIMEOUT_SECONDS
    ) -> AsyncIterator[Writer]:
        loop = asyncio.get_running_loop()
        deadline = loop.time() + TIMEOUT_SECONDS
        async with self.writer.exclusive(deadline):
            await self.writer.run(lambda each: each.execute("BEGIN IMMEDIATE").close(), deadline)
            yield self.writer
            await self.writer.run(sqlite3.Connection.commit, loop.time() + seconds)

    async def close(self) -> None:
        for threads in (self.quick, self.slow, self.writer):
            await threads.close()
