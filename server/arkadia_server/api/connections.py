"""uvicorn's HTTP protocol, with limits on a request's head, its duration and pipelining."""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import (
    STATUS_LINE,
    HttpToolsProtocol,
    RequestResponseCycle,
)

from arkadia_server.api.app import problem_response
from arkadia_server.api.call import LONG_UPLOAD
from arkadia_server.refusals import Reason, Refusal

HEAD_BYTES = 64 * 1024
CLIENT_SECONDS = 30  # to send a whole request, or to take any more of an answer
CHECKS = 6  # in that time. One slow timer a connection is cheaper than one a request.
PIPELINED = 64

HEAD_TOO_LARGE = Reason(
    "too_large",
    "The request’s address and headers are over the limit of {kib} KiB.",
    "L’adresse et les en-têtes de la requête dépassent la limite de {kib} Kio.",
)
TOO_SLOW = Reason(
    "unavailable",
    "The request did not arrive whole within the limit of {seconds} s. Send it again.",
    "La requête n’est pas arrivée entière dans la limite de {seconds} s. Renvoyez-la.",
)
TOO_MANY = Reason(
    "unavailable",
    "The limit of {limit} connections to this server is reached.",
    "La limite de {limit} connexions à ce serveur est atteinte.",
)


class Connection(HttpToolsProtocol):
    def __init__(self, *, limit: int, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._limit = limit
        self._buffered = 0  # bytes that the parser has taken and not handed on
        self._receiving = False
        self._running: RequestResponseCycle | None = None
        self._unsent = 0
        self._idle_checks = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._timer = self.loop.call_later(CLIENT_SECONDS / CHECKS, self._check)
        if len(self.connections) > self._limit:
            self._refuse(TOO_MANY(limit=self._limit))

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        if self._running:
            self.cycle = self._running  # uvicorn would tell the last in the pipeline instead
        super().connection_lost(exc)

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._running = cycle
        super()._start_asgi_task(cycle, app)

    def handle_websocket_upgrade(self) -> None:
        self._timer.cancel()
        super().handle_websocket_upgrade()

    def data_received(self, data: bytes) -> None:
        if self.transport.is_closing():
            return
        self._buffered += len(data)
        super().data_received(data)
        if self._buffered > HEAD_BYTES:
            self._refuse(HEAD_TOO_LARGE(kib=HEAD_BYTES // 1024))

    def on_message_begin(self) -> None:
        if len(self.pipeline) >= PIPELINED:
            self.transport.abort()  # an answer now would pass for an earlier request's
            raise ConnectionAbortedError  # which stops the parser
        self._receiving = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._buffered = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._buffered = 0
        if LONG_UPLOAD in self.scope:
            self._idle_checks = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._receiving = False
        super().on_message_complete()

    def on_response_complete(self) -> None:
        self._idle_checks = 0
        super().on_response_complete()

    def _check(self) -> None:
        self._timer = self.loop.call_later(CLIENT_SECONDS / CHECKS, self._check)
        unsent = self.transport.get_write_buffer_size()
        answering = self.cycle and not (self.cycle.response_complete or self._receiving)
        if unsent != self._unsent or (answering and not unsent):
            self._unsent, self._idle_checks = unsent, 0
        elif self._idle_checks < CHECKS:
            self._idle_checks += 1
        elif self._receiving and not self.transport.is_closing():
            self._refuse(TOO_SLOW(seconds=CLIENT_SECONDS))
        else:
            self.transport.abort()

    def _refuse(self, refusal: Refusal) -> None:
        if self.transport.is_closing():
            return
        # The latest request may have had its answer, or part of it, before all of it came.
        cycle = self.cycle
        if not cycle or not cycle.response_started or cycle.scope is not self.scope:
            response = problem_response(refusal)
            head = b"".join(b"%b: %b\r\n" % header for header in response.raw_headers)
            head = STATUS_LINE[response.status_code] + head + b"connection: close\r\n\r\n"
            self.transport.write(head + response.body)
        self.transport.close()
