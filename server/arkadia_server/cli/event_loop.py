"""The event loop that a server runs on."""

import asyncio
import logging
import socket
import sys
from collections.abc import Callable
from typing import Any

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.01  # so that a lasting error, such as a lack of handles, does not spin

Accept = Callable[[socket.socket], "asyncio.Future[Any]"]


def new_event_loop(workers: int) -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        if workers > 1:
            # The default loop ties a socket to one process's completion port.
            return asyncio.SelectorEventLoop()
        proactor: Any = asyncio.IocpProactor()
        proactor.accept = retrying(proactor.accept)
        return asyncio.ProactorEventLoop(proactor)
    import uvloop

    return uvloop.new_event_loop()


def retrying(accept: Accept) -> Accept:
    """The Proactor loop closes the listening socket at any error of an accept.

    One phone that resets its connection at that moment is enough (WinError 64), so accept again.
    """

    async def accept_one(listener: socket.socket) -> Any:
        while True:
            try:
                return await accept(listener)
            except OSError as error:
                if listener.fileno() == -1:
                    raise
                log.debug("a connection was lost while being accepted: %s", error.strerror)
                await asyncio.sleep(RETRY_SECONDS)

    return lambda listener: asyncio.ensure_future(accept_one(listener))
