"""Finding the tables of a worksheet, with their characters in rows or in columns."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from arkadia_server.importing.grid import At, Grid
from arkadia_server.importing.headings import Field, field_of
from arkadia_server.importing.numbers import is_number

# A row, or a column if the characters are in columns: its cells, by their position along it.
Line = dict[int, At]


@dataclass(slots=True)
class Table:
    grid: Grid
    in_columns: bool
    headings: Line
    characters: list[Line] = field(default_factory=list)


class Layout(NamedTuple):
    tables: list[Table]
    above: list[Line]  # what comes before the first headings


def heading_count(grid: Grid) -> int:
    """How many headings the best row or column has."""
    known = _known(grid)
    return max(_most(_fields_by_line(known, in_columns=way)) for way in (False, True))


def find_tables(grid: Grid) -> Layout:
    known = _known(grid)
    by_row, by_column = (_fields_by_line(known, in_columns=way) for way in (False, True))
    in_columns = _most(by_column) > _most(by_row)
    fields = by_column if in_columns else by_row
    names_only = _most(fields) == 1
    layout = Layout([], [])
    for index, line in _lines(grid, in_columns=in_columns):
        found = fields.get(index, set())
        numbers = sum(is_number(grid.cells[at]) for at in line.values()) if found else 0
        if layout.tables:
            # A character may be called Guide, but has numbers, and headings have none.
            is_headings = len(found) > 1 and not numbers
        else:
            is_headings = found == {"name"} if names_only else len(found) > max(1, numbers)
        if is_headings:
            layout.tables.append(Table(grid, in_columns, line))
        else:
            (layout.tables[-1].characters if layout.tables else layout.above).append(line)
    return layout


def _known(grid: Grid) -> dict[At, Field]:
    fields = {text: field_of(text) for text in set(grid.cells.values())}
    return {at: found for at, text in grid.cells.items() if (found := fields[text])}


def _fields_by_line(known: dict[At, Field], *, in_columns: bool) -> dict[int, set[Field]]:
    lines: dict[int, set[Field]] = defaultdict(set)
    for at, found in known.items():
        lines[at.column if in_columns else at.row].add(found)
    return lines


def _most(fields: dict[int, set[Field]]) -> int:
    return max(map(len, fields.values()), default=0)


def _lines(grid: Grid, *, in_columns: bool) -> list[tuple[int, Line]]:
    lines: dict[int, Line] = defaultdict(dict)
    for at in sorted(grid.cells):
        index, position = (at.column, at.row) if in_columns else at
        lines[index][position] = at
    return sorted(lines.items())
