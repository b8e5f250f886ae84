"""The part of a log that one export covers, read a little at a time."""

from asyncio import create_task
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from typing import Protocol

import msgspec

from arkadia_client.narration import Cast
from arkadia_client.phrasing import Words
from arkadia_client.protocol.entries import Entry
from arkadia_client.protocol.fields import Role
from arkadia_rules.messages import Language
from arkadia_server.audit.extracts.span import Span
from arkadia_server.pace import Pace
from arkadia_server.records import Head, Record
from arkadia_server.store.index.interface import IndexReader
from arkadia_server.store.interface import ExportReader, StoredEntry, StoreUnavailable

PAGE = 100
CHUNK_BYTES = 64 * 1024


class ExtractReader(ExportReader, IndexReader, Protocol):
    """The index finds what became of a session's rolls after its end."""


@dataclass(frozen=True, slots=True)
class Extract:
    store: ExtractReader
    campaign: str
    campaign_name: str
    cast: Cast  # as it is today, with every seat there has been
    first_cast: Cast  # the same seats, and the characters as they were at its start
    seat: str | None  # None for the table, if there is no display seat
    role: Role
    viewpoint: str
    session: str | None
    sessions: Mapping[str, Span]
    start: Head  # just before the first event
    end: Head
    log_end: int  # a session's rolls may be corrected after it
    language: Language
    zone: tzinfo
    portraits: Mapping[str, str] = field(default_factory=dict)  # today's, by character

    def local(self, at: str) -> datetime:
        return datetime.fromisoformat(at).astimezone(self.zone)

    def session_name(self, session: str | None) -> Words | None:
        return self.sessions[session].name if session else None

    async def records(self) -> AsyncIterator[Record]:
        after, until, pace = self.start.position, self.end.position, Pace()
        while page := await self.store.records(self.campaign, after, min(PAGE, until - after)):
            for record in page:
                yield record
                await pace.keep()
            after = page[-1].position
        await self._require_same_log()

    async def entries(self) -> AsyncIterator[StoredEntry]:
        """The next page is fetched while this one is used."""
        upcoming, pace = create_task(self._entries_after(self.start.position, PAGE)), Pace()
        try:
            while page := await upcoming:
                upcoming = create_task(self._entries_after(page[-1].position, PAGE))
                for stored in page:
                    yield stored
                    await pace.keep()
        finally:
            upcoming.cancel()
        await self._require_same_log()

    async def _require_same_log(self) -> None:
        """If it was erased or replaced meanwhile, what was read must not pass for the whole."""
        if await head_at(self.store, self.campaign, self.end.position) != self.end:
            raise StoreUnavailable("the log was replaced while it was being read")

    async def _entries_after(self, after: int, limit: int) -> list[StoredEntry]:
        return await self.store.entries(
            self.campaign, self.viewpoint, after, self.end.position, limit, latest=False
        )

    async def linking_entries(self) -> AsyncIterator[StoredEntry]:
        """The first, and those that may bear on another. That leaves out most rolls."""
        reading, until, pace = (self.campaign, self.viewpoint), self.end.position, Pace()
        for first in await self._entries_after(self.start.position, 1):
            yield first
            for after in range(first.position, until, 3 * PAGE):
                last = min(after + 3 * PAGE, until)
                for stored in await self.store.entries_with_subjects(*reading, after, last):
                    yield stored
                    await pace.keep()

    async def as_table_saw(self, entry: Entry) -> Entry | None:
        records = await self.store.about(self.campaign, entry["id"])
        shown = next(record.table_entry for record in records if record.id == entry["id"])
        return msgspec.json.decode(shown) if shown else None

    async def entries_about(self, subject: str) -> list[Entry]:
        """Those of the whole log that this viewpoint sees."""
        records = await self.store.about(self.campaign, subject)
        seen = (each.entry_for(self.viewpoint) for each in records if each.position <= self.log_end)
        return [msgspec.json.decode(entry) for entry in seen if entry]


async def head_at(store: ExportReader, campaign: str, position: int) -> Head:
    if (head := await store.head(campaign, at=position)) is None:
        raise StoreUnavailable("the log is shorter than it was")
    return head


async def in_chunks(pieces: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """Cut by size alone: one chunk for each page of the store would betray secret events."""
    pending = bytearray()
    async for piece in pieces:
        pending += piece
        if len(pending) >= CHUNK_BYTES:
            yield bytes(pending)
            pending.clear()
    yield bytes(pending)
