"""The queries of an index in memory. `_seen` confines those that answer a seat to its rows."""

from collections.abc import Collection
from functools import lru_cache
from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Select,
    Table,
    Text,
    and_,
    bindparam,
    func,
    not_,
    or_,
    select,
)

from arkadia_server.records import TABLE
from arkadia_server.store.index.tables import marks, rolls
from arkadia_server.store.query import (
    Query,
    for_each,
    holds,
    holds_any,
    insertion_if_new,
    replacement,
)
from arkadia_server.store.statements import given, within

# The filter `loose` takes the rolls of no session that were first seen within these bounds, and
# `read_with` takes a session's own besides.
LOOSE = "loose_after", "loose_until"


def _seen(table: Table, *columns: Any) -> Select[Any]:
    common = and_(table.c.audience == TABLE, not_(holds(table.c.overlaid, "listed")))
    own = table.c.audience == bindparam("viewpoint")
    return select(*columns).where(or_(common, own))


def _page(found: Select[Any], position: ColumnElement[int], latest: bool) -> Query:
    ordered = found.where(*within(position)).order_by(position.desc() if latest else position)
    return Query(ordered.limit(bindparam("limit", type_=BigInteger)))


def starting(column: ColumnElement[str]) -> list[ColumnElement[bool]]:
    """It is `:prefix`, alone or before a space. As a range, so that the key serves."""
    prefix = bindparam("prefix", type_=Text)
    return [column >= prefix, column < prefix + "!"]


def _matching(filters: Collection[str]) -> list[ColumnElement[bool]]:
    return [_condition(name) for name in sorted(filters) if name not in LOOSE]


def _condition(name: str) -> ColumnElement[bool]:
    if name == "character":
        return holds(rolls.c.characters, name)
    if name in ("loose", "read_with"):
        after, until = (bindparam(bound, type_=BigInteger) for bound in LOOSE)
        loose = and_(rolls.c.session.is_(None), rolls.c.position > after, rolls.c.position <= until)
        return loose if name == "loose" else or_(rolls.c.session == bindparam(name), loose)
    return rolls.c[name] == bindparam(name)


ADD_ROLLS, ADD_MARKS = replacement(rolls), insertion_if_new(marks)
ROWS_OF_ROLL = Query(select(rolls).where(*given(rolls.c.id)))

_seen_rolls = _seen(rolls, rolls.c.id, rolls.c.position, rolls.c.latest, rolls.c.corrected)
_seen_marks = _seen(marks, marks.c.topic, marks.c.position)
PLACES = for_each(_seen_rolls, rolls.c.id, "ids")
MARKS_OF = for_each(_seen_marks, marks.c.topic, "topics")
VALUES = Query(_seen_marks.where(*starting(marks.c.topic), marks.c.position <= bindparam("until")))
MARKS = {
    latest: _page(_seen_marks.where(*given(marks.c.topic)), marks.c.position, latest)
    for latest in (False, True)
}


@lru_cache(maxsize=256)
def search(filters: frozenset[str], terms: tuple[tuple[int, bool], ...], latest: bool) -> Query:
    """For each term: how many needles it has, and whether it has ids."""
    found = _seen_rolls.where(*_matching(filters))
    for n, (needles, has_ids) in enumerate(terms):
        by_words = [holds(rolls.c.words, f"word{n}_{m}") for m in range(needles)]
        by_ids = [holds_any(rolls.c.characters, f"ids{n}")] if has_ids else []
        found = found.where(or_(*by_words, *by_ids))
    return _page(found, rolls.c.position, latest)


@lru_cache
def tally(columns: tuple[str, ...], filters: frozenset[str]) -> Query:
    """Each group's values, its count, and the position of its last roll."""
    groups = [rolls.c[name] for name in columns]
    counted = _seen(rolls, *groups, func.count(), func.max(rolls.c.position))
    return Query(counted.where(*within(rolls.c.position), *_matching(filters)).group_by(*groups))
