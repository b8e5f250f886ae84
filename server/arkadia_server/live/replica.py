"""One campaign's state in this process, rebuilt from the log and kept level with it."""

from collections.abc import Callable

from arkadia_server.campaign.decision import Step
from arkadia_server.campaign.events import KeysRenewed, decode_event
from arkadia_server.campaign.evolve import evolve
from arkadia_server.campaign.state import State
from arkadia_server.live.environment import SystemEnvironment
from arkadia_server.records import Head, Record
from arkadia_server.store.interface import LogStore, StoreUnavailable

# States share all that did not change, so a checkpoint costs a few small dicts.
CHECKPOINT_EVERY = 500
CATCH_UP_PAGE = 200


class RolledBack(Exception):
    """The log no longer holds the event that this process had as its last."""


class Replica:
    def __init__(self, store: LogStore, campaign: str) -> None:
        self._store = store
        self._campaign = campaign
        self._checkpoints = [State()]
        self.state = State()
        self.head = Head()
        self.environment = SystemEnvironment(b"")

    async def load(self) -> None:
        """Replay the whole log. If this fails part-way, nothing has changed."""
        seed = await self._store.seed(self._campaign)
        head = await self._store.head(self._campaign) or Head()
        checkpoints = [State()]
        state = await self._replay(State(), 0, head.position, checkpoints)
        self._checkpoints, self.state, self.head = checkpoints, state, head
        self.environment = SystemEnvironment(seed or b"")

    async def holds(self, head: Head) -> bool:
        return await self._store.head(self._campaign, head.position) == head

    async def catch_up(self, publish: Callable[[Step, Record], None]) -> None:
        """Take in what other processes, or a write of unknown outcome, have added."""
        while True:
            known = self.head
            page = await self._store.records(self._campaign, known.position - 1, CATCH_UP_PAGE)
            if not page or page[0].head != known:
                raise RolledBack
            for record in page[1:]:
                event = decode_event(record.event)
                if isinstance(event.fact, KeysRenewed):
                    self.environment = SystemEnvironment(
                        await self._store.seed(self._campaign) or b""
                    )
                step = Step(self.state, event, evolve(self.state, event))
                self.advance(step, record)
                publish(step, record)
            if len(page) < CATCH_UP_PAGE:
                return

    def advance(self, step: Step, record: Record) -> None:
        self.state, self.head = step.after, record.head
        if record.position % CHECKPOINT_EVERY == 0:
            self._checkpoints.append(step.after)

    async def state_at(self, position: int) -> State:
        index = min(position // CHECKPOINT_EVERY, len(self._checkpoints) - 1)
        return await self._replay(self._checkpoints[index], index * CHECKPOINT_EVERY, position, [])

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
