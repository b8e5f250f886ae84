"""Whether the store takes writes: logged when that changes, and probed for `/healthz`."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from arkadia_server.store.interface import CannotWrite

log = logging.getLogger(__name__)


class WriteHealth:
    """A context manager to put around a write. `probe` tries one that leaves nothing behind."""

    def __init__(self, probe: Callable[[], Awaitable[None]]) -> None:
        self._probe = probe
        self._cause: str | None = None
        self._probing = asyncio.Lock()

    def __enter__(self) -> None:
        pass

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, CannotWrite) and str(error) != self._cause:
            self._cause = str(error)
            log.error("the database takes no write (%s): %s", type(error).__name__, error)

    def wrote(self) -> None:
        if self._cause is not None:
            self._cause = None
            log.warning("the database takes writes again")

    async def require_writable(self, *, in_doubt: bool = False) -> None:
        """It writes only after a failure, or if the caller has its own doubt."""
        if in_doubt or self._cause is not None:
            async with self._probing:
                with self:
                    await self._probe()
                self.wrote()
