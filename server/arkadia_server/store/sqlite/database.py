"""One SQLite file: its readers, its writer, and the care of the file around each write."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from arkadia_server.store.database import TIMEOUT_SECONDS
from arkadia_server.store.interface import DataMoved, StoreError, StoreUnavailable
from arkadia_server.store.sqlite import folder
from arkadia_server.store.sqlite.driver import Threads, Writer
from arkadia_server.store.sqlite.keeper import FileKeeper

log = logging.getLogger(__name__)

LOOK_SECONDS = 1.0
REWRITE_PAUSE_SECONDS = 60.0  # after one that failed


class SqliteDatabase:
    def __init__(self, data: Path, lock: sqlite3.Connection | None) -> None:
        """It blocks. With no `lock` it is only read, and the folder is left alone."""
        file = data / folder.FILE
        self.quick = Threads(file, 2)
        self.slow = Threads(file, 2)
        self.writer = Writer(file, self._tend)
        self._all = (self.quick, self.slow, self.writer)
        self._keeper = FileKeeper(data, lock, self._all[:2]) if lock else None
        if self._keeper:
            self._keeper.remember()
        self._next_rewrite = 0.0
        self._looking: asyncio.Task[None] | None = None

    @property
    def place(self) -> str | None:
        return self._keeper.place if self._keeper else None

    def start(self) -> None:
        if self._keeper:
            self._looking = asyncio.create_task(self._look_while_idle(self._keeper))

    @asynccontextmanager
    async def transaction(
        self, *, slow: bool = False, seconds: float = TIMEOUT_SECONDS
    ) -> AsyncIterator[Writer]:
        loop = asyncio.get_running_loop()
        deadline = loop.time() + TIMEOUT_SECONDS
        async with self.writer.exclusive(deadline):
            await self.writer.run(lambda each: each.execute("BEGIN IMMEDIATE").close())
            yield self.writer
            await self.writer.run(sqlite3.Connection.commit, loop.time() + seconds)

    async def require_in_place(self) -> None:
        if self._keeper and not self._keeper.is_in_place():
            async with self.writer.exclusive(asyncio.get_running_loop().time() + TIMEOUT_SECONDS):
                pass

    async def close(self) -> None:
        keeper, self._keeper = self._keeper, None
        if self._looking:
            self._looking.cancel()
            await asyncio.wait([self._looking])
        try:
            if keeper and not keeper.is_in_place():
                self.writer.run_later(sqlite3.Connection.rollback)
                await self.writer.call(lambda: keeper.recover_before_closing(self.writer))
        finally:
            for threads in self._all:
                await threads.close()
            if keeper:
                keeper.close()

    async def _tend(self, wrote: bool) -> None:
        """Runs before and after each write, with the writer's lock held."""
        if not (keeper := self._keeper):
            return
        if not keeper.is_in_place():
            await self.writer.call(lambda: keeper.recover(self.writer))
            if not keeper.is_in_place():
                raise DataMoved("its file keeps being replaced")
        keeper.found_in_place()
        if keeper.has_changed() and not wrote:
            # Another program wrote into the file itself, which may no longer fit its journal.
            is_whole = await self.writer.call(lambda: _is_whole(self.writer.connection))
            self.writer.met_corruption = self.writer.met_corruption or not is_whole
        if any(each.met_corruption for each in self._all) and time.monotonic() > self._next_rewrite:
            try:
                await self.writer.call(lambda: keeper.rewrite_corrupt(self.writer))
            except (OSError, sqlite3.Error, StoreError) as error:
                self._next_rewrite = time.monotonic() + REWRITE_PAUSE_SECONDS
                log.error("the file has a corrupt page, and cannot be rewritten: %s", error)
            for each in self._all:
                each.met_corruption = False

    async def _look_while_idle(self, keeper: FileKeeper) -> None:
        """A deleted file lives only as long as this process, so do not wait for the next roll."""
        was_in_place = True
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            if not was_in_place:  # at the second look, so that a copy under way can end
                with suppress(StoreUnavailable):
                    await self.require_in_place()
            if was_in_place := keeper.is_in_place():
                keeper.found_in_place()


def _is_whole(connection: sqlite3.Connection) -> bool:
    try:
        connection.execute("PRAGMA shrink_memory")  # forget the pages that were read before
        return connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except sqlite3.DatabaseError:
        return False
