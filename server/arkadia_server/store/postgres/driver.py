"""Connections to PostgreSQL that answer in time or are dropped.

A late statement is never cancelled: PostgreSQL would then release a commit that its synchronous
standby has not confirmed. Dropping the connection leaves the outcome unknown, which is the truth.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager
from functools import cache
from typing import Any, TypeVar

import asyncpg
from sqlalchemy import Table
from sqlalchemy.dialects.postgresql.asyncpg import PGDialect_asyncpg

from arkadia_server.store.database import TIMEOUT_SECONDS, Duplicate, Row
from arkadia_server.store.interface import StoreUnavailable
from arkadia_server.store.postgres.address import Address
from arkadia_server.store.postgres.connecting import cause_of, connect
from arkadia_server.store.postgres.failures import known_failure
from arkadia_server.store.postgres.standby import DURABLY, Standby
from arkadia_server.store.query import Query

DIALECT = PGDialect_asyncpg(paramstyle="numeric_dollar")  # type: ignore[no-untyped-call]
FAILURES = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)

# A node cut off in mid-transaction must not keep its locks.
BEGIN = (
    "BEGIN ISOLATION LEVEL READ COMMITTED;"
    f" SET LOCAL idle_in_transaction_session_timeout = '15s'; SELECT {DURABLY}"
)
LOCK = "SELECT pg_advisory_xact_lock(hashtextextended($1, 0))"

T = TypeVar("T")


async def with_deadline(connection: Any, work: Awaitable[T], deadline: float) -> T:
    loop = asyncio.get_running_loop()
    timer = loop.call_at(deadline, connection.terminate)
    try:
        result = await work
        if connection.is_closed():
            raise ConnectionError("the connection was dropped")
        return result
    except FAILURES:
        if loop.time() >= deadline - 0.01:
            raise TimeoutError from None
        raise
    finally:
        timer.cancel()


def _drop_if_unconfirmed(connection: Any, notice: Any) -> None:
    """When an administrator cancels a commit's wait for the standby, it succeeds with a warning."""
    if notice.server_source_function == "SyncRepWaitForLSN":
        connection.terminate()


class Pool:
    """Opens connections as needed, and keeps no state in them but prepared statements."""

    def __init__(self, database: "PostgresDatabase", size: int) -> None:
        self._database = database
        self._room = asyncio.Semaphore(size)
        self._idle: list[Any] = []
        self._loop = asyncio.get_running_loop()

    async def fetch(self, query: Query, **values: object) -> Sequence[Row]:
        sql, arguments = query.bind(DIALECT, values)
        return await self.run(sql, arguments)

    async def run(
        self, sql: str, arguments: Iterable[object], deadline: float | None = None
    ) -> Sequence[Row]:
        deadline = deadline or self._loop.time() + TIMEOUT_SECONDS
        connection = await self._take(deadline)
        try:
            rows: Sequence[Row] = await with_deadline(
                connection, connection.fetch(sql, *arguments), deadline
            )
        except BaseException as error:
            raise self._failed(connection, error) from None
        self._give_back(connection)
        return rows

    @asynccontextmanager
    async def transaction(self, seconds: float) -> AsyncIterator["PostgresTransaction"]:
        deadline = self._loop.time() + TIMEOUT_SECONDS
        connection = await self._take(deadline)
        transaction = PostgresTransaction(connection)
        try:
            await transaction.step(connection.execute(BEGIN), deadline)
            yield transaction
            await transaction.step(connection.execute("COMMIT"), self._loop.time() + seconds)
        except BaseException as error:
            failure = self._failed(connection, error)
            raise (failure if transaction.failed else error) from None
        self._give_back(connection)

    def drop_idle(self) -> None:
        while self._idle:
            self._idle.pop().terminate()

    async def _take(self, deadline: float) -> Any:
        try:
            if self._room.locked():
                async with asyncio.timeout_at(deadline):
                    await self._room.acquire()
            else:
                await self._room.acquire()
        except TimeoutError:
            raise StoreUnavailable("no answer in time") from None
        while self._idle:
            connection = self._idle.pop()
            if not connection.is_closed():
                return connection
        try:
            return await self._database.connect(deadline - self._loop.time())
        except BaseException as error:
            raise self._failed(None, error) from None

    def _give_back(self, connection: Any) -> None:
        if self._database.closed:
            connection.terminate()
        else:
            self._idle.append(connection)
        self._room.release()

    def _failed(self, connection: Any, error: BaseException) -> BaseException:
        self._room.release()
        if connection is not None:
            connection.terminate()
        if isinstance(error, asyncpg.UniqueViolationError):
            return Duplicate(cause_of(error))
        self._database.standby.doubt()
        if known := known_failure(error):
            self._database.drop_idle()  # after a failover, they may all reach a standby
            return known
        if isinstance(error, asyncpg.DataError | asyncpg.ProgramLimitExceededError):
            return ValueError(f"PostgreSQL cannot hold a value: {type(error).__name__}")
        if isinstance(error, FAILURES):
            # Idle connections are likely dead too: drop them, so that each does not time out.
            # A scan that timed out drops only its own pool's.
            (self if self is self._database.slow else self._database).drop_idle()
            return StoreUnavailable(cause_of(error))
        return error


@cache
def _by_columns(table: Table) -> str:
    """Nearly as quick as COPY, during which a node that is cut off would keep its locks."""
    names = ", ".join(f'"{column.name}"' for column in table.c)
    arrays = ", ".join(f"${n}::{c.type.compile(DIALECT)}[]" for n, c in enumerate(table.c, 1))
    return f"INSERT INTO {table.name} ({names}) SELECT * FROM unnest({arrays})"


class PostgresTransaction:
    def __init__(self, connection: Any) -> None:
        self._connection = connection
        self.failed = False  # in the database, rather than in the caller's own work

    async def step(self, work: Awaitable[T], deadline: float | None = None) -> T:
        deadline = deadline or asyncio.get_running_loop().time() + TIMEOUT_SECONDS
        try:
            return await with_deadline(self._connection, work, deadline)
        except FAILURES:
            self.failed = True
            raise

    async def fetch(self, query: Query, **values: object) -> Sequence[Row]:
        sql, arguments = query.bind(DIALECT, values)
        rows: Sequence[Row] = await self.step(self._connection.fetch(sql, *arguments))
        return rows

    async def insert(self, query: Query, rows: Iterable[Row]) -> None:
        if rows := list(rows):
            await self.step(self._connection.executemany(query.sql(DIALECT), rows))

    async def load(self, parts: Iterator[tuple[Table, Sequence[Row]]]) -> None:
        async def following() -> tuple[Table, Sequence[Row]] | None:
            return next(parts, None)

        part = await following()
        while part:
            table, rows = part
            sending = self._connection.execute(_by_columns(table), *zip(*rows, strict=True))
            _, part = await asyncio.gather(self.step(sending), following())

    async def lock(self, name: str) -> None:
        await self.step(self._connection.execute(LOCK, name.encode(errors="replace").hex()))


class PostgresDatabase:
    WRITERS = 2

    def __init__(self, address: Address, *, pooled: bool) -> None:
        self._address = address
        self._pooled = pooled
        self.closed = False
        self.quick = Pool(self, 4)
        self.slow = Pool(self, 2)
        self.appends = Pool(self, self.WRITERS)
        self.signals = Pool(self, 1)
        self.standby = Standby(self.quick.run)

    async def connect(self, seconds: float) -> Any:
        if self.closed:
            raise StoreUnavailable("the store is closed")
        # Behind a pooler, the next statement may reach a backend that prepared nothing.
        connection = await connect(self._address, prepare=not self._pooled, seconds=seconds)
        connection.add_log_listener(_drop_if_unconfirmed)
        return connection

    @asynccontextmanager
    async def transaction(
        self, *, slow: bool = False, seconds: float = TIMEOUT_SECONDS
    ) -> AsyncIterator[PostgresTransaction]:
        await self.standby.require_present()
        async with (self.slow if slow else self.quick).transaction(seconds) as transaction:
            yield transaction

    def drop_idle(self) -> None:
        for pool in (self.quick, self.slow, self.appends, self.signals):
            pool.drop_idle()

    async def close(self) -> None:
        self.closed = True
        self.drop_idle()
