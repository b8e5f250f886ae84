"""uvicorn's HTTP protocol, with limits on a request's head, its duration and pipelining."""

import asyncio
from typing import Any

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import (
    STATUS_LINE,
    HttpToolsProtocol,
    RequestResponseCycle,
)

from arkadia_server.api.app import problem_response
from arkadia_server.api.call import LONG_UPLOAD
from arkadia_server.refusals import Reason, Refusal

HEAD_BYTES = 64 * 1024  # held before any token is checked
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
        if self.client:
            # On `--host ::`, an IPv4 peer must still match its address in the trusted proxies.
            self.client = self.client[0].removeprefix("::ffff:"), self.client[1]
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
        del self.parser  # it holds this connection: see garbage.py

    def data_received(self, data: bytes) -> None:
        if self.transport.is_closing():
            return
        self._buffered += len(data)
        self._unset_keepalive_if_required()
        while data:
            data = self._parse(data)
        if self._buffered > HEAD_BYTES:
            self._refuse(HEAD_TOO_LARGE(kib=HEAD_BYTES // 1024))

    def _parse(self, data: bytes) -> bytes:
        """Returns what is left to parse.

        The parser skips the body of a request that offers an upgrade, such as h2c. So that
        request is parsed again without the offer, which a server is free to ignore.
        """
        try:
            self.parser.feed_data(data)
        except HttpParserError:
            self.send_400_response("Invalid HTTP request received.")
        except HttpParserUpgrade as upgrade:
            if self._should_upgrade():
                self.handle_websocket_upgrade()
            elif self._offers_other_protocol():
                rest = self._head_without_upgrade() + data[upgrade.args[0] :]
                self.parser = HttpRequestParser(self)
                self.parser.set_dangerous_leniencies(lenient_data_after_close=True)  # as uvicorn's
                return rest
        return b""

    def _offers_other_protocol(self) -> bool:
        return (
            self.parser.should_upgrade()
            and not self._should_upgrade()
            and any(name == b"upgrade" for name, _ in self.headers)
        )

    def _head_without_upgrade(self) -> bytes:
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        headers = (b"%b: %b\r\n" % header for header in self.headers if header[0] != b"upgrade")
        return b"%b %b HTTP/%b\r\n%b\r\n" % (method, self.url, version, b"".join(headers))

    def on_message_begin(self) -> None:
        if len(self.pipeline) >= PIPELINED:
            self.transport.abort()  # an answer now would pass for an earlier request's
            raise ConnectionAbortedError  # which stops the parser
        self._receiving = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._buffered = 0
        if not self._offers_other_protocol():
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._buffered = 0
        if LONG_UPLOAD in self.scope:
            self._idle_checks = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._receiving = False
        if not self._offers_other_protocol():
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
