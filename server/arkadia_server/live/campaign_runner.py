"""Runs one campaign, a command at a time: take the lock, decide, append, publish."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import NamedTuple, TypeVar

from arkadia_server.campaign.decision import (
    Decision,
    NotLoaded,
    Step,
    ToldNotLoaded,
    UploadsNotLoaded,
)
from arkadia_server.campaign.decoding import decode_event
from arkadia_server.campaign.events import Event
from arkadia_server.campaign.pictures import NO_PICTURE
from arkadia_server.campaign.state import Seat, State
from arkadia_server.live.append_backoff import AppendBackoff
from arkadia_server.live.byte_budget import ByteBudget
from arkadia_server.live.fail_fast_lock import FailFastLock
from arkadia_server.live.lockstep import Lockstep
from arkadia_server.live.log_follower import LogFollower
from arkadia_server.live.throttle import SeatRates
from arkadia_server.live.tokens import require_seat, seat_of
from arkadia_server.live.witnesses import Witnesses
from arkadia_server.records import GM, Head, Receipt, Record
from arkadia_server.refusals import Reason, Refusal
from arkadia_server.store.interface import LogStore, Token
from arkadia_server.views.recording import build_records

ID_REUSED = Reason(
    "conflict",
    "id: this seat already sent a different command with this id.",
    "Cette place a déjà envoyé une autre commande avec le même identifiant.",
)
NOT_APPENDED = Reason(
    "unavailable",
    "The database did not take this command. Send it again.",
    "La base de données n’a pas accepté cette commande. Renvoyez-la.",
)

T = TypeVar("T")
# A plan emits events into a decision, and may be run several times. It returns any tokens that
# must be stored with them.
Plan = Callable[[Decision], Sequence[Token] | None]


class IdempotencyKey(NamedTuple):
    """Makes a command safe to send twice: its id, and a digest of its body."""

    id: str
    digest: str


class CampaignRunner:
    def __init__(
        self,
        store: LogStore,
        campaign: str,
        left_at: Head,
        witnesses: Witnesses | None,
        lockstep: Lockstep,
        *,
        budgeted: bool,
    ) -> None:
        self.id = campaign
        self._store = store
        self._lock = FailFastLock()
        self._lockstep = lockstep
        self._backoff = AppendBackoff()
        self._appends = 0  # tells a command that queued behind another from one behind a read
        self.budget = ByteBudget(store, campaign) if budgeted else None
        # Not a method: a reference back to the runner would keep it in memory once unloaded.
        caught_up = partial(_note_caught_up, self._backoff, self.budget)
        self.follower = LogFollower(store, campaign, caught_up, left_at, witnesses)
        self.viewers = self.follower.viewers
        self.tokens: dict[str, Token] = {}  # by hash, so that a command needs no read
        self.rates = SeatRates()

    @property
    def state(self) -> State:
        return self.follower.state

    @property
    def head(self) -> Head:
        return self.follower.head

    @property
    def join_code(self) -> str:
        return self.follower.environment.join_code(self.state.invitation)

    async def execute(
        self,
        token: Token | None,
        plan: Plan,
        key: IdempotencyKey | None = None,
        join: str | None = None,
    ) -> list[Record]:
        """A repeat gets its first records. With no token, the host is acting.

        `join` is a waiting join that the append uses up. The append fails if it is gone.
        """
        follower, appends = self.follower, self._appends
        async with self._lock:
            if self._store.shared and (pause := self._backoff.pause(self._appends != appends)):
                await asyncio.sleep(pause)
                follower.needs_sync = True
            with self._lockstep:
                await self._lockstep
                follower.needs_sync |= follower.is_behind_mark()
                return await self._try_until_appended(token, plan, key, join)

    async def consult(self, seat: Seat, question: Callable[[Decision], T]) -> T:
        """Run a function on a seat's Decision, without the lock. What it emits is dropped."""
        return (await self._decide(seat, question))[1]

    async def refresh(self) -> None:
        """Catch up with the log as it was when this was called. Concurrent calls share a read."""
        follower, syncs = self.follower, self.follower.syncs
        async with self._lock:
            if follower.needs_sync or (self._store.shared and follower.syncs == syncs):
                await follower.sync()

    async def refresh_if_stale(self, polled: Head, before_poll: Head) -> None:
        """Being ahead of a poll means a rollback, unless our head has moved since it began."""
        async with self._lock:
            is_stale = polled.position > self.head.position or polled != self.head == before_poll
            if is_stale or self.follower.needs_sync:
                await self.follower.sync()

    @asynccontextmanager
    async def paused(self) -> AsyncIterator[None]:
        """For a change to the log that is no command. The log is read again afterwards."""
        async with self._lock:
            try:
                yield
            finally:
                self.follower.needs_sync = True

    def forget(self) -> None:
        """While paused, once the log has been replaced or erased."""
        self.tokens.clear()
        self.follower.forget()

    async def wait_for_commands(self) -> None:
        await self._lock.wait_for_queue()

    async def _try_until_appended(
        self, token: Token | None, plan: Plan, key: IdempotencyKey | None, join: str | None
    ) -> list[Record]:
        follower = self.follower
        synced = follower.needs_sync or not self._store.shared
        if follower.needs_sync:
            await follower.sync()
        first_try = time.monotonic()
        while True:
            decided_at = follower.head
            try:
                await self._lockstep
                sender = require_seat(follower.state, token) if token else None
                decision, tokens = await self._decide(sender, plan)
                return await self._append_and_publish(decision, tokens or (), key, join)
            except Refusal:
                # It may be a repeat, or have been decided on a stale state.
                if token and key and (first := await self._first_answer(token, key)):
                    return first
                if follower.needs_sync or not synced:
                    await follower.sync()
                    synced = True
                if not self._backoff.should_retry(decided_at, follower.head, first_try):
                    raise

    async def _decide(self, seat: Seat | None, plan: Callable[[Decision], T]) -> tuple[Decision, T]:
        """Run `plan`, and again each time that it asks for past events that were not loaded."""
        follower = self.follower
        state, head, environment = follower.state, follower.head, follower.environment
        past: dict[tuple[str, str | None], list[Event]] = {}
        positions: dict[str | None, int] = {None: 0}
        told: dict[str, list[str]] = {}
        uploads = None
        while True:
            decision = Decision(state, seat, environment, past, told, uploads)
            try:
                return decision, plan(decision)
            except NotLoaded as needed:
                found = await self._store.about(self.id, needed.subject, positions[needed.since])
                found = [record for record in found if record.position <= head.position]
                past[needed.subject, needed.since] = [
                    decode_event(record.event) for record in found
                ]
                positions |= {record.id: record.position for record in found}
            except ToldNotLoaded as needed:
                at = await self._store.locate(self.id, GM, needed.entry) or 0
                found = await self._store.records(self.id, at - 1, 1) if at else []
                told[needed.entry] = found[0].told if 0 < at <= head.position else []
            except UploadsNotLoaded:
                uploads = await self._store.pictures.uploads(self.id, decision.viewpoint)

    async def _append_and_publish(
        self,
        decision: Decision,
        tokens: Sequence[Token],
        key: IdempotencyKey | None,
        join: str | None,
    ) -> list[Record]:
        follower, steps, sender = self.follower, decision.steps, decision.sender
        receipt = Receipt(sender.id, *key, size=len(steps)) if sender and key else None
        await self._lockstep
        records = build_records(steps, follower.head, receipt)
        await self._lockstep
        if self.budget and sender and records:
            await self.budget.admit(sender, steps, records)
        for picture in decision.uploads_used:
            if not await self._store.pictures.keep(self.id, decision.viewpoint, picture):
                raise NO_PICTURE()
        try:
            if not await self._store.append(self.id, follower.head, records, tokens, join):
                raise NOT_APPENDED()
            follower.mark(steps, records[-1].head)
            await self._lockstep
            for step, record in zip(steps, records, strict=True):
                follower.publish(step, record)
                if self.budget:
                    self.budget.count(step, record)
        except BaseException:
            follower.needs_sync = True  # even a failed or cancelled append may have committed
            raise
        self._appends += 1
        return records

    async def _first_answer(self, token: Token, key: IdempotencyKey) -> list[Record]:
        """The records that this command already made, if any."""
        if seat_of(self.state, token) is None:
            return []
        if records := await self._store.answer(self.id, token.seat, key.id):
            await self.follower.sync()  # so that its updates go out before its reply
            require_seat(self.state, token)
            if records[0].receipt is None or records[0].receipt.digest != key.digest:
                raise ID_REUSED()
        return records


def _note_caught_up(
    backoff: AppendBackoff, budget: ByteBudget | None, step: Step, record: Record
) -> None:
    backoff.note_rival()
    if budget:
        budget.count(step, record)
