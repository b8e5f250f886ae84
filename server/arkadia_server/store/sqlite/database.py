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
from arkadia_server.store.sqlite.keeper import FileKeeper, recover_after_a_crash
from arkadia_server.store.sqlite.spare import Spare, is_whole

log = logging.getLogger(__name__)

LOOK_SECONDS = 1.0
REWRITE_PAUSE_SECONDS = 60.0  # after one that failed


class SqliteDatabase:
    def __init__(self, data: Path, state: Path | None, *, reading: bool) -> None:
        """It blocks. `state` holds the spare copy. When `reading`, the folder is left alone."""
        spare = Spare(data, state) if state else None

        def once_locked() -> None:
            if spare:
                recover_after_a_crash(data, spare)

        lock = None if reading else folder.claim(data, once_locked)
        file = data / folder.FILE
        self.quick = Threads(file, 2)
        self.slow = Threads(file, 2)
        self.writer = Writer(file, self._tend)
        self._all = (self.quick, self.slow, self.writer)
        self._keeper = FileKeeper(data, lock, self._all[:2], spare) if lock else None
        if self._keeper:
            self._keeper.remember(self.writer)
            if spare:
                self.quick.after_read = self.slow.after_read = self._settle_a_change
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
            await self.writer.run(lambda each: each.commit(), loop.time() + seconds)

    async def require_in_place(self) -> None:
        if self._keeper and not self._keeper.is_in_place():
            await self._tend_now()

    async def close(self) -> None:
        keeper, self._keeper = self._keeper, None
        if self._looking:
            self._looking.cancel()
            await asyncio.wait([self._looking])
        keep_spare = True
        try:
            self.writer.run_later(lambda each: each.rollback())
            with suppress(DataMoved):
                if keeper and not keeper.is_in_place():
                    await self.writer.call(lambda: keeper.recover_before_closing(self.writer))
                elif keeper and keeper.has_changed(journal=True):
                    await self.writer.call(lambda: keeper.undo_overwrite(self.writer))
                keep_spare = False
        finally:
            for threads in self._all:
                await threads.close()
            if keeper:
                keeper.close(keep_spare=keep_spare)

    async def _tend_now(self) -> None:
        async with self.writer.exclusive(asyncio.get_running_loop().time() + TIMEOUT_SECONDS):
            pass

    async def _settle_a_change(self) -> bool:
        """What was read from an overwritten file would pass for a rollback, or for damage."""
        keeper = self._keeper
        if not (keeper and keeper.has_changed(journal=False) and keeper.is_in_place()):
            return False
        await self._tend_now()
        return True

    async def _undo_overwrite(self, keeper: FileKeeper, wrote: bool) -> None:
        if wrote:
            keeper.note_commit()
        if not keeper.has_changed(journal=not wrote):
            return
        if wrote and await self.writer.call(lambda: keeper.is_checkpoint(self.writer)):
            return
        if not await self.writer.call(lambda: keeper.undo_overwrite(self.writer)) and not wrote:
            # The file may no longer fit its journal.
            whole = await self.writer.call(lambda: is_whole(self.writer.connection))
            self.writer.met_corruption = self.writer.met_corruption or not whole

    async def _tend(self, wrote: bool) -> None:
        """Runs before and after each write, with the writer's lock held."""
        if not (keeper := self._keeper):
            return
        if not keeper.is_in_place():
            await self.writer.call(lambda: keeper.recover(self.writer))
            if not keeper.is_in_place():
                raise DataMoved("its file keeps being replaced")
        await self._undo_overwrite(keeper, wrote)
        keeper.found_in_place()
        if any(each.met_corruption for each in self._all) and time.monotonic() > self._next_rewrite:
            try:
                await self.writer.call(lambda: keeper.rewrite_corrupt(self.writer))
            except (OSError, sqlite3.Error, StoreError) as error:
                self._next_rewrite = time.monotonic() + REWRITE_PAUSE_SECONDS
                log.error("the file has a corrupt page, and cannot be rewritten: %s", error)
            for each in self._all:
                each.met_corruption = False
        if keeper.lacks_spare and not wrote:
            await self.writer.call(lambda: keeper.make_spare(self.writer))

    async def _look_while_idle(self, keeper: FileKeeper) -> None:
        """A deleted file lives only as long as this process, so do not wait for the next roll."""
        was_in_place = True
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            if not was_in_place:  # at the second look, so that a copy under way can end
                with suppress(StoreUnavailable):
                    await self.require_in_place()
            if was_in_place := keeper.is_in_place():
                if keeper.has_changed(journal=True):
                    with suppress(StoreUnavailable):
                        await self._tend_now()
                else:
                    keeper.found_in_place()
