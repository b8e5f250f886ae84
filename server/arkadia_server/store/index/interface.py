"""What searches and statistics ask of a store."""

from typing import Protocol

from arkadia_server.store.index.reading import Index
from arkadia_server.store.interface import EntryReader


class IndexReader(EntryReader, Protocol):
    async def index(self, campaign: str, viewpoint: str, until: int) -> Index:
        """The audit index as this viewpoint sees it, once it holds the log up to `until`."""
