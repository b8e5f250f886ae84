"""One campaign's state in this process: loaded from the log, caught up, reloaded on a rollback."""

import logging
from collections.abc import Callable

from arkadia_client.protocol.frames import Close
from arkadia_client.protocol.proof import commitment_to
from arkadia_server.campaign.deciders import seats
from arkadia_server.campaign.decision import Decision, Step
from arkadia_server.campaign.decoding import UnknownEvent, decode_event
from arkadia_server.campaign.events import KeysRenewed
from arkadia_server.campaign.evolve import evolve
from arkadia_server.campaign.state import State
from arkadia_server.live.environment import SystemEnvironment
from arkadia_server.live.viewers import Viewers
from arkadia_server.records import Head, Record
from arkadia_server.refusals import Reason
from arkadia_server.store.interface import LogStore, StoreUnavailable
from arkadia_server.views.recording import build_records

log = logging.getLogger(__name__)

# States share all that did not change, so a checkpoint costs a few small dicts.
CHECKPOINT_EVERY = 500
CATCH_UP_PAGE = 200

UNREADABLE_LOG = Reason(
    "unavailable",
    "This campaign holds an event that this version of Arkadia does not know. Upgrade the server.",
    "Cette campagne contient un événement inconnu de cette version d’Arkadia. "
    "Mettez le serveur à jour.",
)


class LogFollower:
    """`sync` and `publish` are called under the runner's lock."""

    def __init__(
        self,
        store: LogStore,
        campaign: str,
        on_catch_up: Callable[[Step, Record], None],
        left_at: Head,
    ) -> None:
        """`left_at` is where the log ended when this process last had the campaign in memory."""
        self.state = State()
        self.head = Head()
        self.environment = SystemEnvironment(b"")
        self.viewers = Viewers()
        self.needs_sync = True  # the log may hold something that `state` lacks
        self.syncs = 0  # how many have begun
        self._store = store
        self._campaign = campaign
        self._on_catch_up = on_catch_up
        self._left_at = left_at
        self._checkpoints = [State()]
        self._keys_exposed = False
        self._unreadable = False

    @property
    def last_seen(self) -> Head:
        """The latest head known to be committed, even if the log is not loaded yet."""
        return self.head if self.head.position else self._left_at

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
            while self._keys_exposed:
                await self._renew_keys()
        except UnknownEvent:
            self._unreadable = True
            log.error("campaign %s holds an event that this version cannot read", self._campaign)
            self.viewers.dismiss_all(Close.TRY_LATER, "The server needs an upgrade.")
            raise UNREADABLE_LOG() from None
        self.needs_sync = False

    def forget(self) -> None:
        """Drop all that was read, so that the next sync loads the log as if for the first time."""
        self.viewers.dismiss_all(Close.RESTART, "The record changed.")
        self.state, self.head, self._left_at = State(), Head(), Head()
        self._checkpoints = [State()]
        self._unreadable = False

    async def state_at(self, position: int) -> State:
        index = min(position // CHECKPOINT_EVERY, len(self._checkpoints) - 1)
        return await self._replay(self._checkpoints[index], index * CHECKPOINT_EVERY, position, [])

    async def _read_log(self) -> None:
        if self.head.position:
            before = self.head
            if await self._catch_up():
                # A restore may have continued the log with another server's commitments.
                self._keys_exposed |= self.head != before and self._seed_changed()
                return
            self._note_rollback()
        elif self._left_at.position and not await self._log_holds(self._left_at):
            self._note_rollback()
        await self._load()

    async def _log_holds(self, head: Head) -> bool:
        return await self._store.head(self._campaign, head.position) == head

    async def _catch_up(self) -> bool:
        """False if the log no longer holds our head."""
        while True:
            page = await self._store.records(self._campaign, self.head.position - 1, CATCH_UP_PAGE)
            if not page or page[0].head != self.head:
                return False
            for record in page[1:]:
                event = decode_event(record.event)
                if isinstance(event.fact, KeysRenewed):
                    self.environment = await self._read_environment()
                step = Step(self.state, event, evolve(self.state, event))
                self._on_catch_up(step, record)
                self.publish(step, record)
            if len(page) < CATCH_UP_PAGE:
                return True

    def _note_rollback(self) -> None:
        log.error("the log of campaign %s was rolled back; reloading it", self._campaign)
        self.viewers.dismiss_all(Close.RESTART, "The record changed.")
        self._keys_exposed = True  # the lost rolls disclosed keys that now count as unused

    async def _load(self) -> None:
        """Replay the whole log. If this fails part-way, nothing has changed."""
        environment = await self._read_environment()
        head = await self._store.head(self._campaign) or Head()
        checkpoints = [State()]
        state = await self._replay(State(), 0, head.position, checkpoints)
        await self._store.inspect(self._campaign, head.position)
        self.state = state
        self.head, self.environment, self._checkpoints = head, environment, checkpoints
        self._left_at = Head()
        self._keys_exposed = bool(self.state.seats) and (self._keys_exposed or self._seed_changed())

    async def _read_environment(self) -> SystemEnvironment:
        return SystemEnvironment(await self._store.seed(self._campaign) or b"")

    async def _replay(
        self, state: State, after: int, until: int, checkpoints: list[State]
    ) -> State:
        position = after
        async for chunk in self._store.events(self._campaign, after, until):
            for stored in chunk:
                state = evolve(state, decode_event(stored))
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
        decision, head = Decision(self.state, None, self.environment, {}), self.head
        seats.renew_keys(decision)
        records = build_records(decision.steps, head, None)
        if await self._store.append(self._campaign, head, records):
            self._keys_exposed = False
        await self._read_log()
        if self.head == head:
            raise StoreUnavailable("the new keys could not be appended")
