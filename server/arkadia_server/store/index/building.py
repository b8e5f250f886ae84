"""Keeps the index up to date with the log, without slowing a roll.

A query first indexes whatever is missing. So that this is never much, a campaign is also
indexed in the background each time its log passes a multiple of BACKLOG. That waits
while rolls are queueing, unless a campaign passes a second multiple meanwhile.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from weakref import WeakValueDictionary

from arkadia_server.records import TABLE
from arkadia_server.store import statements as sql
from arkadia_server.store.checked_log import CheckedLog
from arkadia_server.store.database import Corrupt, Database
from arkadia_server.store.group_commit import LULL_SECONDS
from arkadia_server.store.index.batch import Batch
from arkadia_server.store.index.checking import head_sum, is_sound, read_progress, rows_sum
from arkadia_server.store.index.checksums import as_read, is_sound_row
from arkadia_server.store.index.format import index_key
from arkadia_server.store.index.reading import Index
from arkadia_server.store.index.statements import DROP, KEYS, ROWS_OF_MARKS, ROWS_OF_ROLLS
from arkadia_server.store.index.topics import Moment
from arkadia_server.store.interface import StoreUnavailable
from arkadia_server.store.query import insertion_if_new, replacement
from arkadia_server.store.schema import indexed, marks, rolls

BACKLOG = 1000
BATCH = 100  # some ten milliseconds of the event loop at a time
# A query checks the rows that it reads. To find those that it missed, a short index is compared
# whole before every query, and a long one as often as takes this share of the time.
SHORT_INDEX = 2000  # events
CHECKING_SHARE = 0.02

_SET_PROGRESS = replacement(indexed)
_SET_ROLL = replacement(rolls)
_ADD_MARK = insertion_if_new(marks)

log = logging.getLogger(__name__)


class Indexer:
    def __init__(self, database: Database, log: CheckedLog, is_busy: Callable[[], bool]) -> None:
        self._log = log
        self._database = database
        self._is_busy = is_busy
        self._is_overdue = False
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._trusted_until: dict[str, float] = {}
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

    async def prepare(self, campaign: str, until: int) -> None:
        """Make it fit to be queried: rebuilt if it was altered, and up to date."""
        try:
            await self._check_if_due(campaign, until)
            await self.reach(campaign, until)
        except Corrupt:
            await self._drop(campaign, unless_sound=False)  # SQLite's file is rewritten first
            await self.reach(campaign, until)

    async def recheck(self, campaign: str, until: int) -> None:
        """After a query has met an altered row."""
        self._trusted_until.pop(campaign, None)
        await self.prepare(campaign, until)

    async def reach(
        self, campaign: str, until: int, reached: Callable[[int], object] | None = None
    ) -> None:
        done = (await read_progress(self._database.quick, index_key(campaign))).position
        lock = self._locks.setdefault(campaign, asyncio.Lock())
        while done < until:
            async with lock:
                done = await self._advance(campaign, until)
            if reached:
                reached(done)

    async def drop_other_formats(self, campaign: str, until: int) -> None:
        """Only those left far behind: a node catches its own up before it reads it."""
        for (key,) in await self._database.slow.fetch(KEYS, prefix=campaign):
            if key != index_key(campaign):
                async with self._database.transaction(slow=True) as transaction:
                    await transaction.lock(f"index {key}")
                    done = (await read_progress(transaction, key)).position
                    if done <= until - BACKLOG:
                        for statement in DROP:
                            await transaction.fetch(statement, campaign=key)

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
                self._due.clear()  # the next query does it
            except Exception as error:
                log.error("A campaign could not be indexed: %s", type(error).__name__)
        self._is_overdue = False

    async def _check_if_due(self, campaign: str, until: int) -> None:
        async with self._locks.setdefault(campaign, asyncio.Lock()):
            now = time.monotonic()
            if self._trusted_until.get(campaign, 0) <= now:
                if not await is_sound(self._database.slow, campaign):
                    await self._drop(campaign, unless_sound=True)
                self._trusted_until = {c: t for c, t in self._trusted_until.items() if t > now}
                if until > SHORT_INDEX:
                    self._trusted_until[campaign] = now + (time.monotonic() - now) / CHECKING_SHARE

    async def _drop(self, campaign: str, *, unless_sound: bool) -> None:
        key = index_key(campaign)
        async with self._database.transaction(slow=True) as transaction:
            await transaction.lock(f"index {key}")
            # Another node may have been indexing, or have rebuilt it and be reading it now.
            if unless_sound and await is_sound(transaction, campaign):
                return
            log.warning("the index of campaign %s does not match its log; rebuilding it", campaign)
            for statement in DROP:
                await transaction.fetch(statement, campaign=key)

    async def _advance(self, campaign: str, until: int) -> int:
        """Index one batch, unless another node does so first. Gives the position reached."""
        slow, key = self._database.slow, index_key(campaign)
        before = await read_progress(slow, key)
        done = before.position
        if done >= until:
            return done
        previous = await self._log.head(campaign, done)
        records = await self._log.records(campaign, done, BATCH)
        if previous is None or not records:
            raise StoreUnavailable("the log is shorter than it was")
        last = await Index(self._database, campaign, TABLE).rolls({}, 0, done, 1, latest=True)
        batch = Batch(key, records, Moment(before.session, last[0].first if last else 0))
        ids = batch.earlier_rolls()
        earlier = await slow.fetch(ROWS_OF_ROLLS, campaign=key, ids=ids) if ids else []
        if not all(is_sound_row(as_read(row[1:])) for row in earlier):
            raise Corrupt("a row of the index is altered")
        roll_rows, mark_rows = batch.rows(earlier)
        names = list({topic for _, topic, position, *_ in mark_rows if position == 0})
        known = set(map(tuple, await slow.fetch(ROWS_OF_MARKS, campaign=key, topics=names)))
        mark_rows = [row for row in mark_rows if row not in known]

        head, session = records[-1].head, batch.moment.session
        added = rows_sum([*roll_rows, *mark_rows]) + head_sum(head.position, session, head.hash)
        replaced = rows_sum(earlier) + head_sum(done, before.session, previous.hash)
        after = (key, head.position, session, before.checksum + added - replaced)
        async with self._database.transaction(slow=True) as transaction:
            await transaction.lock(f"index {key}")
            now = await read_progress(transaction, key)
            still = await transaction.fetch(sql.HEAD_AT, campaign=campaign, position=head.position)
            if now != before or [tuple(row) for row in still] != [head]:
                return now.position
            await transaction.insert(_SET_ROLL, roll_rows)
            await transaction.insert(_ADD_MARK, mark_rows)
            await transaction.insert(_SET_PROGRESS, [after])
        return head.position
