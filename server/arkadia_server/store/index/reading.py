"""Reads the index as one viewpoint. It answers in positions, which never leave the server."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import msgspec

from arkadia_server.store.database import Reader, Row
from arkadia_server.store.index import statements as sql
from arkadia_server.store.index.batch import listed
from arkadia_server.store.index.topics import HarmStep, Name
from arkadia_server.store.query import Query

WINDOW = 50_000  # positions a statement, so that others get a turn however long the log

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
    reader: Reader
    viewpoint: str

    async def places(self, rolls: Collection[str]) -> dict[str, Place]:
        """Of those that this viewpoint has seen, in the order that it saw them."""
        rows = await self._fetch(sql.PLACES, {"ids": list(rolls)})
        return {place.id: place for place in sorted(map(_place, rows), key=lambda p: p.first)}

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
        return [_place(row) for row in await self._page(query, values, after, until, limit, latest)]

    async def marks(
        self, topic: str, after: int, until: int, limit: int | None = None, *, latest: bool = False
    ) -> list[int]:
        most = until if limit is None else limit
        rows = await self._page(sql.MARKS[latest], {"topic": topic}, after, until, most, latest)
        return [position for _, position in rows]

    async def marks_of(self, topics: list[str]) -> list[int]:
        rows = await self._fetch(sql.MARKS_OF, {"topics": topics})
        return sorted({position for _, position in rows})

    async def values(self, kind: type[Value], until: int) -> list[tuple[int, Value]]:
        """What `value_topic` put in the marks, with their positions, in order."""
        prefix, decode = kind.__name__, msgspec.json.Decoder(kind).decode
        rows = await self._fetch(sql.VALUES, {"prefix": prefix, "until": until})
        found = sorted((at, topic) for topic, at in rows)
        return [(at, decode(topic[len(prefix) :])) for at, topic in found]

    async def tally(
        self, columns: tuple[str, ...], filters: Filters, after: int, until: int
    ) -> list[Row]:
        """The columns' values, then a count and a last position."""
        query = sql.tally(columns, frozenset(filters))
        groups: dict[Row, tuple[int, int]] = {}
        for window in _windows(after, until):
            for row in await self._fetch(query, {**filters, **window}):
                values = tuple(row[: len(columns)])
                count, last = groups.get(values, (0, 0))
                groups[values] = count + row[-2], max(last, row[-1])
        return [(*values, *counted) for values, counted in groups.items()]

    async def _page(
        self, query: Query, values: Filters, after: int, until: int, limit: int, latest: bool
    ) -> list[Row]:
        rows: list[Row] = []
        for window in list(_windows(after, until))[:: -1 if latest else 1]:
            if len(rows) < limit:
                rows += await self._fetch(query, {"limit": limit - len(rows), **values, **window})
        return rows[::-1] if latest else rows

    async def _fetch(self, query: Query, values: Filters) -> Sequence[Row]:
        listing = listed([self.viewpoint])
        return await self.reader.fetch(query, **values, viewpoint=self.viewpoint, listed=listing)


def _place(row: Row) -> Place:
    id, first, latest, corrected = row
    return Place(id, first, latest, bool(corrected))


def _windows(after: int, until: int) -> Iterator[dict[str, int]]:
    for start in range(after, until, WINDOW):
        yield {"after": start, "until": min(start + WINDOW, until)}
