"""uvicorn's websocket, extended so that a frame built once is written straight to each socket."""

import asyncio
from typing import Any, cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request
from websockets.protocol import State

from arkadia_client.protocol import limits
from arkadia_client.protocol.frames import Close

EXTENSION = "arkadia.socket"

OUTBOX_BYTES = 2 * 1024 * 1024  # room for the updates of the largest import
LINGER_SECONDS = 60  # for a stalled reader to reach its close frame
# A frame somewhat over the limit is read, so that the refusal can name its command.
LARGEST_FRAME_READ = 4 * limits.COMMAND_BYTES


class LiveSocket(WebSocketsSansIOProtocol):
    """The transport's buffer is the outbox: past its high-water mark, the reader is dismissed."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.transport.set_write_buffer_limits(high=OUTBOX_BYTES, low=OUTBOX_BYTES // 2)

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            cast(dict[str, Any], self.scope["extensions"])[EXTENSION] = self

    def handle_ping(self) -> None:
        if self.writable.is_set():
            super().handle_ping()
        else:
            self.transport.abort()  # its pongs would pile up past the outbox

    def keepalive_timeout(self) -> None:
        # uvicorn would close politely, and so wait for ever on a peer that no longer reads.
        self.pong_timer = None
        self.dismiss(Close.TRY_LATER, "No answer to a ping.")

    @property
    def is_open(self) -> bool:
        return self.conn.state is State.OPEN and not self.transport.is_closing()

    def push(self, frame: bytes) -> None:
        if not self.writable.is_set():
            self.dismiss(Close.TRY_LATER, "Too far behind. Reconnect to resume.")
        elif self.is_open:
            self.transport.write(frame)

    def dismiss(self, code: Close, reason: str) -> None:
        if not self.is_open:
            return
        self.stop_keepalive()
        self.conn.send_close(code, reason)
        self.transport.write(b"".join(self.conn.data_to_send()))
        self.close_sent = True
        self.close_timer = self.loop.call_later(LINGER_SECONDS, self.transport.abort)
        self.queue.put_nowait({"type": "websocket.disconnect", "code": code, "reason": reason})
        if self.read_paused:
            self.read_paused = False
            self.transport.resume_reading()
