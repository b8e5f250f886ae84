"""CSV: one row a roll, in the dialect that the reader's spreadsheet expects."""

import codecs
import re
from collections.abc import AsyncIterator, Iterable, Sequence
from functools import lru_cache

import msgspec

from arkadia_client.narration import Cast, narrate_roll
from arkadia_client.narration.notes import note_sentence
from arkadia_client.phrasing import Words, inert, joined, say
from arkadia_client.protocol.kinds.account import Working, edge_text, modifier_name
from arkadia_client.protocol.kinds.views import ModifierView
from arkadia_client.words import MARK_NAME, PURPOSE_NAME, SEVERITY_NAME, VISIBILITY_NAME, GameWords
from arkadia_rules.messages import Language, Message
from arkadia_server.audit.extracts.extract import Extract
from arkadia_server.audit.extracts.timeline import RollNow, Sequel, moments

Cell = Words | int | None
Row = dict[str, Cell]

CACHE_BYTES = 4 * 1024 * 1024  # of keys, for each export

SEPARATORS: dict[Language, str] = {"en": ",", "fr": ";"}
# People's own sheets refer to these by title and by place, so only add at the end.
COLUMNS = {
    "time": Message("Time ({zone})", "Heure ({zone})"),
    "session": GameWords.session,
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
    "physical": MARK_NAME["physical"],
    "revealed": MARK_NAME["revealed"],
    "overruled": Message("Overruled", "Décision du MJ"),
    "voided": MARK_NAME["voided"],
    "note": Message("GM’s note", "Note du MJ"),
    "id": Message("Id", "Identifiant"),
    "amended": MARK_NAME["amended"],
    "hidden_dc": MARK_NAME["hidden_dc"],
    "remarks": Message("Details", "Détails"),
    "taken": Message("Hit taken", "Coup encaissé"),
    "closed": Message("Closed with no harm", "Clos sans effet"),
    "dodged": Message("Avoided by a dodge", "Évité par une esquive"),
    "applied": Message("Harm applied", "Dégâts appliqués"),
    "hung": Message("Notes", "Notes"),
}

# A formula may start a cell, or follow the other language's separator if the file is opened there.
_FORMULA = re.compile(r'(^|(?<=[,;]))(?=[\s"]*[=+\-@＝＋－＠])')
_HARMLESS = re.compile(r"[0-9a-f][0-9a-f :-]*")  # as a time or an id is
_ID = list(COLUMNS).index("id")
_BEFORE_ID, _AFTER_ID = list(COLUMNS)[2:_ID], list(COLUMNS)[_ID + 1 :]
_UNTOLD = dict.fromkeys(("id", "at", "session", "proof"))  # no narration reads these


def _escaped(text: str, language: Language) -> str:
    if _HARMLESS.fullmatch(text):
        return text
    text = _FORMULA.sub("'", inert(text))
    needs_quotes = '"' in text or SEPARATORS[language] in text
    return '"' + text.replace('"', '""') + '"' if needs_quotes else text


@lru_cache(maxsize=4096)
def _cell(cell: Words | int, language: Language) -> str:
    return str(cell) if isinstance(cell, int) else _escaped(say(cell, language), language)


def _cells(cells: Iterable[Cell], language: Language) -> str:
    texts = ["" if cell is None else _cell(cell, language) for cell in cells]
    return SEPARATORS[language].join(texts)


def _faces(faces: list[int]) -> Row:
    # Brackets, or a spreadsheet would read "3 400" as a number and "3 4" as a date.
    row: Row = {"more_faces": " ".join(f"[{face}]" for face in faces[2:])}
    return row | {f"face_{place}": face for place, face in enumerate(faces[:2], 1)}


def _modifiers(modifiers: Sequence[ModifierView]) -> Row:
    # The name goes first, or a spreadsheet would take the sign for the start of a formula.
    each = (
        joined([modifier_name(one["kind"], one["label"]), f"{one['value']:+}"], " ")
        for one in modifiers
    )
    return {"modifiers": joined(each), "bonus": sum(one["value"] for one in modifiers)}


def _working(working: Working) -> Row:
    row: Row = {"skill": working.skill, "dice": working.dice, "edge": edge_text(working.edge)}
    row |= {"kept": working.kept, "total": working.total, "dc": working.dc}
    row |= _faces([face.value for face in working.faces])
    return row if working.modifiers is None else row | _modifiers(working.modifiers)


def _row(now: RollNow, cast: Cast) -> Row:
    standing, after = now.standing, now.aftermath
    roll, told = standing.roll, narrate_roll(standing, cast)
    row: Row = {
        "seat": told.seat,
        "character": told.character,
        "kind": told.kind,
        "visibility": VISIBILITY_NAME[roll["visibility"]],
        "title": told.subject,
        "purpose": told.purpose and PURPOSE_NAME[told.purpose],
        "label": told.label,
        "outcome": told.verdict,
        "other_character": told.target,
        "masked": GameWords.yes if roll["masked"] else None,
        "note": joined(told.notes, " · "),
        "remarks": joined([told.beats, *told.remarks], " · "),
        "taken": GameWords.yes if after.taken else None,
        "closed": GameWords.yes if after.closed else None,
        "dodged": GameWords.yes if after.dodged else None,
        "applied": after.applied and SEVERITY_NAME[after.applied],
        "hung": joined(map(note_sentence, now.notes), " · "),
    }
    row |= dict.fromkeys(told.marks, GameWords.yes)
    for prefix, working in zip(("", "other_"), told.workings, strict=False):
        row |= {prefix + column: cell for column, cell in _working(working).items()}
    return row


class _Lines:
    """Caches the cells of rolls that differ only by time, session and id, as most do."""

    def __init__(self, extract: Extract) -> None:
        self._extract = extract
        self._cache: dict[bytes, tuple[str, str]] = {}
        self._cached_bytes = 0

    def of(self, at: str, session: str | None, now: RollNow) -> bytes:
        extract, language = self._extract, self._extract.language
        before, after = self._around_the_id(now)
        cells = (
            extract.local(at).isoformat(" ")[:19],
            _cell(extract.session_name(session) or "", language),
            before,
            _escaped(now.standing.roll["id"], language),
            after,
        )
        return f"{SEPARATORS[language].join(cells)}\r\n".encode()

    def _around_the_id(self, now: RollNow) -> tuple[str, str]:
        roll, seat, _at, *rest = now.standing
        key = msgspec.msgpack.encode(({**roll, **_UNTOLD}, seat, rest, now.aftermath, now.notes))
        if told := self._cache.get(key):
            return told
        if self._cached_bytes > CACHE_BYTES:
            self._cache, self._cached_bytes = {}, 0
        self._cached_bytes += len(key)
        row, language = _row(now, self._extract.cast), self._extract.language
        told = _cells(map(row.get, _BEFORE_ID), language), _cells(map(row.get, _AFTER_ID), language)
        self._cache[key] = told
        return told


async def write_csv(extract: Extract) -> AsyncIterator[bytes]:
    titles = (title.format(zone=extract.zone) for title in COLUMNS.values())
    yield codecs.BOM_UTF8 + f"{_cells(titles, extract.language)}\r\n".encode()
    lines = _Lines(extract)
    async for moment in moments(extract, await Sequel.of(extract)):
        if moment.roll and not moment.entry:
            yield lines.of(moment.at, moment.session, moment.roll)
