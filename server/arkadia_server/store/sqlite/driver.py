"""SQLite on threads: one writes, and a few read beside it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from functools import cache, partial
from pathlib import Path
from queue import SimpleQueue
from typing import TypeVar

from sqlalchemy import Table

from arkadia_server.store.database import TIMEOUT_SECONDS, Corrupt, Duplicate, Row
from arkadia_server.store.interface import (
    DataMoved,
    DiskFailing,
    DiskFull,
    ReadOnly,
    StoreUnavailable,
)
from arkadia_server.store.query import Query, insertion
from arkadia_server.store.sqlite.mirroring import MirroredConnection
from arkadia_server.store.sqlite_queries import fetch, insert

BUSY_SECONDS = TIMEOUT_SECONDS - 0.5

_FAILURES: dict[int, type[StoreUnavailable]] = {
    sqlite3.SQLITE_CORRUPT: Corrupt,
    sqlite3.SQLITE_NOTADB: Corrupt,
    sqlite3.SQLITE_FULL: DiskFull,
    sqlite3.SQLITE_IOERR: DiskFailing,
    sqlite3.SQLITE_READONLY: ReadOnly,
}

T = TypeVar("T")

_insertion = cache(insertion)


def connect(file: Path) -> MirroredConnection:
    # mode=rw: a file that has gone missing is an error, not a new and empty store.
    connection = sqlite3.connect(
        f"{file.absolute().as_uri()}?mode=rw",
        uri=True,
        timeout=BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
        factory=MirroredConnection,
    )
    try:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # macOS does not flush the drive otherwise
        connection.execute("PRAGMA journal_size_limit = 16777216")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def failure_of(error: sqlite3.DatabaseError) -> StoreUnavailable:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # without its extended part
    return _FAILURES.get(code, StoreUnavailable)(str(error))


class Threads:
    """They share as many connections.

    All are opened at once: one opened later might find another file under the same name.
    """

    def __init__(self, file: Path, count: int) -> None:
        self._file = file
        self._executor = ThreadPoolExecutor(count, thread_name_prefix="sqlite")
        self._count = count
        self._connections: list[MirroredConnection] = []
        self._idle: SimpleQueue[sqlite3.Connection | None] = SimpleQueue()
        self._closed = False
        self.met_corruption = False
        self.refusal: type[StoreUnavailable] | None = None
        # Awaited after each read. True if the file changed meanwhile: it is then redone.
        self.after_read: Callable[[], Awaitable[bool]] | None = None
        self._connect()

    @property
    def connection(self) -> MirroredConnection:
        """The writer's only one, for what runs through `call`."""
        if not self._connections:
            raise sqlite3.OperationalError("the file could not be opened again")
        return self._connections[0]

    async def run(
        self, work: Callable[[sqlite3.Connection], T], deadline: float | None = None
    ) -> T:
        try:
            result = await self._run(work, deadline)
        except StoreUnavailable:
            if not (self.after_read and await self.after_read()):
                raise
        else:
            if not (self.after_read and await self.after_read()):
                return result
        return await self._run(work, deadline)

    async def _run(self, work: Callable[[sqlite3.Connection], T], deadline: float | None) -> T:
        if self.refusal:
            raise self.refusal("its file was moved or replaced")
        loop = asyncio.get_running_loop()
        try:
            async with asyncio.timeout_at(deadline or loop.time() + TIMEOUT_SECONDS):
                return await self.call(partial(self._work, work))
        except sqlite3.IntegrityError as error:
            raise Duplicate(str(error)) from None
        except TimeoutError:
            raise StoreUnavailable("no answer in time") from None
        except sqlite3.DatabaseError as error:
            failure = failure_of(error)
            self.met_corruption = self.met_corruption or isinstance(failure, Corrupt)
            raise failure from None

    def call(self, work: Callable[[], T]) -> Awaitable[T]:
        """On one of the threads, for as long as it takes."""
        if self._closed:
            raise StoreUnavailable("the store is closed")
        return asyncio.get_running_loop().run_in_executor(self._executor, work)

    def run_later(self, work: Callable[[sqlite3.Connection], object]) -> None:
        """Queue work behind whatever is running, without waiting for it."""
        if not self._closed:
            self._executor.submit(self._work, work)

    async def fetch(self, query: Query, **values: object) -> Sequence[Row]:
        return await self.run(lambda connection: fetch(connection, query, **values))

    @contextmanager
    def disconnected(self) -> Iterator[None]:
        """It blocks until no connection is in use. Work waits for the new ones."""
        self._disconnect()
        try:
            yield
            self._connect()
        except BaseException:
            for _ in range(self._count):
                self._idle.put(None)
            raise

    async def close(self) -> None:
        if not self._closed:
            self._closed = True
            await asyncio.to_thread(self._executor.shutdown)
            await asyncio.to_thread(self._disconnect)

    def _connect(self) -> None:
        self._connections = [connect(self._file) for _ in range(self._count)]
        for connection in self._connections:
            connection.execute("PRAGMA schema_version").close()  # opens the journal too
        for connection in self._connections:
            self._idle.put(connection)

    def _disconnect(self) -> None:
        for _ in range(self._count):
            self._idle.get()
        while self._connections:
            self._connections.pop().close()

    def _work(self, work: Callable[[sqlite3.Connection], T]) -> T:
        connection = self._idle.get()
        try:
            if connection is None:
                raise DataMoved("its file could not be opened again")
            return work(connection)
        finally:
            self._idle.put(connection)


class Writer(Threads):
    def __init__(self, file: Path, tend: Callable[[bool], Awaitable[None]]) -> None:
        """`tend(wrote)` runs before each write, and after it: what it raises, the write raises."""
        super().__init__(file, 1)
        self._lock = asyncio.Lock()
        self._tend = tend

    @asynccontextmanager
    async def exclusive(self, deadline: float) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout_at(deadline):
                await self._lock.acquire()
        except TimeoutError:
            raise StoreUnavailable("no answer in time") from None
        try:
            await self._tend(False)
            yield
            await self._tend(True)
        except BaseException:
            self.run_later(lambda each: each.rollback())
            raise
        finally:
            self._lock.release()

    async def insert(self, query: Query, rows: Iterable[Row]) -> None:
        await self.run(lambda connection: insert(connection, query, rows))

    async def load(self, parts: Iterator[tuple[Table, Sequence[Row]]]) -> None:
        for table, rows in parts:
            await self.insert(_insertion(table), rows)

    async def lock(self, name: str) -> None:
        """Nothing to do: transactions already run one at a time."""
