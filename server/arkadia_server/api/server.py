"""One process serving on a socket that is already bound, and on those that the host opens."""

import asyncio
import socket
import threading
from functools import partial
from typing import Any, cast

import uvicorn

from arkadia_server.api.app import create_app
from arkadia_server.api.arrivals import TUNNEL
from arkadia_server.api.commands import command_adapter
from arkadia_server.api.connections import Connection
from arkadia_server.api.garbage import Collector
from arkadia_server.api.service import Service
from arkadia_server.api.transport import LARGEST_FRAME_READ, PING_SECONDS, LiveSocket, WriteBatcher
from arkadia_server.network.listeners import BACKLOG, Close

DRAIN_SECONDS = 8
CONNECTIONS_BESIDE_SOCKETS = 2000
TICKS_A_SECOND = 10  # uvicorn's


class Server(uvicorn.Server):
    def __init__(self, service: Service, stop: threading.Event) -> None:
        proxies = service.config.trusted_proxies
        limit = service.config.max_sockets + CONNECTIONS_BESIDE_SOCKETS
        http: Any = partial(Connection, limit=limit)
        ws: Any = partial(LiveSocket, batcher=WriteBatcher())
        super().__init__(
            uvicorn.Config(
                create_app(service),
                http=http,
                ws=ws,
                ws_ping_interval=PING_SECONDS,
                ws_ping_timeout=PING_SECONDS,
                ws_max_size=LARGEST_FRAME_READ,
                ws_per_message_deflate=False,  # it doubles a socket's memory and a frame's cost
                lifespan="off",
                log_config=None,
                access_log=False,
                server_header=False,
                proxy_headers=proxies is not None,
                forwarded_allow_ips=proxies,
                timeout_graceful_shutdown=DRAIN_SECONDS,
            )
        )
        self._registry = service.registry
        self._backups = service.backups
        self._switches = service.switches
        self._stop = stop

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        await self._switches.start(self._serve_also)
        self._backups.start()
        self._collector = Collector()
        # Built now rather than at import, so that neither readiness nor the first roll waits.
        asyncio.get_running_loop().call_later(0.05, command_adapter)

    async def _serve_also(self, listener: socket.socket, *, tunnel: bool) -> Close:
        address, state = listener.getsockname(), {TUNNEL: True} if tunnel else {}
        protocol: Any = self.config.http_protocol_class
        connect = partial(
            protocol, config=self.config, server_state=self.server_state, app_state=state
        )
        loop = asyncio.get_running_loop()
        server = await loop.create_server(connect, sock=listener, backlog=BACKLOG)
        self.servers.append(server)

        def close() -> None:
            server.close()
            self.servers.remove(server)
            for connection in list(self.server_state.connections):
                if cast(Connection | LiveSocket, connection).server == address:
                    connection.shutdown()

        return close

    async def on_tick(self, counter: int) -> bool:
        if counter % TICKS_A_SECOND == 0:
            self._collector.collect_if_grown()
        return await super().on_tick(counter) or self._stop.is_set()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Commands under way get their replies; uvicorn then closes the sockets with 1012."""
        await self._registry.drain()
        await asyncio.gather(super().shutdown(sockets), self._backups.stop())
        await self._switches.stop()
