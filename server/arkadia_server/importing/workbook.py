"""The worksheets of an xlsx file.

openpyxl would load every style, pad each row to its last cell, and show a formula with no saved
result as an empty cell. This reads the filled cells alone.
"""

import posixpath
import re
from itertools import product
from typing import NamedTuple

from arkadia_rules.messages import Message
from arkadia_rules.text import quotable
from arkadia_server.importing.archive import DAMAGED, Archive, Attributes
from arkadia_server.importing.grid import CELL_LENGTH, CELLS, TOO_MANY_CELLS, At, Grid, tidy
from arkadia_server.importing.numbers import is_number
from arkadia_server.refusals import Reason

WORKSHEETS = 1000

NOT_XLSX = Reason(
    "invalid",
    "This is not an xlsx file: it may be ods, Numbers or zip. Save the sheets as xlsx or CSV.",
    "Ce fichier n’est pas un xlsx : c’est peut-être un ods, un Numbers ou un zip. "
    "Enregistrez les fiches en xlsx ou en CSV.",
)
TOO_MANY_WORKSHEETS = Reason(
    "too_large",
    "An xlsx file holds at most {limit} worksheets.",
    "Un fichier xlsx compte au plus {limit} feuilles.",
)
HIDDEN_WORKSHEET = Message(
    "The worksheet “{title}” is hidden, and was not read.",
    "La feuille « {title} » est masquée, et n’a pas été lue.",
)

_WORKBOOK = "xl/workbook.xml"
_LINKS = "xl/_rels/workbook.xml.rels"
_REFERENCE = re.compile("([A-Z]{1,3})([1-9][0-9]{0,6})")
_ESCAPE = re.compile("_x(000[9AD]|005F)_")  # tabs, line ends and the underscore itself


class _Link(NamedTuple):
    kind: str
    part: str


def read_workbook(data: bytes, warnings: list[Message]) -> list[Grid]:
    archive = Archive(data)
    if _WORKBOOK not in archive:
        raise NOT_XLSX()
    links = _links(archive)
    strings = _shared_strings(archive, links)
    worksheets = _elements(archive, _WORKBOOK, "sheet")
    grids, room = [], CELLS
    for worksheet in worksheets:
        title = worksheet.get("name", "")
        link = next((links.get(id_) for key, id_ in worksheet.items() if key.endswith(":id")), None)
        if link is None:
            raise DAMAGED()
        if worksheet.get("state", "visible") != "visible":
            warnings.append(HIDDEN_WORKSHEET.format(title=quotable(title)))
        elif link.kind == "worksheet":
            grid = Grid(title if len(worksheets) > 1 else None, room=room)
            archive.walk(link.part, _Worksheet(grid, strings).visit)
            grids.append(grid)
            room = grid.room
    return grids


def _elements(archive: Archive, part: str, tag: str) -> list[Attributes]:
    found: list[Attributes] = []

    def visit(path: list[str], attributes: Attributes, _text: str) -> None:
        if path[-1] == tag:
            found.append(attributes)
        if len(found) > WORKSHEETS:
            raise TOO_MANY_WORKSHEETS(limit=WORKSHEETS)

    archive.walk(part, visit)
    return found


def _links(archive: Archive) -> dict[str, _Link]:
    return {
        link.get("Id", ""): _Link(
            link.get("Type", "").rpartition("/")[2],
            posixpath.normpath(posixpath.join("/xl", link.get("Target", ""))).lstrip("/"),
        )
        for link in _elements(archive, _LINKS, "Relationship")
    }


def _shared_strings(archive: Archive, links: dict[str, _Link]) -> list[str]:
    strings: list[str] = []
    runs: list[str] = []

    def visit(path: list[str], _attributes: Attributes, text: str) -> None:
        if _is_text_run(path):
            runs.append(text)
        elif path[-1] == "si":
            strings.append(_text("".join(runs)))
            runs.clear()

    if link := next((link for link in links.values() if link.kind == "sharedStrings"), None):
        archive.walk(link.part, visit)
    return strings


def _is_text_run(path: list[str]) -> bool:
    return path[-1] == "t" and "rPh" not in path  # rPh is a guide to pronunciation


def _text(saved: str) -> str:
    return tidy(_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), saved, count=CELL_LENGTH))


def _at(reference: str) -> At:
    if not (found := _REFERENCE.fullmatch(reference)):
        raise DAMAGED()
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return At(int(found[2]) - 1, column - 1)


class _Worksheet:
    """Fills a grid. A cell that gives no reference follows the one before it."""

    def __init__(self, grid: Grid, strings: list[str]) -> None:
        self._grid = grid
        self._strings = strings
        self._row = self._column = 0
        self._value: list[str] = []
        self._formula: str | None = None

    def visit(self, path: list[str], attributes: Attributes, text: str) -> None:
        tag = path[-1]
        if tag == "c":
            self._end_cell(attributes)
        elif tag == "row":
            self._row, self._column = self._row + 1, 0
        elif tag == "mergeCell":
            self._spread(attributes.get("ref", ""))
        elif "c" in path:
            if tag == "f":
                self._formula = text
            elif tag == "v" or _is_text_run(path):
                self._value.append(text)

    def _end_cell(self, attributes: Attributes) -> None:
        if "r" in attributes:
            self._row, self._column = _at(attributes["r"])
        self._column += 1
        if not self._value and self._formula is None:
            return
        at, kind = At(self._row, self._column - 1), attributes.get("t", "n")
        saved = "".join(self._value)
        uncomputed = self._formula is not None and not saved and not (self._value and kind == "str")
        self._grid.put(at, tidy(f"={self._formula}") if uncomputed else self._shown(kind, saved))
        if self._formula is not None and at in self._grid.cells:
            self._grid.formulas.add(at)
        if uncomputed or (saved and kind == "e"):
            self._grid.failed.add(at)
        self._value, self._formula = [], None

    def _shown(self, kind: str, saved: str) -> str:
        if not saved:
            return ""
        if kind == "s":
            return self._strings[abs(int(saved))]
        if kind == "b":
            return "TRUE" if saved == "1" else "FALSE"
        # A spreadsheet shows 15 digits, which hides the noise of binary fractions.
        return f"{float(saved):.15g}" if kind == "n" else _text(saved)

    def _spread(self, reference: str) -> None:
        """A number in merged cells stands for each of them."""
        first, _, last = reference.partition(":")
        start, end = _at(first), _at(last or first)
        text = self._grid.cells.get(start, "")
        if is_number(text) and start.row <= end.row and start.column <= end.column:
            rows, columns = range(start.row, end.row + 1), range(start.column, end.column + 1)
            if len(rows) * len(columns) > self._grid.room:
                raise TOO_MANY_CELLS(limit=CELLS)
            for row, column in product(rows, columns):
                self._grid.put(At(row, column), text)
