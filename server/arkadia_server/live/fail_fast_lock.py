"""The lock that a campaign's commands and reads queue on."""

import asyncio
from copy import copy

from arkadia_server.store.interface import StoreUnavailable


class FailFastLock:
    """After a store error, fails those already queued, so that each does not time out in turn."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._failure: StoreUnavailable | None = None

    async def __aenter__(self) -> None:
        before = self._failure
        await self._lock.acquire()
        if self._failure is not None and self._failure is not before:
            self._lock.release()
            raise copy(self._failure)  # of the same kind, so that each is told the true cause

    async def __aexit__(self, _type: object, error: object, _traceback: object) -> None:
        if isinstance(error, StoreUnavailable):
            self._failure = copy(error)  # without the frames that it holds
        self._lock.release()

    async def wait_for_queue(self) -> None:
        """Wait for those already queued, whether they succeed or fail."""
        async with self._lock:
            pass
