"""Sheets from the cells of a spreadsheet."""

import unicodedata
from collections.abc import Sequence

from arkadia_client.protocol import limits
from arkadia_client.protocol.table_commands import CharacterAdd
from arkadia_rules.codes import DERIVED, SKILLS, Code
from arkadia_rules.messages import Message
from arkadia_rules.sheet import SKILL_LIMIT
from arkadia_rules.text import quotable
from arkadia_server.importing.columns import CELL, Unknown, describe, listed, read_columns
from arkadia_server.importing.grid import At, Grid
from arkadia_server.importing.headings import Field, is_summary
from arkadia_server.importing.layout import Line, Table, find_tables
from arkadia_server.importing.numbers import is_number, whole_number
from arkadia_server.importing.sheets import ParsedFile, Sheet
from arkadia_server.refusals import Reason

NO_HEADINGS = Reason(
    "invalid",
    "No headings were found. One row or column must hold “Name” and skills such as FOR or "
    "Strength, as in the template. The file starts with “{start}”.",
    "Aucun en-tête n’a été trouvé. Une ligne ou une colonne doit porter « Nom » et des "
    "compétences comme FOR ou Force, comme dans le modèle. Le fichier commence par « {start} ».",
)
NOT_UNDERSTOOD = Reason(
    "invalid",
    "Not understood: {columns}. Rename or remove each, or import with skip_unknown=true.",
    "Non reconnu : {columns}. Renommez ou supprimez ces données, ou importez sans elles.",
)
BAD_NUMBER = Reason(
    "invalid",
    "“{text}”, at {place}: {field} takes a whole number from {lowest} to {highest}.",
    "« {text} », en {place} : {field} attend un nombre entier de {lowest} à {highest}.",
)
FAILED_FORMULA = Reason(
    "invalid",
    "“{text}”, at {place}, is a formula with no result. "
    "Open the file in a spreadsheet, check that cell, and save it again.",
    "« {text} », en {place}, est une formule sans résultat. "
    "Ouvrez le fichier dans un tableur, vérifiez cette cellule, puis réenregistrez-le.",
)
NO_NAME = Reason(
    "invalid",
    "“{text}”, at {place}, belongs to a sheet that has no name.",
    "« {text} », en {place}, appartient à une fiche sans nom.",
)
LONG_NAME = Reason(
    "invalid",
    "“{text}”, at {place}: a name holds at most {limit} characters.",
    "« {text} », en {place} : un nom compte au plus {limit} caractères.",
)
SKIPPED = Message("Not understood, and left out: {columns}.", "Non reconnu, et ignoré : {columns}.")
NO_TABLE = Message(
    "The worksheet “{title}” has no headings, and was not read.",
    "La feuille « {title} » n’a pas d’en-têtes, et n’a pas été lue.",
)
NOT_A_SHEET = Message(
    "“{text}” ({place}) was not read as a sheet.",
    "« {text} » ({place}) n’a pas été lu comme une fiche.",
)
NAME_ALONE = Message(
    "“{text}” ({place}) has a name and no value: check that it is a character.",
    "« {text} » ({place}) a un nom et aucune valeur : vérifiez que c’est un personnage.",
)
HIDDEN_SHEETS = Message(
    "Hidden in the spreadsheet, and left out: {cells}.",
    "Masqué dans le tableur, et ignoré : {cells}.",
)
HIDDEN_VALUES = Message(
    "Hidden in the spreadsheet, but read: {cells}.", "Masqué dans le tableur, mais lu : {cells}."
)

_LINES_REPORTED = 20


def read_grids(grids: Sequence[Grid], parsed: ParsedFile, *, skip_unknown: bool) -> None:
    layouts = [(grid, find_tables(grid)) for grid in grids if grid.cells]
    if layouts and not any(layout.tables for _, layout in layouts):
        cells = layouts[0][0].cells
        raise NO_HEADINGS(start=quotable(cells[min(cells)]))
    _leave_out_hidden([table for _, layout in layouts for table in layout.tables], parsed)
    tables = [(table, read_columns(table)) for _, layout in layouts for table in layout.tables]
    _report([each for _, columns in tables for each in columns.unknown], parsed, skip_unknown)
    for grid, layout in layouts:
        if layout.tables:
            _report_numbers_above(grid, layout.above, parsed)
        else:
            parsed.warnings.append(NO_TABLE.format(title=quotable(grid.title or "")))
    hidden_values: list[tuple[Grid, At]] = []
    for table, columns in tables:
        grid = table.grid
        for line in table.characters:
            cells_by_field = {f: line[n] for f, n in columns.positions.items() if n in line}
            _read_line(grid, cells_by_field, parsed, has_values=len(columns.positions) > 1)
            hidden_values += [(grid, at) for at in cells_by_field.values() if at in grid.hidden]
    _warn(HIDDEN_VALUES, hidden_values, parsed)


def _quoted(grid: Grid, at: At) -> dict[str, object]:
    return {"text": quotable(grid.cells[at]), "place": grid.place(at)}


def _warn(warning: Message, cells: Sequence[tuple[Grid, At]], parsed: ParsedFile) -> None:
    if cells:
        named = listed(cells, lambda cell: CELL.format(**_quoted(*cell)))
        parsed.warnings.append(warning.format(cells=named))


def _leave_out_hidden(tables: Sequence[Table], parsed: ParsedFile) -> None:
    """A hidden character may be the GM's secret, so it is treated like a hidden worksheet."""
    left_out = []
    for table in tables:
        lines, table.characters = table.characters, []
        for line in lines:
            if table.grid.hidden.issuperset(line.values()):
                left_out.append((table.grid, min(line.values())))
            else:
                table.characters.append(line)
    _warn(HIDDEN_SHEETS, left_out, parsed)


def _report(unknown: Sequence[Unknown], parsed: ParsedFile, skip_unknown: bool) -> None:
    if not skip_unknown and any(column.has_values for column in unknown):
        raise NOT_UNDERSTOOD(columns=describe([each for each in unknown if each.has_values]))
    if unknown:
        parsed.warnings.append(SKIPPED.format(columns=describe(unknown)))


def _report_numbers_above(grid: Grid, lines: Sequence[Line], parsed: ParsedFile) -> None:
    """Words before the headings are a title. Numbers there may be a sheet out of place."""
    suspects = [line for line in lines if any(is_number(grid.cells[at]) for at in line.values())]
    for line in suspects[:_LINES_REPORTED]:
        parsed.warnings.append(NOT_A_SHEET.format(**_quoted(grid, min(line.values()))))


def _read_line(grid: Grid, cells: dict[Field, At], parsed: ParsedFile, *, has_values: bool) -> None:
    name = cells.get("name")
    if name is None:
        # Formulas are often filled down past the last character.
        if typed := [at for at in cells.values() if at not in grid.formulas]:
            raise NO_NAME(**_quoted(grid, typed[0]))
    elif is_summary(grid.cells[name]):
        parsed.warnings.append(NOT_A_SHEET.format(**_quoted(grid, name)))
    else:
        parsed.add(_sheet(grid, cells))
        if has_values and len(cells) == 1:
            parsed.warnings.append(NAME_ALONE.format(**_quoted(grid, name)))


def _sheet(grid: Grid, cells: dict[Field, At]) -> Sheet:
    if failed := [at for at in cells.values() if at in grid.failed]:
        raise FAILED_FORMULA(**_quoted(grid, failed[0]))
    name = unicodedata.normalize("NFC", grid.cells[cells["name"]])
    if len(name) > limits.NAME_LENGTH:
        raise LONG_NAME(**_quoted(grid, cells["name"]), limit=limits.NAME_LENGTH)
    values = {code: _value(grid, at, code) for code, at in cells.items() if code != "name"}
    armour = values.get("ARMURE")
    skills = {code: values[code] for code in SKILLS if code in values}
    derived = {code: values[code] for code in DERIVED if code in values}
    body = CharacterAdd(name=name, skills=skills, armour=armour)
    return Sheet(grid.place(cells["name"]), body, derived)


def _value(grid: Grid, at: At, code: Code) -> int:
    # A cell that became a date holds a number of five digits, which an override would accept.
    highest = SKILL_LIMIT if code in SKILLS else limits.MODIFIER_VALUE
    lowest = 0 if code == "ARMURE" else -highest
    value = whole_number(grid.cells[at])
    if value is None or not lowest <= value <= highest:
        raise BAD_NUMBER(**_quoted(grid, at), field=code, lowest=lowest, highest=highest)
    return value
