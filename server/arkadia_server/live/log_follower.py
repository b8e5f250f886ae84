"""One campaign's state in this process: loaded from the log, caught up, reloaded on a rollback."""

import logging
from collections.abc import Callable, Sequence

from arkadia_client.protocol.frames import Close
from arkadia_client.protocol.proof import commitment_to
from arkadia_server.campaign.deciders import seats
from arkadia_server.campaign.decision import Decision, Step
from arkadia_server.campaign.decoding import UnknownEvent, decode_event
from arkadia_server.campaign.events import KeysRenewed
from arkadia_server.campaign.evolve import evolve
from arkadia_server.campaign.state import State
from arkadia_server.live.environment import SystemEnvironment
from arkadia_server.live.key_exposure import KeyExposure, LogDates
from arkadia_server.live.mark_file import EVER, Mark
from arkadia_server.live.viewers import Viewers
from arkadia_server.live.witnesses import Witnesses
from arkadia_server.records import Head, Record
from arkadia_server.refusals import Reason
from arkadia_server.store.interface import LogStore, StoreUnavailable
from arkadia_server.views.recording import build_records

log = logging.getLogger(__name__)

# States share all that did not change, so a checkpoint costs a few small dicts.
CHECKPOINT_EVERY = 500
CATCH_UP_PAGE = 200

WENT_BACK = (
    "campaign %s went back in time: its data was rolled back to an older copy, which lacks entries"
    " that were played. Its dice keys are renewed. If a backup holds those entries, the host's"
    " page offers to bring them back."
)
UNREADABLE_LOG = Reason(
    "unavailable",
    "This campaign holds an event that this version of Arkadia does not know. Upgrade the server.",
    "Cette campagne contient un événement inconnu de cette version d’Arkadia. "
    "Mettez le serveur à jour.",
)


class LogFollower:
    """`sync`, `mark` and `publish` are called under the runner's lock."""

    def __init__(
        self,
        store: LogStore,
        campaign: str,
        on_catch_up: Callable[[Step, Record], None],
        left_at: Head,
        witnesses: Witnesses | None = None,
    ) -> None:
        """`left_at` is where the log ended when this process last had the campaign in memory."""
        self.state = State()
        self.head = Head()
        self.environment = SystemEnvironment(b"")
        self.viewers = Viewers()
        self.keys = KeyExposure(campaign)
        self.needs_sync = True  # the log may hold something that `state` lacks
        self.syncs = 0  # how many have begun
        self._store = store
        self._campaign = campaign
        self._on_catch_up = on_catch_up
        self._left_at = left_at
        self._checkpoints = [State()]
        self._witnesses = witnesses
        self._lost_mark: Mark | None = None  # the last that the log was found not to hold
        self._has_other_seed = False
        self._unreadable = False

    @property
    def last_seen(self) -> Head:
        """The latest head known to be committed, even if the log is not loaded yet."""
        return self.head if self.head.position else self._left_at

    def is_behind_mark(self) -> bool:
        """Whether a process that shares our state folder has seen what we have not."""
        mark = self._read_mark(self.environment) if self._store.shared else None
        head = mark.head if mark else self.head
        return head != self.head and head.position >= self.head.position

    def mark(self, steps: Sequence[Step], head: Head) -> None:
        """Note committed events outside the log. It comes before `publish`."""
        for step in steps:
            self.keys.dates.note(step.event)
        self._advance_mark(head)

    def publish(self, step: Step, record: Record) -> None:
        """Take in a committed event, and send it to the viewers."""
        self.state, self.head = step.after, record.head
        if record.position % CHECKPOINT_EVERY == 0:
            self._checkpoints.append(step.after)
        self.viewers.publish(step, record)

    async def sync(self) -> None:
        """Take in what other nodes, or an append of unknown outcome, have added."""
        if self._unreadable:
            raise UNREADABLE_LOG()
        self.syncs += 1
        self.needs_sync = True
        try:
            await self._read_log()
            while self.state.seats and (self._has_other_seed or self.keys.is_exposed):
                await self._renew_keys()
        except UnknownEvent:
            self._unreadable = True
            log.error("campaign %s holds an event that this version cannot read", self._campaign)
            self.viewers.dismiss_all(Close.TRY_LATER, "The server needs an upgrade.")
            raise UNREADABLE_LOG() from None
        self.keys.clear()
        self.needs_sync = False

    def forget(self) -> None:
        """Drop all that was read, so that the next sync loads the log as if for the first time."""
        self.viewers.dismiss_all(Close.RESTART, "The record changed.")
        self.state, self.head, self._left_at = State(), Head(), Head()
        self._checkpoints = [State()]
        self._unreadable = False

    async def state_at(self, position: int) -> State:
        index = min(position // CHECKPOINT_EVERY, len(self._checkpoints) - 1)
        start = index * CHECKPOINT_EVERY
        return await self._replay(self._checkpoints[index], start, position, [], LogDates())

    async def _read_log(self) -> None:
        if self.head.position:
            before = self.head
            try:
                if await self._catch_up(self._read_mark(self.environment)):
                    return
            finally:
                # A restore may have continued the log with another server's commitments.
                if self.head != before:
                    self._has_other_seed = self._seed_changed()
            self._note_rollback(self.keys.dates.latest)
        elif self._left_at.position and not await self._log_holds(self._left_at):
            self._note_rollback(EVER)
        await self._load()

    async def _log_holds(self, head: Head) -> bool:
        return await self._store.head(self._campaign, head.position) == head

    async def _catch_up(self, mark: Mark | None) -> bool:
        """False if the log no longer holds our head, or the mark."""
        while True:
            page = await self._store.records(self._campaign, self.head.position - 1, CATCH_UP_PAGE)
            if not page or page[0].head != self.head:
                return False
            if mark and not await self._holds_mark(mark, page):
                return False
            mark = None
            if page[1:]:
                await self._store.wait_for_standby()
            for record in page[1:]:
                event = decode_event(record.event)
                if isinstance(event.fact, KeysRenewed):
                    self.environment = await self._read_environment()
                step = Step(self.state, event, evolve(self.state, event))
                self._on_catch_up(step, record)
                self.mark([step], record.head)
                self.publish(step, record)
            if len(page) < CATCH_UP_PAGE:
                return True

    async def _holds_mark(self, mark: Mark, page: Sequence[Record]) -> bool:
        return any(each.head == mark.head for each in page) or await self._log_holds(mark.head)

    def _read_mark(self, environment: SystemEnvironment) -> Mark | None:
        """Read it before the log, which must then hold it."""
        mark = self._witnesses.marks.read(environment.mark_name) if self._witnesses else None
        return None if mark == self._lost_mark else mark

    def _advance_mark(self, head: Head) -> None:
        """Not while the keys are exposed: after a crash, the old mark must still say so."""
        if self._witnesses and head.position and not self.keys.is_exposed:
            mark = Mark(head, self.keys.dates.latest)
            self._witnesses.marks.advance(self.environment.mark_name, mark, self._lost_mark)

    def _note_rollback(self, lost_until: str) -> None:
        log.error(WENT_BACK, self._campaign)
        self.viewers.dismiss_all(Close.RESTART, "The record changed.")
        self.keys.note_loss(lost_until)  # the lost rolls disclosed keys that now count as unused

    async def _load(self) -> None:
        """Replay the whole log. If this fails part-way, nothing has changed."""
        environment = await self._read_environment()
        mark = self._read_mark(environment)
        if self._witnesses:
            await self._witnesses.locate()
        head = await self._store.head(self._campaign) or Head()
        await self._store.wait_for_standby()
        checkpoints, dates = [State()], LogDates()
        state = await self._replay(State(), 0, head.position, checkpoints, dates)
        await self._store.inspect(self._campaign, head.position)
        self._store.index_soon(self._campaign, head.position)
        if mark and mark.head != head and not await self._log_holds(mark.head):
            self._lost_mark = mark
            if not self.keys.is_exposed:
                log.error(WENT_BACK, self._campaign)
            self.keys.note_loss(mark.at)
        self.state, self.keys.dates = state, dates
        self.head, self.environment, self._checkpoints = head, environment, checkpoints
        self._left_at = Head()
        self._has_other_seed = self._seed_changed()
        if head.position and self._witnesses and (move := self._witnesses.unvouched_move):
            self.keys.note_move(move)
        self._advance_mark(head)

    async def _read_environment(self) -> SystemEnvironment:
        return SystemEnvironment(await self._store.seed(self._campaign) or b"")

    async def _replay(
        self, state: State, after: int, until: int, checkpoints: list[State], dates: LogDates
    ) -> State:
        position = after
        async for chunk in self._store.events(self._campaign, after, until):
            for stored in chunk:
                event = decode_event(stored)
                state = evolve(state, event)
                dates.note(event)
                position += 1
                if position % CHECKPOINT_EVERY == 0:
                    checkpoints.append(state)
        if position != until:
            raise StoreUnavailable("the log changed while it was being read")
        return state

    def _seed_changed(self) -> bool:
        """A restore draws a new seed, so no key fits its commitment."""
        return any(
            commitment_to(self.environment.dice_key(id, key.announced_by)) != key.commitment
            for id, key in self.state.keys.items()
            if not self.state.seats[id].revoked
        )

    async def _renew_keys(self) -> None:
        decision, head = Decision(self.state, self.keys.claimant, self.environment, {}), self.head
        seats.renew_keys(decision)
        records = build_records(decision.steps, head, None)
        if await self._store.append(self._campaign, head, records):
            self.keys.clear()
        await self._read_log()
        if self.head == head:
            raise StoreUnavailable("the new keys could not be appended")
