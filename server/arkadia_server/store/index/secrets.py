"""The rows of the GM's notebook: one for each entry that holds something the table was not shown.

They are rows of `rolls` under an audience of their own, so the same search finds them. A row's
`id` is what its entry is about, so that a reveal or a new label reaches every entry about it.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from arkadia_client.narration import Cast, narrate
from arkadia_client.phrasing import say
from arkadia_client.throws import GM_ONLY
from arkadia_server.records import GM, TABLE
from arkadia_server.store.database import Row
from arkadia_server.store.index.facets import Facets, RollRow, facets
from arkadia_server.store.index.words import searchable

SECRETS = "secrets"
STILL_SECRET = {"audience": SECRETS, "visibility": "secret"}  # as a search's filters

_ROUTINE = (
    *("character.edited", "track.edited", "fight.advanced", "fight.edited", "pin.changed"),
    *("travel.planned", "command.withdrawn"),
    *("scene.readied", "scene.dropped"),  # the console lists readied scenes apart
    *("encounter.saved", "encounter.edited", "preset.saved", "preset.dropped"),  # and these
)
_SUBJECT_FIELDS = "note", "attack", "cause", "character", "track"
_NOTED = "noted"  # a correction with a note, which no reveal shows


def reader_mark(seat: str) -> str:
    """In a note's `characters`, for each player who reads it."""
    return f"reader:{seat}"


def subjects_revised(entries: Iterable[Any]) -> set[str]:
    """Those whose present rows `Secrets` must be given, besides the rolls that are corrected."""
    ids = {entry["about"] for entry in entries if "about" in entry}
    return ids | {_subject(entry) for entry in entries if _may_be_shown_by(entry)}


def holds_secret(roll_entry: Any) -> bool:
    return "note" in roll_entry or _is_partly_hidden(roll_entry["roll"])


def entry_facets(entry: Any) -> Facets:
    """What any entry is found by."""
    if "roll" in entry:
        return facets(entry, None)
    sentence = narrate(entry, Cast()).sentence
    ids = [entry.get("character"), entry.get("track"), (entry.get("after") or {}).get("character")]
    ids += (each["id"] for each in entry.get("asked", ()))
    if "text" in entry:
        ids += map(reader_mark, [entry["seat"]] if entry["name"] else entry.get("to", ()))
    words = searchable([say(sentence, "en"), say(sentence, "fr")])
    involved = " ".join(filter(None, ids))
    return Facets(entry["type"], "secret", None, None, False, involved, words, None, None)


class Secrets:
    def __init__(self, rolls: Mapping[str, Mapping[str, RollRow]]) -> None:
        self._rolls = rolls  # the batch's, by id and viewpoint, which it keeps up to date
        self._rows: dict[str, list[RollRow]] = {}

    def restore(self, subject: str, row: RollRow) -> None:
        self._rows.setdefault(subject, []).append(row)

    def take(self, position: int, entry: Any, shown: Any) -> None:
        """`entry` is the GM's, and `shown` the table's if there is one."""
        subject = _subject(entry)
        if _shows_its_subject(entry, shown):
            self._rows[subject] = [_shown(row) for row in self._rows.get(subject, ())]
        if _is_secret(entry, shown):
            self.restore(subject, RollRow(position, position, None, self._facets(entry)))

    def rows(self) -> Iterator[tuple[str, Row]]:
        for subject, rows in self._rows.items():
            roll = self._roll(subject)
            for position, latest, _, found in rows:
                if roll:
                    latest, now = roll.latest, roll.facets
                    found = found._replace(characters=now.characters, words=now.words)
                yield subject, (position, SECRETS, "", subject, latest, None, *found)

    def _roll(self, id: str | None) -> RollRow | None:
        known = self._rolls.get(id or "", {})
        return known.get(GM) or known.get(TABLE)

    def _facets(self, entry: Any) -> Facets:
        if "roll" in entry:  # `rows` gives it the words of the roll as it then stands
            kind = _NOTED if "note" in entry else entry["type"]
            return Facets(kind, "secret", None, None, False, "", "", None, None)
        found = entry_facets(entry)
        if about := self._roll(entry.get("about")):
            return found._replace(characters=f"{found.characters} {about.facets.characters}")
        return found


def _subject(entry: Any) -> str:
    if "roll" in entry:
        return str(entry["roll"]["id"])
    return str(next(filter(None, map(entry.get, _SUBJECT_FIELDS)), entry["id"]))


def _is_partly_hidden(roll: Any) -> bool:
    is_shown = roll["visibility"] == "public" or roll["revealed"]
    return not is_shown or any(map(roll.get, GM_ONLY))


def _is_secret(entry: Any, shown: Any) -> bool:
    if "roll" in entry:
        return holds_secret(entry)
    match entry["type"]:
        case "request.opened":
            return bool(
                entry["request"]["visibility"] != "public" or entry["request"].get("hide_dc")
            )
        case "track.added":
            return bool(entry["after"]["visibility"] != "public")
        case "harm.changed" if shown:
            return "cause" in entry and "cause" not in shown
    return shown is None and entry["type"] not in _ROUTINE


def _may_be_shown_by(entry: Any) -> bool:
    return bool(entry["type"].endswith(".revealed") or entry["type"] == "track.edited")


def _shows_its_subject(entry: Any, shown: Any) -> bool:
    if not (shown and _may_be_shown_by(entry)):
        return False
    if "roll" in entry:
        return not _is_partly_hidden(entry["roll"])
    return "track" not in entry or entry["after"]["visibility"] == "public"


def _shown(row: RollRow) -> RollRow:
    # A sheet is not shown with its character, and so neither is its corruption.
    if row.facets.kind in (_NOTED, "corruption.changed"):
        return row
    return row._replace(facets=row.facets._replace(visibility="public"))
