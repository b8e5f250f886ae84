"""What the shared statements need from a driver."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol

from sqlalchemy import Table

from arkadia_server.store.interface import StoreError, StoreUnavailable
from arkadia_server.store.query import Query
from arkadia_server.store.schema import REVISION

# How long one call may take, waiting for a connection included.
TIMEOUT_SECONDS = 3.5

Row = Sequence[Any]


class Duplicate(Exception):
    """A row with that key is already there. Nothing was written."""


class Corrupt(StoreUnavailable):
    """The database itself found its file damaged."""


class Reader(Protocol):
    async def fetch(self, query: Query, **values: object) -> Sequence[Row]: ...


class Transaction(Reader, Protocol):
    async def insert(self, query: Query, rows: Iterable[Row]) -> None:
        """Run the statement for each row, given in the order of its parameters."""

    async def load(self, parts: Iterator[tuple[Table, Sequence[Row]]]) -> None:
        """Insert many whole rows. Each part may be made while the database takes the one before."""

    async def lock(self, name: str) -> None:
        """Take a named lock until the transaction ends."""


class Database(Protocol):
    @property
    def quick(self) -> Reader:
        """For the short reads that play waits on."""

    @property
    def slow(self) -> Reader:
        """For scans. They have connections of their own, so play never queues behind them."""

    def transaction(
        self, *, slow: bool = False, seconds: float = TIMEOUT_SECONDS
    ) -> AbstractAsyncContextManager[Transaction]:
        """`seconds` is the commit's timeout, which a large transaction needs to raise."""

    async def close(self) -> None: ...


def is_current(revision: str | None) -> bool:
    """Revisions are numbered, so a newer one is recognised without knowing it."""
    if revision is not None and not (revision.isdigit() and len(revision) == len(REVISION)):
        raise StoreError("This database belongs to another application: give Arkadia its own.")
    if revision is not None and revision > REVISION:
        raise StoreError(
            f"The database has schema {revision}, from a newer Arkadia than this one"
            f" (schema {REVISION}): upgrade Arkadia."
        )
    return revision == REVISION
