"""`arkadia serve`."""

import asyncio
import contextlib
import signal
import socket
import sys
from collections.abc import Coroutine
from typing import Any

from arkadia_server.api.server import Server
from arkadia_server.api.service import Service
from arkadia_server.cli.banner import Addresses, print_banner
from arkadia_server.cli.failure import Failure
from arkadia_server.cli.listening import listen
from arkadia_server.config import Config
from arkadia_server.live.host import Host
from arkadia_server.live.world import new_token
from arkadia_server.observability import configure_logs
from arkadia_server.store.opening import open_store


def serve(config: Config) -> None:
    if config.workers > 1 and config.database is None:
        raise Failure(
            "--workers needs PostgreSQL (--database): the embedded store has one process."
        )
    configure_logs(config)
    with listen(config) as listener, contextlib.suppress(KeyboardInterrupt):
        _run(_serve(config, listener))


async def _serve(config: Config, listener: socket.socket) -> None:
    store = await open_store(config.database, config.data, listen=config.listen_database)
    try:
        async with Host(store, config.idle_seconds).running() as host:
            host_key = config.host_key or await store.host_key(new_token())
            addresses = Addresses(config, listener)
            demo = None
            if config.demo:
                from arkadia_server.demo import play_demo

                demo = await play_demo(host)
            lan_address = addresses.lan[0] if addresses.lan else None
            server = Server(Service(config, host, host_key, lan_address))
            # uvicorn raises the signal again once it has stopped, which would skip the clean-up.
            signal.signal(signal.SIGTERM, server.handle_exit)
            print_banner(config, addresses, host_key, demo)
            await server.serve([listener])
    finally:
        await store.close()


def _run(work: Coroutine[Any, Any, None]) -> None:
    if sys.platform == "win32":
        asyncio.run(work)
    else:
        import uvloop

        uvloop.run(work)
