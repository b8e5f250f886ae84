"""Reads the index as one viewpoint. It answers in positions, which never leave the server."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import msgspec

from arkadia_server.store.database import Database, Row
from arkadia_server.store.index import statements as sql
from arkadia_server.store.index.batch import listed
from arkadia_server.store.index.format import index_key
from arkadia_server.store.index.topics import HarmStep, Name
from arkadia_server.store.query import Query

WINDOW = 50_000  # positions a statement, so that none nears the deadline however long the log

# A column of `rolls` and its value; `character` is one of those involved.
Filters = Mapping[str, object]
Value = TypeVar("Value", HarmStep, Name)


class Term(NamedTuple):
    """A roll matches if its words hold one of the needles, or if it involves one of the ids."""

    needles: list[str]
    ids: list[str]


class Place(NamedTuple):
    """Where a viewpoint first saw a roll, and where it last did."""

    id: str
    first: int
    latest: int
    corrected: bool


@dataclass(frozen=True, slots=True)
class Index:
    database: Database
    campaign: str
    viewpoint: str

    async def places(self, rolls: Collection[str]) -> dict[str, Place]:
        """Of those that this viewpoint has seen, in the order that it saw them."""
        rows = await self.database.quick.fetch(sql.PLACES, ids=list(rolls), **self._who())
        return {row[0]: Place(*row) for row in sorted(rows, key=lambda row: row[1])}

    async def rolls(
        self,
        filters: Filters,
        after: int,
        until: int,
        limit: int,
        terms: Sequence[Term] = (),
        *,
        latest: bool = False,
    ) -> list[Place]:
        """The first or the `latest` that match in (after, until], oldest first either way."""
        terms = sorted(terms, key=lambda term: len(term.ids))  # the cheapest tests first
        shapes = tuple((len(needles), bool(ids)) for needles, ids in terms)
        values = dict(filters)
        for n, (needles, ids) in enumerate(terms):
            values |= {f"ids{n}": ids} | {f"word{n}_{m}": text for m, text in enumerate(needles)}
        query = sql.search(frozenset(filters), shapes, latest)
        return [Place(*row) for row in await self._page(query, values, after, until, limit, latest)]

    async def marks(
        self, topic: str, after: int, until: int, limit: int | None = None, *, latest: bool = False
    ) -> list[int]:
        most = until if limit is None else limit
        rows = await self._page(sql.MARKS[latest], {"topic": topic}, after, until, most, latest)
        return [row[0] for row in rows]

    async def marks_of(self, topics: list[str]) -> list[int]:
        rows = await self.database.slow.fetch(sql.MARKS_OF, topics=topics, **self._who())
        return sorted({row[0] for row in rows})

    async def values(self, kind: type[Value], until: int) -> list[tuple[int, Value]]:
        """What `value_topic` put in the marks, with their positions, in order."""
        prefix, decode = kind.__name__, msgspec.json.Decoder(kind).decode
        rows = await self.database.slow.fetch(sql.VALUES, prefix=prefix, until=until, **self._who())
        return [(at, decode(topic[len(prefix) :])) for at, topic in sorted(map(tuple, rows))]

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
