"""uvicorn's websocket, extended so that a frame built once is written straight to each socket."""

import asyncio
from typing import Any, cast

from uvicorn._types import ASGIReceiveEvent
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.http11 import Request
from websockets.protocol import State

from arkadia_client.protocol import limits
from arkadia_client.protocol.frames import Close
from arkadia_server.live.throttle import IDLE_FRAMES_PER_SECOND, idle_frames
from arkadia_server.live.viewers import TOO_FAR_BEHIND

EXTENSION = "arkadia.socket"

OUTBOX_BYTES = 2 * 1024 * 1024  # room for the updates of the largest import
LINGER_SECONDS = 60  # for a stalled reader to reach its close frame
LINGER_AT_STOP_SECONDS = 1
PING_SECONDS = 20  # between two pings, and for an answer to one
SLICE_BYTES = 1024  # parsed in one turn of the loop, so that a flood of frames does not hold it
BATCH_BYTES = 8192  # past this a socket's frames go at once, and so count towards its outbox
FRAGMENTS = 256
FLOOD = f"Over the limit of {IDLE_FRAMES_PER_SECOND} fragments and control frames a second."
# A frame somewhat over the limit is read, so that the refusal can name its command.
LARGEST_FRAME_READ = 4 * limits.COMMAND_BYTES


class WriteBatcher:
    """Each socket's frames, kept until the loop's next turn.

    An update and its reply then take one write. Under load, writing in runs is cheaper too.
    """

    def __init__(self) -> None:
        self.due: dict[LiveSocket, bytes] = {}

    def write_all(self) -> None:
        due, self.due = self.due, {}
        for socket, frames in due.items():
            socket.write(frames)


class LiveSocket(WebSocketsSansIOProtocol):
    """The transport's write buffer is the outbox. A client that lets it fill is closed."""

    def __init__(self, *, batcher: WriteBatcher, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._batcher = batcher

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        if self.transport.get_write_buffer_size():
            self.transport.abort()  # with an answer left unread, a full outbox would go unnoticed
        self.make_room(0)
        self.read_paused = True  # so that uvicorn leaves pausing to this class
        self._unread = bytearray()
        self._slicing = False
        self._outbox_full = False
        self._idle_frames = idle_frames()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()  # it holds its owner: see garbage.py

    def make_room(self, welcome_bytes: int) -> None:
        """A welcome holds a whole state, and must not use up the outbox by itself."""
        if not self.transport.is_closing():
            high = OUTBOX_BYTES + welcome_bytes
            self.transport.set_write_buffer_limits(high=high, low=high // 2)

    def data_received(self, data: bytes) -> None:
        can_parse_now = len(data) <= SLICE_BYTES and not self._unread and self.queue.empty()
        if can_parse_now or not self.handshake_initiated:
            return super().data_received(data)
        self._unread += data
        self.transport.pause_reading()
        return self._slice_soon()

    async def receive(self) -> ASGIReceiveEvent:
        message = await self.queue.get()
        self._slice_soon()
        return message

    def _slice_soon(self) -> None:
        if self._unread and not self._slicing and (self.queue.empty() or self.close_sent):
            self._slicing = True
            self.loop.call_soon(self._parse_slice)

    def _parse_slice(self) -> None:
        self._slicing = False
        if self.transport.is_closing():
            return
        data = bytes(self._unread[:SLICE_BYTES])
        del self._unread[:SLICE_BYTES]
        if not self._unread:
            self.transport.resume_reading()
        super().data_received(data)
        self._slice_soon()

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            cast(dict[str, Any], self.scope["extensions"])[EXTENSION] = self

    def handle_cont(self, event: Frame) -> None:
        self._count_idle_frame()
        if len(self.frames) >= FRAGMENTS:
            self.frames = [b"".join(self.frames)]  # empty fragments count towards no size
        super().handle_cont(event)

    def handle_ping(self) -> None:
        if self._outbox_full:
            self.transport.abort()  # its pongs would pile up past the outbox
        elif not self.transport.is_closing():
            super().handle_ping()
            self._count_idle_frame()

    def handle_pong(self, event: Frame) -> None:
        self._count_idle_frame()
        super().handle_pong(event)

    def send_receive_event_to_app(self) -> None:
        if self.close_sent:
            self._count_idle_frame()
        super().send_receive_event_to_app()

    def _count_idle_frame(self) -> None:
        """These never reach the route, so nothing else would slow a flood of them."""
        if not self._idle_frames.take():
            self.dismiss(Close.TRY_LATER, FLOOD)
            self.transport.close()

    def keepalive_timeout(self) -> None:
        # uvicorn would close politely, and so wait for ever on a peer that no longer reads.
        self.pong_timer = None
        self.dismiss(Close.TRY_LATER, "No answer to a ping.")

    def shutdown(self) -> None:
        if not self.handshake_complete:
            return super().shutdown()
        # Closing at once could reset the connection, and lose the last replies and the code.
        self.dismiss(Close.RESTART, "The server is stopping.")
        return self.linger(LINGER_AT_STOP_SECONDS)

    def pause_writing(self) -> None:
        self._outbox_full = True

    def resume_writing(self) -> None:
        self._outbox_full = False

    def push(self, frame: bytes) -> None:
        due = self._batcher.due
        if self._outbox_full:
            self.dismiss(Close.TRY_LATER, TOO_FAR_BEHIND)
        elif self not in due:
            if not due:
                self.loop.call_soon(self._batcher.write_all)
            due[self] = frame
        elif len(due[self]) < BATCH_BYTES:
            due[self] += frame
        else:
            self.write(due.pop(self) + frame)

    def write(self, frames: bytes) -> None:
        if not (self.close_sent or self.transport.is_closing()):
            self.transport.write(frames)

    def _flush(self) -> None:
        if last := self._batcher.due.pop(self, None):
            self.write(last)

    def dismiss(self, code: Close, reason: str) -> None:
        self._flush()
        if self.conn.state is not State.OPEN or self.transport.is_closing():
            return
        self.stop_keepalive()
        self.conn.send_close(code, reason)
        self.transport.write(b"".join(self.conn.data_to_send()))
        self.close_sent = True
        self.linger(LINGER_SECONDS)
        self.queue.put_nowait({"type": "websocket.disconnect", "code": code, "reason": reason})
        self._slice_soon()

    def linger(self, seconds: float) -> None:
        """A transport closes only once its buffer is empty, which a peer can put off for ever."""
        if not self.disconnected:
            if self.close_timer:
                self.close_timer.cancel()
            self.close_timer = self.loop.call_later(seconds, self.transport.abort)

    def handle_close(self, event: Frame) -> None:
        self._flush()
        super().handle_close(event)
        self.linger(LINGER_SECONDS)

    def eof_received(self) -> None:
        self._flush()
        self.linger(LINGER_SECONDS)

    def handle_parser_exception(self) -> None:
        self._flush()
        super().handle_parser_exception()
        self.linger(LINGER_SECONDS)
