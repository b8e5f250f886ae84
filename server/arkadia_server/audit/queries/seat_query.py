"""One seat's question: its entries, and its part of the index."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec

from arkadia_server.campaign.decision import NO_CHARACTER
from arkadia_server.store.index.interface import IndexReader
from arkadia_server.store.index.reading import Index
from arkadia_server.store.index.topics import topic


class Window(NamedTuple):
    """The first or the `latest` few in (after, until]."""

    after: int
    until: int
    limit: int
    latest: bool

    def cut(self, found: list[Any]) -> tuple[list[Any], bool]:
        """Of one more than the limit: the page, and whether there are more."""
        page = found[-self.limit :] if self.latest else found[: self.limit]
        return page, len(found) > self.limit


@dataclass(frozen=True, slots=True)
class SeatQuery:
    store: IndexReader
    campaign: str
    viewpoint: str
    until: int
    index: Index

    @classmethod
    async def open(
        cls, store: IndexReader, campaign: str, viewpoint: str, until: int
    ) -> "SeatQuery":
        return cls(store, campaign, viewpoint, until, await store.index(campaign, viewpoint, until))

    async def entries(self, positions: Collection[int]) -> dict[int, Any]:
        """By position, oldest first."""
        stored = await self.store.entries_at(self.campaign, self.viewpoint, positions)
        return {position: msgspec.json.decode(entry) for position, entry in stored}

    async def locate(self, entry: str) -> int | None:
        return await self.store.locate(self.campaign, self.viewpoint, entry)

    async def has_seen(self, kind: str, subject: str) -> bool:
        return bool(await self.index.marks(topic(kind, subject), 0, self.until, 1))

    async def require_character(self, character: str) -> None:
        # A character's harm is shown with it, so that history starts when it first appears.
        if not await self.has_seen("harm", character):
            raise NO_CHARACTER()
