"""A websocket that reconnects by itself, and resends the commands that are still unanswered."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NoReturn

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from arkadia_client.errors import Closed, Damaged, Refused, Revoked, Unauthenticated, Unreachable
from arkadia_client.links import Link
from arkadia_client.protocol.frames import Close, Hello, Reply, ServerFrame
from arkadia_client.protocol.problems import CAMPAIGN_DAMAGED
from arkadia_client.proxies import proxy_for
from arkadia_client.retries import delays

logger = logging.getLogger("arkadia_client")

STOP_CODES = range(4500, 5000)
WELCOME_SECONDS = 60  # a long campaign may have to be loaded first


@dataclass(frozen=True, slots=True)
class Listener:
    hello: Callable[[], Hello]
    frame: Callable[[ServerFrame], Awaitable[None]]
    online: Callable[[bool], None]


@dataclass(slots=True)
class _Unanswered:
    frame: str
    reply: asyncio.Future[Reply]
    sends: int = 0

    async def send(self, socket: ClientConnection) -> None:
        self.sends += 1
        await socket.send(self.frame)

    def is_settled_by(self, reply: Reply) -> bool:
        """`rate_limited` refuses only this attempt: an earlier one may have committed."""
        code = reply["error"]["code"] if "error" in reply else None
        if code and reply["error"].get("cause") == "damaged":
            return True
        return code != "unavailable" and not (code == "rate_limited" and self.sends > 1)


class Connection:
    def __init__(self, link: Link, heartbeat: float, listener: Listener) -> None:
        self._link = link
        self._heartbeat = heartbeat
        self._listener = listener
        self._socket: ClientConnection | None = None  # once welcomed and caught up
        self._welcomes = 0
        self._unanswered: dict[str, _Unanswered] = {}
        self._end: Exception | None = None

    async def run(self) -> NoReturn:
        """Raises `Closed` if told to stop, `Damaged`, or `Unreachable` if the first try fails."""
        waits = delays()
        while True:
            welcomes = self._welcomes
            try:
                await self._run_socket()
            except (OSError, WebSocketException, Unreachable, Refused, ValueError) as error:
                _raise_if_final(error)
                if not self._welcomes:
                    cause = str(error) or type(error).__name__
                    message = f"No Arkadia server answered at {self._link.origin}: {cause}"
                    raise Unreachable(message) from error
            if self._welcomes > welcomes:
                self._listener.online(False)
                waits = delays()
            await asyncio.sleep(next(waits))

    def finish(self, error: Exception) -> None:
        self._end = error
        for waiting in self._unanswered.values():
            if not waiting.reply.done():
                waiting.reply.set_exception(error)

    async def request(self, command: str, frame: str) -> Reply:
        """The reply that settles a command, however many connections and attempts it takes."""
        future, waits = asyncio.get_running_loop().create_future, delays()
        waiting = self._unanswered[command] = _Unanswered(frame, future())
        told = None
        try:
            while not self._end:
                if self._socket:
                    with suppress(ConnectionClosed):
                        await waiting.send(self._socket)
                if waiting.is_settled_by(reply := await waiting.reply):
                    return reply
                if (cause := reply["error"].get("cause")) not in (None, told):
                    told = cause  # it may last until the host acts, so do not wait in silence
                    logger.warning("%s", reply["error"]["detail"])
                await asyncio.sleep(next(waits))
                waiting.reply = future()
            raise self._end
        finally:
            del self._unanswered[command]

    async def _run_socket(self) -> None:
        async with connect(
            self._link.socket,
            proxy=proxy_for(self._link.origin),
            compression=None,
            max_size=None,
            ping_interval=self._heartbeat,
            ping_timeout=self._heartbeat,
            close_timeout=min(1, self._heartbeat),
        ) as socket:
            await socket.send(json.dumps(self._listener.hello()))
            async with asyncio.timeout(WELCOME_SECONDS):
                welcome = json.loads(await socket.recv())
            await self._listener.frame(welcome)
            self._welcomes += 1
            self._socket = socket
            try:
                self._listener.online(True)
                for waiting in list(self._unanswered.values()):
                    if not waiting.reply.done():
                        await waiting.send(socket)
                while True:
                    await self._receive(json.loads(await socket.recv()))
            finally:
                self._socket = None

    async def _receive(self, frame: ServerFrame) -> None:
        if frame["type"] != "reply":
            await self._listener.frame(frame)
        elif (waiting := self._unanswered.get(frame["id"] or "")) and not waiting.reply.done():
            waiting.reply.set_result(frame)


def _raise_if_final(error: Exception) -> None:
    close = error.rcvd if isinstance(error, ConnectionClosed) else None
    if isinstance(error, Unauthenticated) or (close and close.code == Close.BAD_TOKEN):
        raise Revoked("This link does not open the campaign: ask the GM for a new one.") from None
    if isinstance(error, Damaged) or (close and close.code == Close.DAMAGED):
        raise Damaged(CAMPAIGN_DAMAGED) from None
    if close and close.code in STOP_CODES:
        raise Closed(f"The server closed the connection for good: {close}") from None
