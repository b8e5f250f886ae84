"""Gives queries a whole index: read from the store once, checked, and kept in memory."""

import asyncio
import logging
from contextlib import suppress
from weakref import WeakValueDictionary

from arkadia_server.store.checked_log import CheckedLog
from arkadia_server.store.database import Corrupt, Reader
from arkadia_server.store.index import building
from arkadia_server.store.index.alike import AlikeRolls
from arkadia_server.store.index.chunks import chunk_after
from arkadia_server.store.index.format import index_key
from arkadia_server.store.index.memory import MemoryIndex
from arkadia_server.store.interface import CannotWrite

IDLE_SECONDS = 4 * 3600  # an evening
MOST_EVENTS = 300_000  # of all the indexes in memory, beside the one in use
LEAST_WEIGHT = 500  # an empty index takes about the room of so many events

log = logging.getLogger(__name__)


class LoadedIndexes:
    def __init__(self, stored: Reader, log: CheckedLog, indexer: building.Indexer) -> None:
        self._stored = stored
        self._log = log
        self._indexer = indexer
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._kept: dict[str, tuple[MemoryIndex, asyncio.TimerHandle]] = {}  # least recent first

    async def up_to(self, campaign: str, until: int) -> MemoryIndex:
        async with self._locks.setdefault(campaign, asyncio.Lock()):
            index = self._kept[campaign][0] if campaign in self._kept else None
            # A restore or a rollback may have changed the log under it.
            if index is None or not await self._fits_the_log(campaign, index):
                index = await self._load(campaign)
                if until - index.progress.head.position >= building.BACKLOG:
                    # Loading then finds it altered, or short: memory makes up the rest.
                    with suppress(Corrupt, CannotWrite):
                        await self._indexer.reach(campaign, until)
                    index = await self._load(campaign)
            while index.progress.head.position < until:
                await self._advance(campaign, index)
            self._keep(campaign, index)
            return index

    async def forget_erased(self) -> None:
        """Whichever process erased them."""
        if kept := list(self._kept):
            for campaign in set(kept) - set(await self._log.heads(kept)):
                self.forget(campaign)

    def close(self) -> None:
        for campaign in list(self._kept):
            self.forget(campaign)

    async def _advance(self, campaign: str, index: MemoryIndex) -> None:
        chunk = await building.next_chunk(
            self._log, campaign, index.progress, index.rows_of, AlikeRolls()
        )
        try:
            await index.add(chunk)
        except BaseException:
            self.forget(campaign)  # its thread may have written all the same
            raise

    async def _load(self, campaign: str) -> MemoryIndex:
        """The stored index, or an empty one if that was altered."""
        key, index = index_key(campaign), MemoryIndex()
        with suppress(Corrupt):
            while chunk := await chunk_after(self._stored, key, index.progress.head):
                await index.add(chunk)
            if await self._fits_the_log(campaign, index):
                return index
        log.warning("the index of campaign %s does not match its log; rebuilding it", campaign)
        with suppress(CannotWrite):
            await self._indexer.drop(campaign)
        return MemoryIndex()

    async def _fits_the_log(self, campaign: str, index: MemoryIndex) -> bool:
        return await building.log_holds(self._stored, campaign, index.progress.head)

    def _keep(self, campaign: str, index: MemoryIndex) -> None:
        self.forget(campaign)
        weights = {
            other: max(kept.progress.head.position, LEAST_WEIGHT)
            for other, (kept, _) in self._kept.items()
        }
        excess = sum(weights.values()) - MOST_EVENTS
        for other, weight in weights.items():
            if excess > 0:
                self.forget(other)
                excess -= weight
        expiry = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.forget, campaign)
        self._kept[campaign] = (index, expiry)

    def forget(self, campaign: str) -> None:
        if kept := self._kept.pop(campaign, None):
            kept[1].cancel()
