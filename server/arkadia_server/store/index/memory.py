"""One campaign's index in memory, where nothing that happens to the store can alter it."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable, Sequence
from itertools import chain
from typing import TypeVar

from arkadia_server.store.database import Row
from arkadia_server.store.index.chunks import Chunk, Progress, unpacked
from arkadia_server.store.index.statements import ADD_MARKS, ADD_ROLLS, ROWS_OF_ROLL
from arkadia_server.store.index.tables import SCHEMA
from arkadia_server.store.query import Query
from arkadia_server.store.sqlite_queries import fetch, insert

T = TypeVar("T")


class MemoryIndex:
    def __init__(self) -> None:
        self.progress = Progress()
        self._connection = sqlite3.connect(":memory:", check_same_thread=False)
        self._connection.executescript(SCHEMA)
        self._lock = threading.Lock()

    def __del__(self) -> None:
        # A query may outlive its place in the cache, so the last reference closes it.
        self._connection.close()

    async def fetch(self, query: Query, **values: object) -> Sequence[Row]:
        return await self._run(lambda: fetch(self._connection, query, **values))

    async def rows_of(self, id: str) -> Sequence[Row]:
        return await self.fetch(ROWS_OF_ROLL, id=id)

    async def add(self, chunk: Chunk) -> None:
        def write() -> None:
            with self._connection:
                rolls = chain.from_iterable(map(unpacked, chunk.rolls.values()))
                insert(self._connection, ADD_ROLLS, rolls)
                insert(self._connection, ADD_MARKS, chunk.marks)

        await self._run(write)
        self.progress = chunk.progress

    async def _run(self, work: Callable[[], T]) -> T:
        def alone() -> T:
            with self._lock:
                return work()

        return await asyncio.to_thread(alone)
