"""The triggers that keep the log append-only, and the one way past them."""

from contextlib import AbstractAsyncContextManager
from typing import Protocol

from sqlalchemy import text

from arkadia_server.store.database import Transaction
from arkadia_server.store.query import Query

GUARDED = ("events", "subjects")


class Guard(Protocol):
    async def may_lift(self) -> bool:
        """False for a database role that does not own the tables."""

    def lifted(self, transaction: Transaction) -> AbstractAsyncContextManager[None]:
        """Let this transaction delete events. No other sees that, or appends until it ends."""

    async def scrub(self) -> None:
        """Clear what was deleted out of the store's files."""


def raw(sql: str) -> Query:
    return Query(text(sql))
