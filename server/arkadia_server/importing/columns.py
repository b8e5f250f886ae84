"""Which value each column of a table holds. With characters in columns, read "row"."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from arkadia_rules.messages import Message
from arkadia_rules.text import quotable
from arkadia_server.importing.grid import At, Grid
from arkadia_server.importing.headings import (
    Field,
    closest_heading,
    field_of,
    is_corner,
    is_summary,
)
from arkadia_server.importing.layout import Table
from arkadia_server.importing.numbers import is_number
from arkadia_server.refusals import Reason

T = TypeVar("T")

LISTED = 20  # cells named in one message; the rest are counted

GIVEN_TWICE = Reason(
    "invalid",
    "{field} is given twice: “{first}” at {first_place}, and “{second}” at {second_place}.",
    "{field} figure deux fois : « {first} » en {first_place}, et « {second} » en {second_place}.",
)
NO_NAMES = Reason(
    "invalid",
    "The table at {place} has no names. Put them under the heading “Name”.",
    "Le tableau en {place} n’a pas de noms. Placez-les sous l’en-tête « Nom ».",
)
THE_NAME = Message("The name", "Le nom")
CELL = Message("“{text}” ({place})", "« {text} » ({place})")
UNKNOWN_BUT_CLOSE = Message(
    "“{text}” ({place}; perhaps {close})", "« {text} » ({place} ; peut-être {close})"
)
NO_HEADING = Message("“{text}”, with no heading ({place})", "« {text} », sans en-tête ({place})")
OTHERS = Message("and {count} more", "et {count} de plus")


class Unknown(NamedTuple):
    """A column that is not understood."""

    grid: Grid
    at: At  # its heading or, with none, its first cell
    has_heading: bool
    has_values: bool  # and is not a title or a total


class Columns(NamedTuple):
    positions: dict[Field, int]
    unknown: list[Unknown]


def read_columns(table: Table) -> Columns:
    positions = _known_positions(table)
    first_cells: dict[int, At] = {}
    for line in reversed(table.characters):
        first_cells |= line
    if "name" not in positions and table.characters:
        positions["name"] = _unheaded_names(table, first_cells, before=min(positions.values()))
    return Columns(positions, list(_unknown(table, first_cells, {*positions.values()})))


def _unknown(table: Table, first_cells: dict[int, At], known: set[int]) -> Iterator[Unknown]:
    filled = Counter(n for line in (table.headings, *table.characters) for n in line)
    # Above characters in columns, a title is one cell alone, or has an empty row under it.
    top = start = min(known) if table.in_columns else 0
    while top - 1 in filled:
        top -= 1
    for n in sorted(filled.keys() - known):
        if n >= start or filled[n] > 1:
            at = table.headings.get(n) or first_cells[n]
            has_values = n >= top and n in first_cells and not is_summary(table.grid.cells[at])
            yield Unknown(table.grid, at, n in table.headings, has_values)


def _known_positions(table: Table) -> dict[Field, int]:
    grid = table.grid
    positions: dict[Field, int] = {}
    for position, at in table.headings.items():
        field = field_of(grid.cells[at])
        if field and positions.setdefault(field, position) != position:
            first = table.headings[positions[field]]
            raise GIVEN_TWICE(
                field=THE_NAME if field == "name" else field,
                first=quotable(grid.cells[first]),
                first_place=grid.place(first),
                second=quotable(grid.cells[at]),
                second_place=grid.place(at),
            )
    return positions


def _unheaded_names(table: Table, first_cells: dict[int, At], before: int) -> int:
    """The nearest column of text before the values, if its heading is blank or a corner's."""
    cells = table.grid.cells
    for position in sorted((n for n in first_cells if n < before), reverse=True):
        heading = cells[table.headings[position]] if position in table.headings else ""
        if is_corner(heading) and not is_number(cells[first_cells[position]]):
            return position
    raise NO_NAMES(place=table.grid.place(min(table.headings.values())))


def describe(unknown: Sequence[Unknown]) -> Message:
    return listed(unknown, _describe)


def listed(things: Sequence[T], describe_one: Callable[[T], Message]) -> Message:
    items = [describe_one(thing) for thing in things[:LISTED]]
    if len(things) > LISTED:
        items.append(OTHERS.format(count=len(things) - LISTED))
    return Message(", ".join(item.en for item in items), ", ".join(item.fr for item in items))


def _describe(column: Unknown) -> Message:
    text = column.grid.cells[column.at]
    close = closest_heading(text) if column.has_heading else None
    wording = UNKNOWN_BUT_CLOSE if close else CELL if column.has_heading else NO_HEADING
    return wording.format(text=quotable(text), place=column.grid.place(column.at), close=close)
