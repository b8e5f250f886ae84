"""A running campaign. It takes one command at a time, and shows nothing before the commit."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from arkadia_client.protocol.frames import Close
from arkadia_client.protocol.proof import commitment_to
from arkadia_server.campaign.deciders import seats
from arkadia_server.campaign.decision import Decision, NotLoaded, Step
from arkadia_server.campaign.events import Event, UnknownEvent, decode_event
from arkadia_server.campaign.state import Seat, State
from arkadia_server.live.replica import Replica, RolledBack
from arkadia_server.live.throttle import Bucket, Reads
from arkadia_server.live.turns import Turns
from arkadia_server.live.viewers import Viewers, holder
from arkadia_server.records import Head, Receipt, Record
from arkadia_server.refusals import Reason, Refusal
from arkadia_server.store.interface import LogStore, StoreUnavailable, Token
from arkadia_server.views.recording import build_records

log = logging.getLogger(__name__)

RACE_SECONDS = 4  # how long a command keeps trying against other nodes' appends

BAD_TOKEN = Reason(
    "unauthenticated",
    "This link does not open a seat in this campaign. It may have been replaced or revoked.",
    "Ce lien n’ouvre aucune place dans cette campagne. Il a pu être remplacé ou révoqué.",
)
ID_REUSED = Reason(
    "conflict",
    "id: this seat already sent a different command with this id.",
    "Cette place a déjà envoyé une autre commande avec le même identifiant.",
)
UNREADABLE_LOG = Reason(
    "unavailable",
    "This campaign holds an event that this version of Arkadia does not know. Upgrade the server.",
    "Cette campagne contient un événement inconnu de cette version d’Arkadia. "
    "Mettez le serveur à jour.",
)

# A plan emits events into a decision, and may be run several times. It returns any tokens that
# must be stored with them.
Plan = Callable[[Decision], Sequence[Token] | None]


class Sent(NamedTuple):
    """What makes a command safe to send twice."""

    id: str
    digest: str


class Table:
    def __init__(self, store: LogStore, campaign: str, left_at: Head | None = None) -> None:
        """`left_at` is where the log ended when this process last had it in memory."""
        self.id = campaign
        self.replica = Replica(store, campaign)
        self.viewers = Viewers()
        self.tokens: dict[str, Token] = {}  # by hash, so that a command needs no read
        self.allowances: dict[str, Bucket] = {}  # by seat
        self.reads: dict[Token, Reads] = {}
        self.in_doubt = True  # the log may hold something that the replica lacks
        self._store = store
        self._left_at = left_at
        self._lock = asyncio.Lock()
        self._turns = Turns()
        self._failures = 0
        self._syncs = 0
        self._commands = 0
        self._keys_exposed = False
        self._unreadable = False

    @property
    def state(self) -> State:
        return self.replica.state

    @property
    def head(self) -> Head:
        return self.replica.head

    @property
    def furthest(self) -> Head | None:
        """The latest head known to have been committed."""
        return self._left_at or (self.head if self.head.position else None)

    def seat_of(self, token: Token) -> Seat:
        seat = holder(self.state, token)
        if seat is None:
            raise BAD_TOKEN()
        return seat

    async def refresh(self) -> None:
        """Be level with the log as it was when this was called."""
        if not (self.in_doubt or self._store.shared):
            return
        syncs, failures = self._syncs, self._failures
        async with self._lock:
            self._fail_with_the_queue(failures)
            if self.in_doubt or (self._store.shared and self._syncs == syncs):
                await self._sync()

    async def compare(self, head: Head, held: Head) -> None:
        """Catch up if the log was seen to end at a head that this table does not have.

        `held` was this table's own before that look. If it has moved on, it is rightly ahead.
        """
        async with self._lock:
            if head.position > self.head.position or head != self.head == held:
                self.in_doubt = True
        if self.in_doubt:
            await self.refresh()

    async def clear_doubt(self) -> None:
        """A commit under way is a doubt too, but one that needs no read."""
        await self.settle()
        if self.in_doubt:
            await self.refresh()

    async def execute(
        self, token: Token | None, plan: Plan, sent: Sent | None = None
    ) -> list[Record]:
        """Decide, commit and show; a repeat gets its first records. No token is the host."""
        failures, commands = self._failures, self._commands
        async with self._lock:
            self._fail_with_the_queue(failures)
            queued = self._commands != commands  # behind another command, not just behind a read
            if self._store.shared and (gap := self._turns.gap(queued)):
                await asyncio.sleep(gap)
                self.in_doubt = True
            try:
                return await self._execute(token, plan, sent)
            except StoreUnavailable:
                self._failures += 1
                raise
            finally:
                self._commands += 1

    async def settle(self) -> None:
        """Wait for the commands already queued."""
        async with self._lock:
            pass

    async def _execute(self, token: Token | None, plan: Plan, sent: Sent | None) -> list[Record]:
        level = self.in_doubt or not self._store.shared
        if self.in_doubt:
            await self._sync()
        deadline = time.monotonic() + RACE_SECONDS
        while time.monotonic() < deadline:
            decided_at = self.head
            try:
                decision, tokens = await self._decide(token, plan)
            except Refusal:
                if not level:
                    level = True
                    await self._sync()
                    if self.head != decided_at:
                        continue
                if first := await self._first_answer(token, sent):
                    return first
                raise
            if records := await self._commit(decision, tokens, sent):
                return records
            # Another node got there first, or this command is a repeat.
            first = await self._first_answer(token, sent)
            if first:
                return first
            level = True
            await self._sync()
        raise StoreUnavailable("other nodes kept appending first")

    async def _decide(self, token: Token | None, plan: Plan) -> tuple[Decision, Sequence[Token]]:
        sender = self.seat_of(token) if token else None
        past: dict[str, list[Event]] = {}
        positions: dict[str | None, int] = {None: 0}
        while True:
            decision = Decision(self.state, sender, self.replica.environment, past)
            try:
                return decision, plan(decision) or ()
            except NotLoaded as needed:
                found = await self._store.about(self.id, needed.subject, positions[needed.since])
                found = [record for record in found if record.position <= self.head.position]
                past[needed.subject] = [decode_event(record.event) for record in found]
                positions |= {record.id: record.position for record in found}

    async def _commit(
        self, decision: Decision, tokens: Sequence[Token], sent: Sent | None
    ) -> list[Record] | None:
        steps, sender = decision.steps, decision.sender
        receipt = Receipt(sender.id, *sent, size=len(steps)) if sender and sent else None
        records = build_records(steps, self.head, receipt)
        # Set first: if the append fails or is cancelled, nobody knows whether it happened.
        self.in_doubt = True
        if not await self._store.append(self.id, self.head, records, tokens):
            return None
        for step, record in zip(steps, records, strict=True):
            self.replica.advance(step, record)
            self.viewers.publish(step, record)
        self.in_doubt = False
        return records

    async def _first_answer(self, token: Token | None, sent: Sent | None) -> list[Record] | None:
        if token is None or sent is None or holder(self.state, token) is None:
            return None
        records = await self._store.answer(self.id, token.seat, sent.id)
        if not records:
            return None
        await self._sync()  # its updates go out before its reply
        self.seat_of(token)
        if records[0].receipt is None or records[0].receipt.digest != sent.digest:
            raise ID_REUSED()
        return records

    async def _sync(self) -> None:
        if self._unreadable:
            raise UNREADABLE_LOG()
        self._syncs += 1
        self.in_doubt = True
        try:
            await self._read_log()
            while self._keys_exposed:
                await self._renew_keys()
        except UnknownEvent:
            self._unreadable = True
            log.error("campaign %s holds an event that this version cannot read", self.id)
            self.viewers.dismiss_all(Close.TRY_LATER, "The server needs an upgrade.")
            raise UNREADABLE_LOG() from None
        except StoreUnavailable:
            self._failures += 1
            raise
        self.in_doubt = False

    async def _read_log(self) -> None:
        try:
            if self.head.position:
                return await self.replica.catch_up(self._publish_found)
            if self._left_at and not await self.replica.holds(self._left_at):
                raise RolledBack
        except RolledBack:
            log.error("the log of campaign %s was rolled back; reloading it", self.id)
            self.viewers.dismiss_all(Close.RESTART, "The record changed.")
            # Keys that are unused again were disclosed by the events that were lost.
            self._keys_exposed = True
        await self.replica.load()
        self._left_at = None
        self._keys_exposed = bool(self.state.seats) and (self._keys_exposed or self._keys_lost())
        return None

    def _keys_lost(self) -> bool:
        """After a restore the seed is new, so no key fits its commitment."""
        dice_key = self.replica.environment.dice_key
        return any(
            commitment_to(dice_key(id, key.announced_by)) != key.commitment
            for id, key in self.state.keys.items()
            if not self.state.seats[id].revoked
        )

    async def _renew_keys(self) -> None:
        decision, _ = await self._decide(None, seats.renew_keys)
        if await self._commit(decision, (), None):
            self._keys_exposed = False
        else:
            await self._read_log()

    def _publish_found(self, step: Step, record: Record) -> None:
        self._turns.note_rival()
        self.viewers.publish(step, record)

    def _fail_with_the_queue(self, failures: int) -> None:
        """Those who waited behind a failure fail with it, rather than each time out in turn."""
        if self._failures != failures:
            raise StoreUnavailable("the database failed while this waited")
