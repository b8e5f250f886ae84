"""The index's queries. Those that answer a seat are confined to its rows by `_seen`."""

from collections.abc import Collection
from functools import lru_cache
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    ColumnElement,
    Integer,
    Select,
    Table,
    Text,
    and_,
    bindparam,
    cast,
    delete,
    func,
    literal_column,
    not_,
    or_,
    select,
)

from arkadia_server.records import TABLE
from arkadia_server.store.index.checksums import SEEN_BY, TALLIES, TALLY_SUM_BITS
from arkadia_server.store.query import Query, for_each, holds, holds_any
from arkadia_server.store.schema import indexed, marks, rolls
from arkadia_server.store.statements import given, within


def _seen(table: Table, *columns: Any) -> Select[Any]:
    common = and_(table.c.audience == TABLE, not_(holds(table.c.overlaid, "listed")))
    own = table.c.audience == bindparam("viewpoint")
    return select(*columns).where(*given(table.c.campaign), or_(common, own))


def _page(found: Select[Any], position: ColumnElement[int], latest: bool) -> Query:
    ordered = found.where(*within(position)).order_by(position.desc() if latest else position)
    return Query(ordered.limit(bindparam("limit", type_=BigInteger)))


def _starting(column: ColumnElement[str]) -> list[ColumnElement[bool]]:
    """It is `:prefix`, alone or before a space. As a range, so that the key serves."""
    prefix = bindparam("prefix", type_=Text)
    return [column >= prefix, column < prefix + "!"]


def _matching(filters: Collection[str]) -> list[ColumnElement[bool]]:
    return [_condition(name) for name in sorted(filters)]


def _condition(name: str) -> ColumnElement[bool]:
    if name == "character":
        return holds(rolls.c.characters, name)
    return rolls.c[name] == bindparam(name)


def _columns(table: Table) -> list[ColumnElement[Any]]:
    """All but the key. A boolean is read as an integer, which is the same on both stores."""
    return [
        cast(c, Integer).label(c.name) if isinstance(c.type, Boolean) else c
        for c in list(table.c)[1:]
    ]


def _values(table: Table) -> Select[Any]:
    return select(*_columns(table)).where(*given(table.c.campaign))


PROGRESS = Query(_values(indexed))
ALL_ROWS = [Query(_values(table).where(*within(table.c.position))) for table in (rolls, marks)]
_twin = rolls.alias()
_by_id = select(_twin.c.position).where(
    _twin.c.campaign == rolls.c.campaign, _twin.c.id == rolls.c.id
)
UNFINDABLE_ROLLS = Query(
    select(rolls.c.position).where(
        *given(rolls.c.campaign), *within(rolls.c.position), rolls.c.position.not_in(_by_id)
    )
)
# Every key that starts with the campaign's id: one for each format.
KEYS = Query(select(indexed.c.campaign).where(*_starting(indexed.c.campaign)))
DROP = [Query(delete(table).where(*given(table.c.campaign))) for table in (rolls, marks, indexed)]

ROWS_OF_ROLLS = for_each(select(rolls).where(*given(rolls.c.campaign)), rolls.c.id, "ids")
ROWS_OF_MARKS = for_each(select(marks).where(*given(marks.c.campaign)), marks.c.topic, "topics")

# Whole rows, so that each can be checked.
_seen_rolls, _seen_marks = (_seen(table, *_columns(table)) for table in (rolls, marks))
PLACES = for_each(_seen_rolls, rolls.c.id, "ids")
MARKS_OF = for_each(_seen_marks, marks.c.topic, "topics")
VALUES = Query(_seen_marks.where(*_starting(marks.c.topic), marks.c.position <= bindparam("until")))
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
    """Rows as `is_sound_group` takes them. The position is that of the group's last roll."""
    shift, mask = TALLIES.index(columns) * TALLY_SUM_BITS, (1 << TALLY_SUM_BITS) - 1
    short_sum = literal_column(f"(rolls.tally_sums >> {shift}) & {mask}", BigInteger)
    groups = [*(rolls.c[name] for name in (*columns, *SEEN_BY)), short_sum]
    counted = _seen(rolls, *groups, func.count(), func.max(rolls.c.position))
    return Query(counted.where(*within(rolls.c.position), *_matching(filters)).group_by(*groups))
