"""Asking the index, as one viewpoint. It answers in positions, which never leave the server."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from arkadia_server.store.database import Database, Row
from arkadia_server.store.index import statements as sql
from arkadia_server.store.index.batch import listed
from arkadia_server.store.index.format import index_key
from arkadia_server.store.query import Query

WINDOW = 50_000  # positions a statement, so that none nears the deadline however long the log

# A column of `rolls` and its value; `character` is one of those who rolled, and each name that
# starts with `word` is folded text to find.
Filters = Mapping[str, object]


class Place(NamedTuple):
    """Where a viewpoint first saw a roll, and where it last did."""

    first: int
    latest: int


@dataclass(frozen=True, slots=True)
class Index:
    database: Database
    campaign: str
    viewpoint: str

    async def roll(self, roll: str) -> Place | None:
        rows = await self.database.quick.fetch(sql.ROLL, id=roll, **self._who())
        return Place(*rows[0]) if rows else None

    async def rolls(
        self, filters: Filters, after: int, until: int, limit: int, *, latest: bool = False
    ) -> list[Place]:
        """The first or the `latest` that match in (after, until], oldest first either way."""
        query = sql.search(frozenset(filters), latest)
        return [
            Place(*row) for row in await self._page(query, filters, after, until, limit, latest)
        ]

    async def marks(
        self, topic: str, after: int, until: int, limit: int | None = None, *, latest: bool = False
    ) -> list[int]:
        most = until if limit is None else limit
        rows = await self._page(sql.MARKS[latest], {"topic": topic}, after, until, most, latest)
        return [row[0] for row in rows]

    async def tally(
        self, columns: tuple[str, ...], filters: Filters, after: int, until: int
    ) -> list[Row]:
        """The columns' values, then a count and a last position. A group may come in parts."""
        query = sql.tally(columns, frozenset(filters))
        rows: list[Row] = []
        for window in _windows(after, until):
            rows += await self.database.slow.fetch(query, **filters, **window, **self._who())
        return rows

    async def _page(
        self, query: Query, values: Filters, after: int, until: int, limit: int, latest: bool
    ) -> list[Row]:
        rows: list[Row] = []
        for window in list(_windows(after, until))[:: -1 if latest else 1]:
            if len(rows) < limit:
                rows += await self.database.slow.fetch(
                    query, limit=limit - len(rows), **values, **window, **self._who()
                )
        return rows[::-1] if latest else rows

    def _who(self) -> dict[str, str]:
        listing = listed([self.viewpoint])
        return {
            "campaign": index_key(self.campaign),
            "viewpoint": self.viewpoint,
            "listed": listing,
        }


def _windows(after: int, until: int) -> Iterator[dict[str, int]]:
    for start in range(after, until, WINDOW):
        yield {"after": start, "until": min(start + WINDOW, until)}
