"""The worksheets of an xlsx file, read by openpyxl's parsers.

`load_workbook` would not do. It makes an object for each cell of a merged range, however large,
and its read-only mode tells neither which rows are hidden nor which formulas have no result.
"""

import io
import re
from itertools import product
from typing import Any
from xml.etree.ElementTree import Element, iterparse

from openpyxl.reader.strings import read_string_table
from openpyxl.reader.workbook import WorkbookParser
from openpyxl.utils import range_boundaries
from openpyxl.worksheet import _reader as xlsx
from openpyxl.xml.constants import ARC_WORKBOOK, MAX_COLUMN

from arkadia_rules.messages import Message
from arkadia_rules.text import quotable
from arkadia_server.importing.archive import DAMAGED, Archive
from arkadia_server.importing.grid import CELL_LENGTH, CELLS, TOO_MANY_CELLS, At, Grid, tidy
from arkadia_server.importing.numbers import is_number
from arkadia_server.refusals import Reason, Refusal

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

_ESCAPE = re.compile("_x000[9AD]_")  # tabs and line ends
_TRUE = ("1", "true")


def read_workbook(data: bytes, warnings: list[Message]) -> list[Grid]:
    try:
        return _read_grids(Archive(data), warnings)
    except Refusal:
        raise
    except Exception:  # zipfile, expat and openpyxl have no common error for a damaged file
        raise DAMAGED() from None


def _read_grids(archive: Any, warnings: list[Message]) -> list[Grid]:
    if ARC_WORKBOOK not in archive:
        raise NOT_XLSX()
    workbook: Any = WorkbookParser(archive, ARC_WORKBOOK, keep_links=False)
    workbook.parse()
    if len(workbook.sheets) > WORKSHEETS:
        raise TOO_MANY_WORKSHEETS(limit=WORKSHEETS)
    strings: list[str] = []
    for link in workbook.rels.values():
        if link.Type.endswith("/sharedStrings"):
            strings = [*map(_text, read_string_table(io.BytesIO(archive.read(link.Target))))]
    grids, cells_left = [], CELLS
    for sheet in workbook.sheets:
        link = workbook.rels[sheet.id]
        if sheet.state not in (None, "visible"):
            warnings.append(HIDDEN_WORKSHEET.format(title=quotable(sheet.name)))
        elif link.Type.endswith("/worksheet"):
            grid = Grid(sheet.name if len(workbook.sheets) > 1 else None, cells_left=cells_left)
            _fill(grid, io.BytesIO(archive.read(link.Target)), strings)
            grids.append(grid)
            cells_left = grid.cells_left
    return grids


def _fill(grid: Grid, xml: io.BytesIO, strings: list[str]) -> None:
    parser: Any = xlsx.WorkSheetParser(xml, strings, data_only=True)
    hidden_rows, hidden_columns = set(), bytearray(MAX_COLUMN)
    for _, element in iterparse(xml):
        hidden = element.get("hidden") in _TRUE
        if element.tag == xlsx.ROW_TAG:
            row, cells = parser.parse_row(element)
            for cell, source in zip(cells, element, strict=True):
                _put(grid, cell, source)
            if hidden:
                hidden_rows.add(row - 1)
            element.clear()
            parser.row_dimensions.clear()
        elif element.tag == xlsx.COL_TAG and hidden:
            span = slice(int(element.attrib["min"]) - 1, int(element.attrib["max"]))
            hidden_columns[span] = b"\1" * len(hidden_columns[span])
        elif element.tag.endswith("}mergeCell"):
            _spread(grid, element.attrib["ref"])
    grid.hidden = {at for at in grid.cells if at.row in hidden_rows or hidden_columns[at.column]}


def _put(grid: Grid, cell: dict[str, Any], source: Element) -> None:
    at, value = At(cell["row"] - 1, cell["column"] - 1), cell["value"]
    formula = source.findtext(xlsx.FORMULA_TAG)
    empty_text = source.get("t") == "str" and source.find(xlsx.VALUE_TAG) is not None
    uncomputed = formula is not None and value is None and not empty_text
    grid.put(at, tidy(f"={formula}") if uncomputed else _shown(value))
    if at in grid.cells and formula is not None:
        grid.formulas.add(at)
    if at in grid.cells and (uncomputed or cell["data_type"] == "e"):
        grid.failed.add(at)


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return f"{value:.15g}"  # as a spreadsheet does, which hides the noise of binary fractions
    return "" if value is None else _text(str(value))


def _text(saved: str) -> str:
    return tidy(_ESCAPE.sub(" ", saved, count=CELL_LENGTH))


def _spread(grid: Grid, merged: str) -> None:
    """A number in merged cells stands for each of them."""
    left, top, right, bottom = range_boundaries(merged)
    if not (left and top and right and bottom):  # whole rows or columns
        return
    text = grid.cells.get(At(top - 1, left - 1), "")
    rows, columns = range(top - 1, bottom), range(left - 1, right)
    if is_number(text) and rows and columns:
        if len(rows) * len(columns) > grid.cells_left:
            raise TOO_MANY_CELLS(limit=CELLS)
        for row, column in product(rows, columns):
            grid.put(At(row, column), text)
