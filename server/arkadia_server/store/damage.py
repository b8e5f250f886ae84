"""Which campaigns this process knows to be damaged. They take no command until they are mended.

Play on a damaged log would be lost with it, since a backup stops at the last sound entry.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import NamedTuple

from arkadia_server.store import statements as sql
from arkadia_server.store.database import Corrupt, Reader
from arkadia_server.store.interface import CampaignDamaged, StoreUnavailable
from arkadia_server.store.scanning import scan_campaign

log = logging.getLogger(__name__)

SHORT_LOG = 2000  # events that a scan reads in some tens of milliseconds
RESCAN_SECONDS = 1.0
RESCAN_SHARE = 0.05  # of its time, at most, that a process spends scanning a damaged campaign


class _Verdict(NamedTuple):
    seed: object  # a replace draws a new one, which ends the verdict at once
    expires: float


class DamageWatch:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._damaged: dict[str, _Verdict] = {}
        self._listeners: list[Callable[[str], object]] = []
        self._scans: dict[str, asyncio.Task[bool]] = {}
        self._long_scans = asyncio.Lock()

    def listen(self, on_damage: Callable[[str], object]) -> None:
        self._listeners.append(on_damage)

    def note(self, campaign: str) -> None:
        """A read met damage."""
        if campaign not in self._damaged:
            self._damaged[campaign] = _Verdict(None, 0)
            log.error("campaign %s is damaged: run `arkadia check`", campaign)
            for listener in self._listeners:
                listener(campaign)

    async def require_sound(self, campaign: str) -> None:
        """Free, unless it was found damaged: it is then scanned now and again, to see it mended."""
        if verdict := self._damaged.get(campaign):
            stands = time.monotonic() < verdict.expires
            if (stands and verdict.seed == await self._seed(campaign)) or not await asyncio.shield(
                self._start_scan(campaign, is_long=False)
            ):
                raise CampaignDamaged(campaign)

    async def inspect(self, campaign: str, length: int) -> None:
        """Scan a short log now, and a long one in the background, so that nobody waits for it."""
        if campaign in self._damaged:
            await self.require_sound(campaign)
            return
        scan = self._start_scan(campaign, is_long=length > SHORT_LOG)
        if length <= SHORT_LOG and not await asyncio.shield(scan):
            raise CampaignDamaged(campaign)

    async def close(self) -> None:
        for scan in self._scans.values():
            scan.cancel()
        await asyncio.gather(*self._scans.values(), return_exceptions=True)

    def _start_scan(self, campaign: str, *, is_long: bool) -> asyncio.Task[bool]:
        def finished(scan: asyncio.Task[bool]) -> None:
            del self._scans[campaign]
            error = None if scan.cancelled() else scan.exception()
            if error and not isinstance(error, StoreUnavailable):
                log.error("campaign %s could not be scanned", campaign, exc_info=error)

        if campaign not in self._scans:
            work = self._is_sound_in_turn(campaign) if is_long else self._is_sound(campaign)
            self._scans[campaign] = asyncio.create_task(work)
            self._scans[campaign].add_done_callback(finished)
        return self._scans[campaign]

    async def _is_sound_in_turn(self, campaign: str) -> bool:
        async with self._long_scans:
            return await self._is_sound(campaign)

    async def _is_sound(self, campaign: str) -> bool:
        began, before = time.monotonic(), self._damaged.get(campaign)
        while True:
            seed = await self._seed(campaign)
            scan = await scan_campaign(self._reader, campaign)
            if scan.fault is None or seed == await self._seed(campaign):
                break  # or else it was replaced or erased under the scan
        if scan.fault is None:
            if self._damaged.get(campaign) is before:
                self._damaged.pop(campaign, None)
            return True
        self.note(campaign)
        now = time.monotonic()
        pause = max(RESCAN_SECONDS, (now - began) / RESCAN_SHARE)
        self._damaged[campaign] = _Verdict(seed, now + pause)
        return False

    async def _seed(self, campaign: str) -> object:
        try:
            return [row[1] for row in await self._reader.fetch(sql.CAMPAIGN, campaign=campaign)]
        except Corrupt:
            return None
