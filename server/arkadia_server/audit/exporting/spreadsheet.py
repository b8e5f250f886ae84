"""CSV: one row a roll, in the dialect that the reader's spreadsheet expects."""

import codecs
import csv
import io
import re
from collections.abc import AsyncIterator, Iterable

from arkadia_client.protocol.kinds.views import CheckView, ModifierView
from arkadia_client.protocol.rolls import OpenRoll
from arkadia_rules.checks import D20
from arkadia_rules.messages import Language, Message
from arkadia_rules.visibility import PURPOSES
from arkadia_server.audit.exporting.extract import Extract
from arkadia_server.audit.exporting.standing import Standing, standing_rolls
from arkadia_server.audit.telling.rolls import tell_roll
from arkadia_server.audit.telling.words import (
    EDGES,
    KINDS,
    SESSION,
    VISIBILITIES,
    Words,
    joined,
    say,
)

Cell = Words | int | None
Row = dict[str, Cell]

SEPARATORS: dict[Language, str] = {"en": ",", "fr": ";"}
COLUMNS = {
    "time": Message("Time ({zone})", "Heure ({zone})"),
    "session": SESSION,
    "seat": Message("Rolled by", "Lancé par"),
    "character": Message("Character", "Personnage"),
    "kind": Message("Kind", "Type"),
    "visibility": Message("Visibility", "Visibilité"),
    "title": Message("Roll", "Jet"),
    "purpose": Message("Purpose", "Objet"),
    "label": Message("Label", "Libellé"),
    "skill": Message("Skill", "Compétence"),
    "dice": Message("Dice", "Dés"),
    "edge": Message("Advantage", "Avantage"),
    "face_1": Message("Die 1", "Dé 1"),
    "face_2": Message("Die 2", "Dé 2"),
    "more_faces": Message("More dice", "Autres dés"),
    "kept": Message("Kept", "Dé gardé"),
    "modifiers": Message("Modifiers", "Modificateurs"),
    "bonus": Message("Modifier total", "Somme des modificateurs"),
    "total": Message("Total", "Total"),
    "dc": Message("DC", "DC"),
    "outcome": Message("Outcome", "Résultat"),
    "other_character": Message("Opponent", "Adversaire"),
    "other_skill": Message("Opponent’s skill", "Compétence adverse"),
    "other_face_1": Message("Opponent’s die 1", "Dé 1 adverse"),
    "other_face_2": Message("Opponent’s die 2", "Dé 2 adverse"),
    "other_kept": Message("Opponent’s kept die", "Dé gardé adverse"),
    "other_modifiers": Message("Opponent’s modifiers", "Modificateurs adverses"),
    "other_total": Message("Opponent’s total", "Total adverse"),
    "masked": Message("Masked", "Masqué"),
    "physical": Message("Physical dice", "Dés physiques"),
    "revealed": Message("Revealed", "Révélé"),
    "overruled": Message("Overruled", "Décision du MJ"),
    "voided": Message("Voided", "Annulé"),
    "note": Message("GM’s note", "Note du MJ"),
    "id": Message("Id", "Identifiant"),
}
FLAGS = "masked", "physical", "revealed", "overruled", "voided"
YES = Message("yes", "oui")
UNLABELLED = Message("modifier", "modificateur")

# A formula may start a cell, or follow the other language's separator if the file is opened there.
_FORMULA = re.compile(r'(^|(?<=[,;]))(?=[\s"]*[=+\-@＝＋－＠])')


def _text(cell: Cell, language: Language) -> str:
    if cell is None or isinstance(cell, int):
        return "" if cell is None else str(cell)
    return _FORMULA.sub("'", say(cell, language))


def _line(cells: Iterable[Cell], language: Language) -> bytes:
    line = io.StringIO()
    writer = csv.writer(line, delimiter=SEPARATORS[language])
    writer.writerow(_text(cell, language) for cell in cells)
    return line.getvalue().encode()


def _faces(faces: list[int]) -> Row:
    # Brackets, or a spreadsheet would read "3 400" as a number and "3 4" as a date.
    row: Row = {"more_faces": " ".join(f"[{face}]" for face in faces[2:])}
    return row | {f"face_{place}": face for place, face in enumerate(faces[:2], 1)}


def _modifiers(modifiers: list[ModifierView]) -> Row:
    each = (joined([one["label"] or UNLABELLED, f"{one['value']:+}"], " ") for one in modifiers)
    return {"modifiers": joined(each), "bonus": sum(one["value"] for one in modifiers)}


def _check(check: CheckView) -> Row:
    row: Row = {"skill": check["skill"], "dice": f"D{D20}", "edge": EDGES.get(check["edge"])}
    row |= {"kept": check["kept"], "total": check["total"]}
    return row | _faces(check["faces"]) | _modifiers(check["modifiers"])


def _result(roll: OpenRoll) -> Row:
    row: Row
    match roll["kind"]:
        case "test":
            return _check(roll) | {"dc": roll["dc"]}
        case "opposed":
            row = _check(roll["second"]) | {"character": roll["second"]["character_name"]}
            row = {f"other_{column}": cell for column, cell in row.items()}
            return row | _check(roll["first"]) | {"character": roll["first"]["character_name"]}
        case "damage" | "wear":
            row = {"dice": f"D{roll['die']}" if roll["die"] else None, "kept": roll["kept"]}
            return row | {"edge": EDGES.get(roll["edge"])} | _faces(roll["faces"])
        case "free":
            row = {"dice": roll["formula"], "total": roll["total"]}
            return row | _faces(roll["faces"]) | _modifiers(roll["modifiers"])


def _row(standing: Standing, extract: Extract) -> Row:
    entry = standing.entry
    roll = entry["roll"]
    story = tell_roll(roll, entry["name"], entry.get("track_name"))
    row: Row = {
        "time": f"{extract.local(standing.at):%Y-%m-%d %H:%M:%S}",
        "session": standing.session,
        "seat": extract.seat_names.get(standing.seat or ""),
        "character": story.who,
        "kind": KINDS[roll["kind"]],
        "visibility": VISIBILITIES[roll["visibility"]],
        "title": story.title,
        "label": story.label,
        "outcome": story.verdict,
        "note": story.note,
        "id": roll["id"],
    }
    row |= {flag: YES for flag in FLAGS if roll.get(flag)}
    if roll["masked"]:
        return row
    if (roll["kind"] == "test" or roll["kind"] == "opposed") and "purpose" in roll:
        row["purpose"] = PURPOSES[roll["purpose"]]
    return row | _result(roll)


async def write_csv(extract: Extract) -> AsyncIterator[bytes]:
    titles = (title.format(zone=extract.zone) for title in COLUMNS.values())
    yield codecs.BOM_UTF8 + _line(titles, extract.language)
    async for standing in standing_rolls(extract):
        row = _row(standing, extract)
        yield _line(map(row.get, COLUMNS), extract.language)
