"""The websocket: a hello, a welcome, then updates out and commands in."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any

import msgspec
from starlette.types import Receive, Scope, Send

from arkadia_client.protocol import limits
from arkadia_client.protocol.frames import Close, KnownHead
from arkadia_server.api.commands import run_command
from arkadia_server.api.outages import close_for, refusal_for
from arkadia_server.api.parsing import json_object, too_large
from arkadia_server.api.service import INTERNAL, Service
from arkadia_server.api.transport import EXTENSION, LiveSocket
from arkadia_server.campaign.decide import READ_ONLY
from arkadia_server.live.access import Access
from arkadia_server.live.claims import hear_claims
from arkadia_server.live.reading import FeedReader
from arkadia_server.live.throttle import idle_frames
from arkadia_server.live.viewers import Viewer, json_frame
from arkadia_server.records import GM, TABLE
from arkadia_server.refusals import Reason, Refusal
from arkadia_server.store.interface import StoreUnavailable
from arkadia_server.views.state import state_view

log = logging.getLogger(__name__)

PONG = json_frame({"type": "pong"})
# After a command fails this slowly, the socket's backlog fails at once instead of timing out too.
STALL_SECONDS = 1
BACKLOG_SECONDS = 0.1
KNOWN_HEADS = 4

NOT_TEXT = Reason("invalid", "Frames must be text.", "Les trames doivent être du texte.")
UNKNOWN_FRAME = Reason(
    "invalid",
    "type: after the hello, a frame is a `command`, a `withdraw` or a `ping`.",
    "Après le hello, une trame est de type command, withdraw ou ping.",
)


class CloseSocket(Exception):
    def __init__(self, code: Close, reason: str) -> None:
        self.code, self.reason = code, reason


class SocketClosed(Exception):
    """The peer left, or the server dismissed it."""


class LiveRoute:
    def __init__(self, service: Service) -> None:
        self._service = service

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        socket = scope["extensions"].pop(EXTENSION)  # it holds the scope: see garbage.py
        await receive()
        # Accept first: a close before the accept would lose its code.
        await send({"type": "websocket.accept"})
        service = self._service
        service.sockets += 1
        try:
            # A task of its own, or each frame would wake it through every layer of middleware.
            handler = SocketHandler(service, socket, receive)
            await asyncio.create_task(handler.run(scope["path_params"]["campaign"]))
        except CloseSocket as close:
            socket.dismiss(close.code, close.reason)
        except Refusal as refusal:
            stop = refusal.code == "unauthenticated"
            socket.dismiss(Close.BAD_TOKEN if stop else Close.TRY_LATER, refusal.message.en[:100])
        except StoreUnavailable as error:
            socket.dismiss(*close_for(error))
        except SocketClosed:
            pass
        finally:
            service.sockets -= 1


class SocketHandler:
    __slots__ = ("_failing_until", "_idle_frames", "_receive", "_service", "_socket")

    def __init__(self, service: Service, socket: LiveSocket, receive: Receive) -> None:
        self._service = service
        self._socket = socket
        self._receive = receive
        self._failing_until = 0.0
        self._idle_frames = idle_frames()

    async def run(self, campaign: str) -> None:
        service = self._service
        _within(service.sockets - 1, service.config.max_sockets, "sockets on this server")
        hello = await self._hello()
        access = await service.registry.enter(campaign, hello["token"], paced=False)
        await hear_claims(service.registry, access, _known_heads(hello))
        runner, seat = access.runner, access.seat.id
        _within(
            service.sockets_by_seat[seat], service.config.max_sockets_per_seat, "sockets a seat"
        )

        viewer = Viewer(self._socket, access.token, _viewpoint(access, hello.get("as")))
        if hello.get("lobby") is True and viewer.viewpoint == GM:
            viewer.lobby = b""
        runner.viewers.add(viewer)
        service.sockets_by_seat[seat] += 1
        try:
            await self._welcome(access, viewer, hello.get("after"))
            service.registry.lobbies.changed(runner)
            while True:
                await self._answer(access, viewer)
        finally:
            service.sockets_by_seat[seat] -= 1
            if not service.sockets_by_seat[seat]:
                del service.sockets_by_seat[seat]
            runner.viewers.remove(viewer)
            service.registry.lobbies.changed(runner)

    async def _hello(self) -> dict[str, Any]:
        ungreeted, limit = self._service.ungreeted, self._service.config.max_sockets_ungreeted
        if len(ungreeted) >= limit:
            # Close the oldest. Refusing the newest would let silent sockets keep players out.
            oldest = next(iter(ungreeted))
            del ungreeted[oldest]
            oldest.dismiss(Close.TRY_LATER, _reached(limit, "sockets with no hello"))
        ungreeted[self._socket] = None
        try:
            async with asyncio.timeout(limits.HELLO_SECONDS):
                hello, _ = await self._frame()
        except TimeoutError:
            reason = f"No hello within {limits.HELLO_SECONDS} s."
            raise CloseSocket(Close.NO_HELLO, reason) from None
        except Refusal:
            hello = {}
        finally:
            ungreeted.pop(self._socket, None)
        if hello.get("type") != "hello" or not isinstance(hello.get("after"), str | None):
            raise CloseSocket(Close.BAD_HELLO, "The first frame must be a hello.")
        if not isinstance(hello.get("token"), str):
            raise CloseSocket(Close.BAD_TOKEN, "The hello has no token.")
        return hello

    async def _welcome(self, access: Access, viewer: Viewer, after: str | None) -> None:
        # Read before any await: the viewer buffers every later event, so none is lost or doubled.
        runner = access.runner
        state, head = runner.state, runner.head
        reader = FeedReader(
            self._service.registry.store, runner.id, viewer.viewpoint, head.position
        )
        entries, resumed = await reader.resume(after)
        welcome = {
            "type": "welcome",
            "seat": access.seat.id,
            "state": state_view(state, viewer.viewpoint),
            "entries": entries,
            "resumed": resumed,
            "head": head.public,
        }
        frame = json_frame(welcome)
        self._socket.make_room(len(frame))
        viewer.welcome(frame)
        if self._service.registry.store.shared:
            # Another node may have written between the catch-up and the viewer's arrival.
            self._service.registry.spawn(runner.refresh())

    async def _answer(self, access: Access, viewer: Viewer) -> None:
        id = None
        try:
            frame, size = await self._frame()
            command = frame.get("command")
            if isinstance(command, dict) and isinstance(command.get("id"), str):
                id = command["id"][: limits.NAME_LENGTH]
            if size > limits.COMMAND_BYTES:
                raise too_large(limits.COMMAND_BYTES)
            if frame.get("type") == "ping":
                self._socket.push(PONG)
                await self._idle_frames.take_or_wait()
                return
            withdraw = frame.get("type") == "withdraw"
            if not withdraw and frame.get("type") != "command":
                raise UNKNOWN_FRAME()
            if viewer.viewpoint == TABLE:
                raise READ_ONLY()
            outcome: dict[str, object] = {"entry": await self._run(access, command, withdraw)}
        except Refusal as refusal:
            outcome = {"error": refusal.problem()}
        except StoreUnavailable as error:
            outcome = {"error": refusal_for(error).problem()}
        except SocketClosed:
            raise
        except Exception:
            log.exception("a command failed")
            outcome = {"error": INTERNAL().problem()}
        self._socket.push(json_frame({"type": "reply", "id": id, **outcome}))
        if "error" in outcome:
            await self._idle_frames.take_or_wait()  # a flood of refusals would hog the event loop

    async def _run(self, access: Access, command: object, withdraw: bool) -> str:
        began = time.monotonic()
        if began < self._failing_until:
            raise StoreUnavailable("the last command stalled")
        self._service.admit_write(access)
        try:
            return (await run_command(access, command, withdraw=withdraw))[0].id
        except StoreUnavailable:
            if time.monotonic() - began > STALL_SECONDS:
                self._failing_until = time.monotonic() + BACKLOG_SECONDS
            raise

    async def _frame(self) -> tuple[dict[str, Any], int]:
        message = await self._receive()
        if message["type"] != "websocket.receive":
            raise SocketClosed
        if message.get("text") is None:
            raise NOT_TEXT()
        data = message["text"].encode()
        try:
            return json_object(data), len(data)
        except Refusal:
            if len(data) > limits.COMMAND_BYTES:
                raise too_large(limits.COMMAND_BYTES) from None
            raise


def _known_heads(hello: dict[str, Any]) -> list[KnownHead]:
    with suppress(msgspec.ValidationError):
        heads = msgspec.convert(hello.get("known") or [], list[KnownHead])
        if len(heads) <= KNOWN_HEADS:
            return heads
    raise CloseSocket(Close.BAD_HELLO, f"`known` is a list of at most {KNOWN_HEADS} heads.")


def _viewpoint(access: Access, asked: object) -> str:
    if asked is None:
        return access.viewpoint
    if asked != TABLE or access.viewpoint != GM:
        raise CloseSocket(Close.BAD_HELLO, "`as` can only be `table`, and only for a GM.")
    return TABLE


def _within(count: int, limit: int, things: str) -> None:
    if count >= limit:
        raise CloseSocket(Close.TRY_LATER, _reached(limit, things))


def _reached(limit: int, things: str) -> str:
    return f"The limit of {limit} {things} is reached."
