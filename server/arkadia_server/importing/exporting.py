"""The sheets that a seat may read, as files that the import takes back."""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from arkadia_client.protocol.sheet_file import SavedSheet, SavedTrack, SheetsFormat
from arkadia_client.protocol.state import StateView
from arkadia_rules.codes import SKILLS
from arkadia_rules.messages import Language
from arkadia_server.importing.exported_cells import FORMULA, HEADINGS, escaped, write_cell
from arkadia_server.importing.grid import column_letters
from arkadia_server.importing.template import SEPARATOR, TITLE, headings

Saved = dict[str, Any]
Rows = list[list[str | int]]


def saved_sheets(view: StateView, format: SheetsFormat) -> list[Saved]:
    """From the seat's own view, so they hold nothing that it cannot read."""
    tracks = defaultdict(list)
    for track in view["tracks"].values():
        if "full_die" in track:
            tracks[track["character"]].append(_among(track, SavedTrack.model_fields))
    return [
        {"name": character["name"], "character": id, "spells": [], "defeated": False}
        | _among(character, SavedSheet.model_fields.keys() - {"id", "archived"})
        | ({"archived": True} if character["archived"] else {})
        | {"tracks": tracks[id]}
        for id, character in view["characters"].items()
        if "skills" in character and (format == "json" or not character["archived"])
    ]


def weight(sheet: Saved, language: Language) -> int:
    """The most bytes that it adds to a file of any format."""
    cells = "".join(map(str, _rows([sheet], language)[1]))
    row = len(FORMULA.sub("'", cells).encode()) + cells.count('"')
    return max(len(_json([sheet], language)), row)


def _among(view: Mapping[str, object], fields: Any) -> Saved:
    return {field: value for field, value in view.items() if field in fields and value is not None}


def _json(sheets: list[Saved], _language: Language) -> bytes:
    lines = ",\n".join(json.dumps(sheet, ensure_ascii=False) for sheet in sheets)
    return f"[\n{lines}\n]\n".encode()


def _rows(sheets: list[Saved], language: Language) -> Rows:
    extras = [extra for extra in HEADINGS if any(extra in sheet for sheet in sheets)]
    rows: Rows = [[*headings(language), *(HEADINGS[extra].in_(language) for extra in extras)]]
    for sheet in sheets:
        values = [*(sheet["skills"][code] for code in SKILLS), sheet["armour"]]
        cells = [write_cell(extra, sheet.get(extra), language) for extra in extras]
        rows.append([escaped(sheet["name"]), *values, *cells])
    return rows


def _csv(sheets: list[Saved], language: Language) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=SEPARATOR.in_(language), quoting=csv.QUOTE_NONNUMERIC)
    for row in _rows(sheets, language):
        writer.writerow(FORMULA.sub("'", cell) if isinstance(cell, str) else cell for cell in row)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to show accents


def _xlsx(sheets: list[Saved], language: Language) -> bytes:
    # Imported here, since openpyxl would slow every start of the server for a rare download.
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    workbook, rows = Workbook(), _rows(sheets, language)
    worksheet, wrapped = workbook.worksheets[0], Alignment(vertical="top", wrap_text=True)
    worksheet.title, worksheet.freeze_panes = TITLE.in_(language), "B2"
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values, 1):
            cell = worksheet.cell(row, column, None if value == "" else value)
            if value and isinstance(value, str):
                cell.data_type = "s"  # or openpyxl makes a formula of `=1+1`
                cell.alignment = wrapped
                if FORMULA.match(value):
                    cell.quotePrefix = True  # so it stays text when the cell is edited
    for column, heading in enumerate(rows[0]):
        worksheet.cell(1, column + 1).font = Font(bold=True)
        is_number = isinstance(rows[-1][column], int)
        width = len(str(heading)) + 3 if is_number else 28
        worksheet.column_dimensions[column_letters(column)].width = width
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


WRITERS: dict[SheetsFormat, Callable[[list[Saved], Language], bytes]] = {
    "json": _json,
    "csv": _csv,
    "xlsx": _xlsx,
}
