"""Whole nodes in one thread, on a made-up clock and a log in memory that fails on demand."""

import asyncio
import random
import selectors
import time
from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from unittest.mock import patch

from websockets import frames
from websockets.exceptions import ConnectionClosed

from arkadia_server.api.live import LiveRoute
from arkadia_server.api.service import Service
from arkadia_server.api.transport import EXTENSION
from arkadia_server.config import Config
from arkadia_server.live.campaign_registry import CampaignRegistry
from arkadia_server.records import GM
from arkadia_server.store.index.loading import LoadedIndexes
from arkadia_server.store.interface import StoredEntry, StoreUnavailable
from arkadia_server.views.state import state_view
from tests.support.checker import breaches
from tests.support.players import Party

FAULTS = ("fail before", "fail after", "land late", "cancel before", "cancel after")
POLL_SECONDS = 5


def simulate(work):
    """Run a coroutine on a clock that jumps whenever everything waits."""
    now = 0.0

    class Jumping(selectors.SelectSelector):
        def select(self, timeout):
            nonlocal now
            assert timeout is not None, "deadlock"
            assert now < 3600, "no end in sight"
            now += timeout
            return []

    runner = asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(Jumping()))
    with patch.object(time, "monotonic", lambda: now), runner:
        return runner.run(work)


class Memory:
    """One campaign's database. Its methods are the store's, less the waiting."""

    def __init__(self):
        self.log, self.tokens, self.presence = [], {}, defaultdict(dict)

    def create(self, campaign, seed, records, tokens):
        self._seed = seed
        self._write(records, tokens)

    def append(self, campaign, previous, records, tokens=(), join=None):
        receipt = records[0].receipt
        if self.log[-1].head != previous or (receipt and self.answer(campaign, *receipt[:2])):
            return False
        self._write(records, tokens)
        return True

    def seed(self, campaign):
        return self._seed

    def head(self, campaign, at=None):
        at = at or len(self.log)
        return self.log[at - 1].head if at <= len(self.log) else None

    def heads(self, campaigns):
        return {campaign: self.head(campaign) for campaign in campaigns}

    def records(self, campaign, after, limit):
        return self.log[after : after + limit]

    def answer(self, campaign, seat, command):
        for index, record in enumerate(self.log):
            if record.receipt and record.receipt[:2] == (seat, command):
                return self.log[index : index + record.receipt.size]
        return []

    def about(self, campaign, subject, after=0):
        return [record for record in self.log[after:] if subject in (record.id, *record.subjects)]

    def locate(self, campaign, viewpoint, entry):
        return next(
            (r.position for r in self.log if r.id == entry and r.entry_for(viewpoint)), None
        )

    def entries(self, campaign, viewpoint, after, until, limit, *, latest):
        seen = [StoredEntry(r.position, r.entry_for(viewpoint)) for r in self.log[after:until]]
        seen = [stored for stored in seen if stored.entry]
        return seen[-limit:] if latest else seen[:limit]

    def token(self, campaign, token_hash):
        return self.tokens.get(token_hash)

    def announce(self, node, campaign, seats):
        self.presence[campaign][node] = set(seats)

    def _write(self, records, tokens):
        self.log += records
        self.tokens |= {token.hash: token for token in tokens}


class Line:
    """A node's store: every call takes time, and meets whatever fault the world has for it."""

    indexes = LoadedIndexes(None, None, None)  # nothing here asks for one, so it stays empty

    def __init__(self, world, shared):
        self.shared = shared
        self.calls = []
        self.delay = 0.001  # at most, each way
        self._world = world

    def __getattr__(self, name):
        return partial(self._call, name)

    def announce(self, *arguments):
        return self._call("announce", self, *arguments)

    def on_damage(self, listener):
        """Nothing is ever damaged here."""

    async def require_sound(self, campaign):
        pass

    def index_soon(self, campaign, length):
        pass

    async def inspect(self, campaign, length):
        pass

    async def wait_for_standby(self):
        """It has none."""

    def watch(self, wake):
        self.wake = wake
        if self.shared:
            self._poll()

    async def events(self, campaign, after, until):
        yield [record.event for record in await self.records(campaign, after, until - after)]

    def _poll(self):
        self.wake("log", None)
        asyncio.get_running_loop().call_later(POLL_SECONDS, self._poll)

    async def _call(self, name, *arguments, **options):
        world = self._world
        effect = partial(getattr(world.memory, name), *arguments, **options)
        self.calls.append(name)
        fault = world.next_fault()
        await self._travel(fault, "before")
        if fault == "land late":
            delay = world.random.choice([0.001, 0.1, 1])
            asyncio.get_running_loop().call_later(delay, effect if name == "append" else bool)
            raise StoreUnavailable
        result = effect()
        await self._travel(fault, "after")
        if name == "append" and result:
            world.notify(self, arguments[0])
        return result

    async def _travel(self, fault, moment):
        if fault == f"cancel {moment}":
            asyncio.current_task().cancel()
        await asyncio.sleep(self.delay * self._world.random.uniform(0.5, 1))
        if fault == f"fail {moment}":
            raise StoreUnavailable


class Pipe:
    """Both ends of a websocket."""

    def __init__(self):
        self.inbound, self._outbound = asyncio.Queue(), asyncio.Queue()
        self.inbound.put_nowait({"type": "websocket.connect"})
        self._open = True

    def make_room(self, size):
        """It has no outbox to overflow."""

    def push(self, frame):
        if self._open:
            self._outbound.put_nowait(frame[{126: 4, 127: 10}.get(frame[1], 2) :].decode())

    def dismiss(self, code, reason):
        self._open = False
        self._outbound.put_nowait(frames.Close(code, reason))
        self.inbound.put_nowait({"type": "websocket.disconnect"})

    async def send(self, text):
        self.inbound.put_nowait({"type": "websocket.receive", "text": text})

    async def recv(self):
        if isinstance(frame := await self._outbound.get(), frames.Close):
            raise ConnectionClosed(frame, None)
        return frame


class World:
    """`fault(n)` names the fault, if any, of the n-th call to the store once play has begun."""

    config = None

    def __init__(self, seed=0, *, nodes=2, memory=None, idle_seconds=600):
        World.config = World.config or Config(rate_limit=0)
        self.random = random.Random(seed)
        self.memory = memory or Memory()
        self.lines = [Line(self, shared=nodes > 1) for _ in range(nodes)]
        self.registries = [CampaignRegistry(line, idle_seconds) for line in self.lines]
        self.fault, self.calls = lambda n: None, 0
        self._seed = seed

    def next_fault(self):
        self.calls += 1
        return self.fault(self.calls)

    def notify(self, writer, campaign):
        for line in self.lines:
            if line is not writer and self.random.random() < 0.9:
                asyncio.get_running_loop().call_later(0.001, line.wake, "log", campaign)

    @asynccontextmanager
    async def running(self, roles=("player", "player", "display")):
        async with AsyncExitStack() as stack:
            for registry in self.registries:
                await stack.enter_async_context(registry.running())
            self.campaign, gm = await self.registries[0].create_campaign("Les Cendres")
            access = await self.registries[0].enter(self.campaign, gm.token)
            self.seats = [gm, *[await access.add_seat(role, role) for role in roles]]
            del access
            routes = [LiveRoute(Service(self.config, each, "key")) for each in self.registries]
            seats = [(seat.id, seat.role, token) for seat, token in self.seats]
            self.calls = 0
            yield Party(seats, [partial(self._door, route) for route in routes], self._seed)

    async def breaches(self, party):
        """Once the faults have stopped, and the slowest poll has had its turn."""
        self.fault = lambda n: None
        await asyncio.sleep(2 * POLL_SECONDS)
        states = []
        for registry in self.registries:
            access = await registry.enter(self.campaign, self.seats[0].token)
            states.append(state_view(access.runner.state, GM))
        return breaches(party.histories, self.memory.log, states)

    @asynccontextmanager
    async def _door(self, route):
        pipe = Pipe()
        scope = {"extensions": {EXTENSION: pipe}, "path_params": {"campaign": self.campaign}}
        serving = asyncio.create_task(route(scope, pipe.inbound.get, lambda _: asyncio.sleep(0)))
        serving.add_done_callback(lambda _: pipe.dismiss(1006, ""))
        try:
            yield pipe
        finally:
            pipe.dismiss(1000, "")
            await asyncio.wait([serving])
            assert serving.cancelled() or not serving.result()
