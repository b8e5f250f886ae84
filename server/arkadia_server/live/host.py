"""Every campaign that this process is running."""

import asyncio
import contextlib
import logging
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Coroutine
from typing import Any
from weakref import WeakValueDictionary

from arkadia_server.campaign.deciders import campaigns, seats
from arkadia_server.campaign.decision import Decision
from arkadia_server.campaign.state import State
from arkadia_server.live.access import Access, Issued, token_for
from arkadia_server.live.environment import SystemEnvironment, hash_token, new_seed, new_token
from arkadia_server.live.lobby import Lobbies
from arkadia_server.live.table import BAD_TOKEN, Table
from arkadia_server.live.throttle import Reads
from arkadia_server.live.viewers import holder
from arkadia_server.records import Head
from arkadia_server.refusals import Refusal
from arkadia_server.store.interface import StoreUnavailable, Topic
from arkadia_server.store.opening import Store
from arkadia_server.views.recording import build_records

log = logging.getLogger(__name__)

SWEEP_SECONDS = 2
POLLED_AT_ONCE = 200  # about a millisecond of the event loop
HEADS_REMEMBERED = 20_000
GM_NAME = "MJ"


class Host:
    def __init__(self, store: Store, idle_seconds: float = 600, rate_limit: float = 0) -> None:
        self.store = store
        self.lobbies = Lobbies(store, self.spawn)
        self.draining = False
        self._idle_seconds = idle_seconds
        self._rate_limit = rate_limit
        # A table lives while it is in use or was used lately, and a campaign never has two.
        self.tables: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._last_used: dict[Table, float] = {}
        # All that stays of an idle campaign, and enough to notice a rollback when it comes back.
        self._left_at: OrderedDict[str, Head] = OrderedDict()
        self._polling = self._poll_is_due = False
        self._stopped = False
        self._tasks: set[asyncio.Task[None]] = set()

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator["Host"]:
        self.store.watch(self._wake)
        self.spawn(self._sweep())
        try:
            yield self
        finally:
            self._stopped = True
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    async def drain(self) -> None:
        """Let the commands under way finish. The routes refuse new ones from now on."""
        self.draining = True
        await asyncio.gather(*(table.settle() for table in list(self.tables.values())))

    async def create_campaign(self, name: str) -> tuple[str, Issued]:
        seed, token = new_seed(), new_token()
        decision = Decision(State(), None, SystemEnvironment(seed), {})
        campaigns.create(decision, name)
        gm = seats.add(decision, GM_NAME, "gm")
        campaign = decision.state.campaign.id
        records = build_records(decision.steps, Head(), None)
        await self.store.create(campaign, seed, records, [token_for(gm, hash_token(token))])
        return campaign, Issued(gm, token)

    def table(self, campaign: str) -> Table:
        """For a campaign known to exist. It is loaded by its first refresh or command."""
        table = self.tables.get(campaign)
        if table is None:
            left_at = self._left_at.pop(campaign, None)
            table = self.tables[campaign] = Table(self.store, campaign, left_at)
        self._last_used[table] = time.monotonic()
        return table

    async def enter(
        self, campaign: str, secret: str, *, to_read: bool = True, paced: bool = True
    ) -> Access:
        """A command need not catch up first: its append fails if this node is behind."""
        token_hash = hash_token(secret)
        running = self.tables.get(campaign)
        token = running.tokens.get(token_hash) if running else None
        token = token or await self.store.token(campaign, token_hash)
        if token is None:
            raise BAD_TOKEN()
        table = self.table(campaign)
        if to_read and paced and self._rate_limit:
            if token not in table.reads:
                table.reads[token] = Reads(self._rate_limit)
            await table.reads[token].wait_turn()
        if to_read or holder(table.state, token) is None:
            await table.refresh()
        seat = table.seat_of(token)
        table.tokens[token_hash] = token
        return Access(table, token, seat)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Run in the background. What the database's absence stops, a later wake-up redoes."""
        if self._stopped:
            work.close()
            return
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, StoreUnavailable | Refusal):
            log.error("background work failed", exc_info=error)

    def _wake(self, topic: Topic, campaign: str | None) -> None:
        if campaign is None and topic == "lobby":
            self.lobbies.poll()
        elif campaign is None:
            self.spawn(self._poll())
        elif (table := self.tables.get(campaign)) and table.viewers:
            if topic == "lobby":
                self.lobbies.changed(table)
            else:
                self.spawn(table.refresh())

    async def _poll(self) -> None:
        """Unwatched tables too: one of them may be the only witness of a rollback."""
        self._poll_is_due = True
        if self._polling:
            return
        self._polling = True
        try:
            while self._poll_is_due:
                self._poll_is_due = False
                campaigns = list(self.tables)
                for start in range(0, len(campaigns), POLLED_AT_ONCE):
                    await self._compare_heads(campaigns[start : start + POLLED_AT_ONCE])
        finally:
            self._polling = False

    async def _compare_heads(self, campaigns: list[str]) -> None:
        held = {id: table.head for id in campaigns if (table := self.tables.get(id))}
        heads = await self.store.heads(held)
        for campaign in held:
            table, head = self.tables.get(campaign), heads.get(campaign, Head())
            if table and (table.in_doubt or table.head != head):
                self.spawn(table.compare(head, held[campaign]))

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(min(SWEEP_SECONDS, self._idle_seconds))
            self._retire_idle_tables()
            self.lobbies.retry()
            if not self.store.shared:
                self.spawn(self._poll())  # a write that was given up on may land after all

    def _retire_idle_tables(self) -> None:
        now = time.monotonic()
        for table, used in list(self._last_used.items()):
            if table.viewers:
                self._last_used[table] = now
                if table.in_doubt:
                    self.spawn(table.clear_doubt())
            elif now - used > self._idle_seconds:
                del self._last_used[table]
                self._remember(table)

    def _remember(self, table: Table) -> None:
        if head := table.furthest:
            self._left_at[table.id] = head
            if len(self._left_at) > HEADS_REMEMBERED:
                self._left_at.popitem(last=False)
