"""A live connection to a campaign: its state, its updates, and sending commands."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from typing import Literal, Self

from arkadia_client.connection import Connection, Listener
from arkadia_client.errors import Closed
from arkadia_client.follower import Follower
from arkadia_client.head_words import head_words
from arkadia_client.protocol.answers import Lobby
from arkadia_client.protocol.commands import Command
from arkadia_client.protocol.entries import Entry
from arkadia_client.protocol.frames import Hello, ServerFrame
from arkadia_client.protocol.state import SeatView, StateView
from arkadia_client.seat import Seat
from arkadia_client.sender import Sender
from arkadia_client.updates import Update
from arkadia_client.witness import UNSENT, Alarm, Mark, Witness

HEARTBEAT = 10.0

logger = logging.getLogger("arkadia_client")


def _log_alarm(alarm: Alarm) -> None:
    logger.warning("%s (entry %s)", alarm.message.en, alarm.entry)


def _log_unsent(roll: str) -> None:
    logger.info("%s (entry %s)", UNSENT.en, roll)


class Table:
    """`async with Table(link) as table`. It stays connected until closed or told to stop."""

    def __init__(
        self,
        link: str,
        *,
        mark: Mark | None = None,
        lobby: bool = False,
        as_seat: Literal["table"] | None = None,
        heartbeat: float = HEARTBEAT,
        on_alarm: Callable[[Alarm], None] = _log_alarm,
        on_unsent: Callable[[str], None] = _log_unsent,
        on_online: Callable[[bool], None] | None = None,
    ) -> None:
        self.http = Seat(link, as_seat=as_seat)
        self.online = False
        self.lobby: Lobby | None = None  # kept up to date for a GM who asks for it
        self._wants_lobby = lobby
        self._as_seat = as_seat
        self._on_online = on_online
        self._witness = Witness(mark, on_alarm, None if as_seat else on_unsent)
        self._follower = Follower(self.http, self._witness, as_seat)
        self._connection = Connection(
            self.http.link, heartbeat, Listener(self._hello, self._on_frame, self._set_online)
        )
        self._sender = Sender(self.http, self._connection, self._follower, self._witness)
        self._progress = asyncio.Event()
        self._running: asyncio.Task[None] | None = None
        self._end: Exception | None = None

    async def __aenter__(self) -> Self:
        self._running = asyncio.create_task(self._run())
        try:
            await self._until(lambda: self.online)
        except BaseException:
            await self.close()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        if self._running:
            self._running.cancel()
            await asyncio.wait([self._running])
        self._finish(None)
        await self.http.close()

    @property
    def state(self) -> StateView:
        return self._follower.state

    @property
    def seat(self) -> SeatView:
        return self._follower.seat

    @property
    def recent(self) -> list[Entry]:
        """The latest entries, oldest first."""
        return list(self._follower.recent.values())

    @property
    def mark(self) -> Mark | None:
        """Keep it, and pass it to the next `Table`, to be told if the past has changed."""
        return self._witness.mark

    @property
    def words(self) -> str | None:
        """The public head as the TV and the phones show it."""
        return head_words(self.mark.head) if self.mark else None

    @property
    def alarms(self) -> list[Alarm]:
        return self._witness.alarms

    @property
    def unsent(self) -> list[str]:
        """The rolls that this seat has made since the table opened, and that it did not send."""
        return self._witness.unsent

    def updates(self, after: str | None = None) -> AsyncIterator[Update]:
        """Every entry from this call on, or since the entry `after`. Ends when the table closes."""
        reader = self._follower.updates(after)
        if self._end:
            reader.finish(self._end)
        return reader

    async def until(self, condition: Callable[[StateView], object]) -> StateView:
        """Wait for the state to meet a condition."""
        await self._until(lambda: condition(self.state))
        return self.state

    async def send(self, command: Command) -> Update:
        """Do a command once, through any outage, and return the first entry that it made."""
        if self._running is None:
            raise Closed("Open the table first: async with Table(link) as table.")
        if self._as_seat:
            raise ValueError('A Table opened with as_seat="table" sends no commands.')
        return self._follower.update(await self._sender.send(command))

    async def _run(self) -> None:
        try:
            await self._connection.run()
        except Exception as error:
            self._finish(error)

    def _finish(self, error: Exception | None) -> None:
        if self._end:
            return
        self._end = error or Closed("The table is closed.")
        self.online = False
        self._connection.finish(self._end)
        self._follower.finish(error)
        self._progress.set()

    async def _until(self, condition: Callable[[], object]) -> None:
        while not condition():
            if self._end:
                raise self._end
            self._progress.clear()
            await self._progress.wait()

    def _hello(self) -> Hello:
        return {
            "type": "hello",
            "token": self.http.link.token,
            "after": self._follower.last,
            "lobby": self._wants_lobby,
            "as": self._as_seat,
            "known": self._follower.known_heads(),
        }

    def _set_online(self, online: bool) -> None:
        self.online = online
        self._progress.set()
        if self._on_online:
            self._on_online(online)

    async def _on_frame(self, frame: ServerFrame) -> None:
        if frame["type"] == "lobby":
            self.lobby = {"present": frame["present"], "joins": frame["joins"]}
        await self._follower.take(frame)
        self._progress.set()
