"""The lock that a campaign's commands and reads queue on."""

import asyncio

from arkadia_server.store.interface import StoreUnavailable


class FailFastLock:
    """After a store error, fails those already queued, so that each does not time out in turn."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._failures = 0

    async def __aenter__(self) -> None:
        failures = self._failures
        await self._lock.acquire()
        if self._failures != failures:
            self._lock.release()
            raise StoreUnavailable("the database failed while this waited")

    async def __aexit__(self, _type: object, error: object, _traceback: object) -> None:
        if isinstance(error, StoreUnavailable):
            self._failures += 1
        self._lock.release()

    async def wait_for_queue(self) -> None:
        """Wait for those already queued, whether they succeed or fail."""
        async with self._lock:
            pass
