"""The part of a log that one export covers, read a little at a time."""

import asyncio
import time
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass
from datetime import datetime, tzinfo

from arkadia_client.protocol.fields import Role
from arkadia_rules.messages import Language
from arkadia_server.records import Head, Record
from arkadia_server.store.interface import ExportReader, StoredEntry

PAGE = 100
SLICE_SECONDS = 0.0005
CHUNK_BYTES = 64 * 1024


@dataclass(frozen=True, slots=True)
class Extract:
    store: ExportReader
    campaign: str
    campaign_name: str
    seat_names: Mapping[str, str]  # of every seat there has been
    seat: str
    role: Role
    viewpoint: str
    session: str | None
    session_name: str | None
    start: Head  # just before the first event
    end: int
    log_end: int  # a session's rolls may be corrected after it
    language: Language
    zone: tzinfo

    def local(self, at: str) -> datetime:
        return datetime.fromisoformat(at).astimezone(self.zone)

    async def records(self) -> AsyncIterator[Record]:
        after, pace = self.start.position, _Pace()
        while page := await self.store.records(self.campaign, after, min(PAGE, self.end - after)):
            for record in page:
                yield record
                await pace.keep()
            after = page[-1].position

    async def entries(self, until: int) -> AsyncIterator[StoredEntry]:
        after, pace = self.start.position, _Pace()
        while page := await self._page(after, until):
            for stored in page:
                yield stored
                await pace.keep()
            after = page[-1].position

    async def entry_at(self, position: int) -> bytes:
        return (await self._page(position - 1, position))[0].entry

    async def _page(self, after: int, until: int) -> list[StoredEntry]:
        return await self.store.entries(
            self.campaign, self.viewpoint, after, until, PAGE, latest=False
        )


class _Pace:
    """Gives the event loop back often enough that a live roll does not feel an export."""

    def __init__(self) -> None:
        self._since = time.perf_counter()

    async def keep(self) -> None:
        if time.perf_counter() - self._since > SLICE_SECONDS:
            await asyncio.sleep(0)
            self._since = time.perf_counter()


async def in_chunks(pieces: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """Cut by size alone: chunks that followed the store's pages would count the secret events."""
    pending = bytearray()
    async for piece in pieces:
        pending += piece
        if len(pending) >= CHUNK_BYTES:
            yield bytes(pending)
            pending.clear()
    yield bytes(pending)
