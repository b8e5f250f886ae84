"""Keeps the stored index up to date with the log, without slowing a roll.

It spares a server the work of indexing a long log again: see `loading.py`. A campaign is indexed
in the background each time its log passes a multiple of BACKLOG. That waits while rolls are
queueing, unless a campaign passes a second multiple meanwhile.
"""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from weakref import WeakValueDictionary

from arkadia_server.records import SESSIONS, Head
from arkadia_server.store.checked_log import CheckedLog
from arkadia_server.store.database import Corrupt, Database, Reader
from arkadia_server.store.group_commit import LULL_SECONDS
from arkadia_server.store.index import chunks
from arkadia_server.store.index.alike import AlikeRolls
from arkadia_server.store.index.batch import Batch, Recall
from arkadia_server.store.index.chunks import Chunk, Progress
from arkadia_server.store.index.format import index_key
from arkadia_server.store.interface import StoreUnavailable
from arkadia_server.store.statements import HEAD_AT

BACKLOG = 1000
BATCH = 1000  # events a chunk
PAGE = 100  # records a read, which holds the loop for under a millisecond

log = logging.getLogger(__name__)


async def next_chunk(
    log: CheckedLog, campaign: str, before: Progress, recall: Recall, alike: AlikeRolls
) -> Chunk:
    sessions = partial(log.about, campaign, SESSIONS)
    batch, end = Batch(before, recall, sessions, alike), before.head.position + BATCH
    for after in range(before.head.position, end, PAGE):
        records = await log.records(campaign, after, min(PAGE, end - after))
        await batch.take(records)
        if len(records) < PAGE:
            break
    chunk = await batch.chunk()
    if chunk.progress == before:
        raise StoreUnavailable("the log is shorter than it was")
    return chunk


async def log_holds(reader: Reader, campaign: str, head: Head) -> bool:
    rows = await reader.fetch(HEAD_AT, campaign=campaign, position=head.position)
    return head == (Head(*rows[0]) if rows else Head())


class Indexer:
    def __init__(self, database: Database, log: CheckedLog, is_busy: Callable[[], bool]) -> None:
        self._log = log
        self._database = database
        self._is_busy = is_busy
        self._is_overdue = False
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._due: dict[str, int] = {}
        self._background: asyncio.Task[None] | None = None

    def appended(self, campaign: str, after: int, until: int) -> None:
        if after // BACKLOG != until // BACKLOG:
            self._is_overdue = self._is_overdue or campaign in self._due
            self._due[campaign] = until
            if self._background is None or self._background.done():
                self._background = asyncio.create_task(self._index_due())

    async def close(self) -> None:
        if self._background:
            self._background.cancel()
            await asyncio.gather(self._background, return_exceptions=True)

    async def reach(self, campaign: str, until: int) -> None:
        lock = self._locks.setdefault(campaign, asyncio.Lock())
        done, alike = 0, AlikeRolls()
        while done < until:
            async with lock:
                done = await self._advance(campaign, until, alike)

    async def drop(self, campaign: str) -> None:
        key = index_key(campaign)
        async with self._database.transaction(slow=True) as transaction:
            await transaction.lock(f"index {key}")
            await transaction.fetch(chunks.DROP, campaign=key)

    async def drop_other_formats(self, campaign: str, until: int) -> None:
        """Only those left far behind: a node catches its own up before it reads it."""
        for (key,) in await self._database.slow.fetch(chunks.KEYS, prefix=campaign):
            if key != index_key(campaign):
                async with self._database.transaction(slow=True) as transaction:
                    await transaction.lock(f"index {key}")
                    if await chunks.reached(transaction, key) <= until - BACKLOG:
                        await transaction.fetch(chunks.DROP, campaign=key)

    async def _index_due(self) -> None:
        while self._due:
            if self._is_busy() and not self._is_overdue:
                await asyncio.sleep(LULL_SECONDS)
                continue
            campaign, until = self._due.popitem()
            try:
                await self.reach(campaign, until)
                await self.drop_other_formats(campaign, until)
            except StoreUnavailable:
                self._due.clear()  # a campaign's next search indexes it
            except Exception as error:
                log.error("A campaign could not be indexed: %s", type(error).__name__)
        self._is_overdue = False

    async def _advance(self, campaign: str, until: int, alike: AlikeRolls) -> int:
        """Index one batch, unless another node does so first. Gives the position reached."""
        slow, key = self._database.slow, index_key(campaign)
        before = await chunks.read_progress(slow, key)
        if (done := before.head.position) >= until:
            return done
        recall = partial(chunks.stored_rows, slow, key, done)
        chunk = await next_chunk(self._log, campaign, before, recall, alike)
        row = await asyncio.to_thread(chunks.chunk_row, key, chunk)
        async with self._database.transaction(slow=True) as transaction:
            await transaction.lock(f"index {key}")
            now, head = await chunks.reached(transaction, key), chunk.progress.head
            if now != done or not await log_holds(transaction, campaign, head):
                return now
            if not await log_holds(transaction, campaign, before.head):
                raise Corrupt("the index is that of another log")
            await transaction.insert(chunks.ADD, [row])
        return head.position
