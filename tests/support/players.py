"""Clients that resend and resume through any fault, and write down all that they are told."""

import asyncio
import json
import random
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import cycle

from websockets.exceptions import ConnectionClosed, WebSocketException

from tests.support.processes import PATIENCE, eventually
from tests.support.sockets import applied

NOTE = "for the GM's eyes"
RETRY_SECONDS = 0.15


@dataclass
class History:
    seat: str
    role: str
    state: dict | None = None
    entries: dict = field(default_factory=dict)  # by id
    shown: list = field(default_factory=list)  # the same entries, in the order they came
    frames: list = field(default_factory=list)  # as received
    sent: dict = field(default_factory=dict)  # how many entries each command should make
    acknowledged: dict = field(default_factory=dict)  # by command: its entry, if that came first
    problems: list = field(default_factory=list)
    closes: list = field(default_factory=list)


class Player:
    """Each of `doors` opens a socket on one node. It moves to the next at every reconnection."""

    def __init__(self, seat, role, token, doors):
        self.history = History(seat, role)
        self._token = token
        self._doors = cycle(doors)
        self._socket = None
        self._replies = asyncio.Queue()

    @property
    def online(self):
        return self._socket is not None

    async def stay_connected(self):
        while True:
            try:
                async with next(self._doors)() as socket:
                    await self._converse(socket)
            except ConnectionClosed as closed:
                self.history.closes.append(closed.rcvd and closed.rcvd.code)
            except (OSError, WebSocketException):
                pass
            finally:
                self._socket = None
            self._replies.put_nowait(None)
            await asyncio.sleep(RETRY_SECONDS)

    async def send(self, command, makes=1):
        """Send until the outcome is known, and give the entry."""
        history = self.history
        history.sent[command["id"]] = makes
        while True:
            await eventually(lambda: self.online, "a welcome")
            self._replies = replies = asyncio.Queue()
            with suppress(ConnectionClosed):
                await self._socket.send(json.dumps({"type": "command", "command": command}))
            if reply := await replies.get():
                if "error" not in reply:
                    return history.acknowledged[command["id"]]
                history.problems.append(reply["error"])
                if reply["error"]["code"] != "unavailable":
                    return None
                await asyncio.sleep(RETRY_SECONDS)

    async def _converse(self, socket):
        history = self.history
        after = history.shown[-1]["id"] if history.shown else None
        await socket.send(json.dumps({"type": "hello", "token": self._token, "after": after}))
        while True:
            history.frames.append(await socket.recv())
            match json.loads(history.frames[-1]):
                case {"type": "welcome", "state": state, "entries": entries}:
                    history.state, self._socket = state, socket
                    self._show(entries)
                case {"type": "update", "entry": entry, "changes": changes}:
                    history.state = applied(history.state, changes)
                    self._show([entry])
                case {"type": "reply", "id": command} as reply:
                    if "entry" in reply:
                        history.acknowledged[command] = history.entries.get(reply["entry"])
                    self._replies.put_nowait(reply)

    def _show(self, entries):
        self.history.shown += entries
        self.history.entries |= {entry["id"]: entry for entry in entries}


class Party:
    """A GM, players and displays. Every command carries its id as a label, so it can be counted."""

    def __init__(self, seats, doors, seed=0):
        """`seats` are (id, role, token). Each starts on a different node."""
        self.players = [
            Player(*seat, doors[index % len(doors) :] + doors[: index % len(doors)])
            for index, seat in enumerate(seats)
        ]
        self.histories = [player.history for player in self.players]
        self._senders = [player for player in self.players if player.history.role != "display"]
        self._random = random.Random(seed)
        self._resting = False

    @asynccontextmanager
    async def connected(self):
        tasks = [asyncio.create_task(player.stay_connected()) for player in self.players]
        try:
            await eventually(lambda: all(player.online for player in self.players), "the welcomes")
            yield self
        finally:
            await _end(tasks)

    @asynccontextmanager
    async def playing(self, pause=0.03):
        """Everyone rolls without cease, and has had every answer when the block ends."""
        self._resting = False
        playing = asyncio.create_task(self.play(10**9, pause))
        try:
            await self.play_on()
            yield self
            await self.play_on()
            self._resting = True
            await asyncio.wait_for(playing, PATIENCE)
        finally:
            await _end([playing])

    async def play(self, commands, pause=0):
        seeds = [self._random.random() for _ in self._senders]
        await asyncio.gather(
            *(
                self._play(player, random.Random(seed), commands, pause)
                for player, seed in zip(self._senders, seeds, strict=True)
            )
        )

    async def play_on(self, commands=3):
        """Wait until everyone has had this many more commands accepted."""
        goals = [(p.history, len(p.history.acknowledged) + commands) for p in self._senders]
        await eventually(lambda: all(len(h.acknowledged) >= n for h, n in goals), "play to go on")

    def told(self, code):
        return [p for history in self.histories for p in history.problems if p["code"] == code]

    async def _play(self, player, chance, commands, pause):
        roll = None
        for _ in range(commands):
            if self._resting:
                return
            command, makes = _command(chance, player.history.role, roll)
            entry = await player.send(command, makes)
            roll = entry["id"] if entry and entry["type"] == "roll.made" else None
            await asyncio.sleep(pause * chance.random())


def _command(chance, role, last_roll):
    id = f"command-{chance.randbytes(8).hex()}"
    roll = {"id": id, "type": "roll.damage", "die": 20, "label": id}
    if role != "gm":
        return roll | {"visibility": chance.choice(["public", "private", "blind"])}, 1
    if last_roll and chance.random() < 0.4:
        return {"id": id, "type": "roll.void", "roll": last_roll, "note": id}, 1
    if chance.random() < 0.25:
        track = {"type": "track.add", "name": id, "die": 6}
        commands = [track, track | {"visibility": "secret"}]
        return {"id": id, "type": "batch", "commands": commands}, 2
    return roll | {"visibility": chance.choice(["public", "secret"]), "note": NOTE}, 1


async def _end(tasks):
    for task in tasks:
        task.cancel()
    for outcome in await asyncio.gather(*tasks, return_exceptions=True):
        if isinstance(outcome, Exception):
            raise outcome
