"""The runners of this process: found by campaign, woken by other nodes, unloaded when idle."""

import asyncio
import contextlib
import logging
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Coroutine
from typing import Any
from weakref import WeakValueDictionary

from arkadia_client.protocol.frames import Close
from arkadia_server.campaign.deciders import campaigns, seats
from arkadia_server.campaign.decision import Decision
from arkadia_server.campaign.state import State
from arkadia_server.live.access import Access, Issued
from arkadia_server.live.campaign_runner import CampaignRunner
from arkadia_server.live.environment import SystemEnvironment, hash_token, new_seed, new_token
from arkadia_server.live.lobby import Lobbies
from arkadia_server.live.lockstep import Lockstep
from arkadia_server.live.tokens import BAD_TOKEN, require_seat, seat_of, token_for
from arkadia_server.live.viewers import DAMAGED_REASON
from arkadia_server.live.witnesses import Witnesses
from arkadia_server.records import Head
from arkadia_server.refusals import Reason, Refusal
from arkadia_server.store.interface import StoreUnavailable, Topic
from arkadia_server.store.opening import Store
from arkadia_server.views.recording import build_records

log = logging.getLogger(__name__)

SWEEP_SECONDS = 2
POLLED_AT_ONCE = 200  # about a millisecond of the event loop
HEADS_REMEMBERED = 20_000
GM_NAME = "MJ"

NO_CAMPAIGN = Reason("not_found", "There is no such campaign.", "Cette campagne n’existe pas.")


class CampaignRegistry:
    def __init__(
        self,
        store: Store,
        idle_seconds: float = 600,
        rate_limit: float = 0,
        witnesses: Witnesses | None = None,
    ) -> None:
        """A registry that serves rolls needs `witnesses`."""
        self.store = store
        self.witnesses = witnesses
        self.lobbies = Lobbies(store, self.spawn)
        self.draining = False
        self._lockstep = Lockstep()
        self._idle_seconds = idle_seconds
        self._rate_limit = rate_limit
        # A runner lives while it is in use or was used lately, and a campaign never has two.
        self.runners: WeakValueDictionary[str, CampaignRunner] = WeakValueDictionary()
        self._last_used: dict[CampaignRunner, float] = {}
        # The last head of each unloaded campaign, to detect a rollback when it is loaded again.
        self._left_at: OrderedDict[str, Head] = OrderedDict()
        self._polling = self._poll_is_due = False
        self._stopped = False
        self._tasks: set[asyncio.Task[None]] = set()

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator["CampaignRegistry"]:
        self.store.watch(self._wake)
        self.store.on_damage(self._dismiss_viewers_of_damaged)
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
        await asyncio.gather(*(each.wait_for_commands() for each in list(self.runners.values())))

    async def create_campaign(self, name: str) -> tuple[str, Issued]:
        seed, token = new_seed(), new_token()
        decision = Decision(State(), None, SystemEnvironment(seed), {})
        campaigns.create(decision, name)
        gm = seats.add(decision, GM_NAME, "gm")
        campaign = decision.state.campaign.id
        records = build_records(decision.steps, Head(), None)
        await self.store.create(campaign, seed, records, [token_for(gm, hash_token(token))])
        return campaign, Issued(gm, token)

    def runner(self, campaign: str) -> CampaignRunner:
        """For a campaign known to exist. It is loaded by its first refresh or command."""
        runner = self.runners.get(campaign)
        if runner is None:
            left_at = self._left_at.pop(campaign, Head())
            budgeted = self._rate_limit > 0
            runner = CampaignRunner(
                self.store, campaign, left_at, self.witnesses, self._lockstep, budgeted=budgeted
            )
            self.runners[campaign] = runner
        self._last_used[runner] = time.monotonic()
        return runner

    @contextlib.asynccontextmanager
    async def paused(self, campaign: str) -> AsyncIterator[CampaignRunner]:
        """Hold this node's commands back while a restore or an erase changes the log."""
        runner = self.runner(campaign)
        try:
            async with runner.paused():
                yield runner
        finally:
            if runner.viewers:
                self.spawn(runner.refresh())

    async def enter(
        self, campaign: str, secret: str, *, to_read: bool = True, paced: bool = True
    ) -> Access:
        """Authenticate a seat. Only a read catches up first: a stale append fails by itself."""
        token_hash = hash_token(secret)
        running = self.runners.get(campaign)
        token = running.tokens.get(token_hash) if running else None
        token = token or await self.store.token(campaign, token_hash)
        if token is None:
            raise BAD_TOKEN()
        await self.store.require_sound(campaign)
        runner = self.runner(campaign)
        if to_read and paced and self._rate_limit:
            await runner.rates.admit_read(token, self._rate_limit)
        if to_read or seat_of(runner.state, token) is None:
            await runner.refresh()
        seat = require_seat(runner.state, token)
        runner.tokens[token_hash] = token
        return Access(runner, token, seat)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Run in the background. Work that a store error cuts short is redone by a later poll."""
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

    def _dismiss_viewers_of_damaged(self, campaign: str) -> None:
        if runner := self.runners.get(campaign):
            runner.viewers.dismiss_all(Close.DAMAGED, DAMAGED_REASON)

    def _wake(self, topic: Topic, campaign: str | None) -> None:
        if topic == "replaced":
            if campaign is not None:
                self.spawn(self._forget(campaign))
        elif campaign is None and topic == "lobby":
            self.lobbies.poll()
        elif campaign is None:
            self.spawn(self._poll())
        elif (runner := self.runners.get(campaign)) and runner.viewers:
            if topic == "lobby":
                self.lobbies.changed(runner)
            else:
                self.spawn(runner.refresh())

    async def _forget(self, campaign: str) -> None:
        self.store.indexes.forget(campaign)
        if campaign in self.runners or campaign in self._left_at:
            async with self.paused(campaign) as runner:
                runner.forget()

    async def _poll(self) -> None:
        """Check every head. A runner with no viewers may be the only one to detect a rollback."""
        self._poll_is_due = True
        if self._polling:
            return
        self._polling = True
        try:
            while self._poll_is_due:
                self._poll_is_due = False
                campaigns = list(self.runners)
                for start in range(0, len(campaigns), POLLED_AT_ONCE):
                    await self._compare_heads(campaigns[start : start + POLLED_AT_ONCE])
        finally:
            self._polling = False
        # The news of an erase can be missed, and a query under way may have kept its index since.
        await self.store.indexes.forget_erased()

    async def _compare_heads(self, campaigns: list[str]) -> None:
        # Not one that nobody has opened: loading a restored campaign adds an entry to its log.
        before = {
            id: runner.head
            for id in campaigns
            if (runner := self.runners.get(id)) and runner.follower.last_seen.position
        }
        heads = await self.store.heads(before)
        for campaign in before:
            runner, head = self.runners.get(campaign), heads.get(campaign, Head())
            if runner and (runner.follower.needs_sync or runner.head != head):
                self.spawn(runner.refresh_if_stale(head, before[campaign]))

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(min(SWEEP_SECONDS, self._idle_seconds))
            self._unload_idle_runners()
            self.lobbies.retry()
            if not self.store.shared:
                self.spawn(self._poll())  # an append that timed out may still commit

    def _unload_idle_runners(self) -> None:
        now = time.monotonic()
        for runner, used in list(self._last_used.items()):
            if runner.viewers:
                self._last_used[runner] = now
                if runner.follower.needs_sync:
                    self.spawn(runner.refresh())
            elif now - used > self._idle_seconds:
                del self._last_used[runner]
                self._remember_head(runner)

    def _remember_head(self, runner: CampaignRunner) -> None:
        if runner.follower.last_seen.position:
            self._left_at[runner.id] = runner.follower.last_seen
            if len(self._left_at) > HEADS_REMEMBERED:
                self._left_at.popitem(last=False)
