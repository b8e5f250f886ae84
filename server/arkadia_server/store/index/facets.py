"""What the index keeps of one entry. It sees nothing but that entry, so it can tell no more."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from arkadia_client.protocol.rolls import OpenRoll, RollView, kind_of
from arkadia_rules.codes import NAMES
from arkadia_rules.text import fold
from arkadia_rules.visibility import PURPOSES

# Topics. Those about one thing are made by `topic`.
SESSIONS = "sessions"
WOUNDS = "wounds"
UNSEEN = "unseen"  # no entry at all: what an audience's own entries are counted around

_fold = lru_cache(maxsize=4096)(fold)
_encode = msgspec.json.Encoder().encode


class Throw(NamedTuple):
    character: str | None
    physical: bool
    sides: int
    faces: list[int]


class Facets(NamedTuple):
    """The last columns of `rolls`."""

    kind: str
    visibility: str
    outcome: str | None
    highlight: str | None
    corrected: bool
    characters: str
    words: str  # folded: the roll's own, then a tab and the notes of its corrections
    dice: str | None  # JSON throws; equal ones are counted together by the database
    trial: str | None


def topic(kind: str, subject: str) -> str:
    return f"{kind} {subject}"


def topics(entry: dict[str, Any] | None) -> set[str]:
    if entry is None:
        return {UNSEEN}
    match entry["type"].partition(".")[0]:
        case "roll":
            return _roll_topics(entry)
        case "session":
            return {SESSIONS}
        case "track":
            return {topic("track", entry["track"])}
        case "corruption":
            return {topic("corruption", entry["character"])}
        case "character":
            before, after = entry["before"] or {}, entry["after"] or {}
            changed = (
                n for n in ("harm", "corruption") if after.get(n) not in (None, before.get(n))
            )
            return {topic(name, entry["character"]) for name in changed}
        case "harm":
            found = {topic("harm", entry["character"])}
            if "cause" in entry:
                found.add(topic("roll", entry["cause"]))
            return found | {WOUNDS} if entry["by"] > 0 else found
    return set()


def _roll_topics(entry: dict[str, Any]) -> set[str]:
    roll = entry["roll"]
    if entry["type"] != "roll.made":
        about = [roll["id"]]
    else:
        about = [] if roll["masked"] else kind_of(roll).cited_rolls(roll)
    found = {topic("roll", each) for each in about}
    return found | {topic("track", entry["track"])} if "track" in entry else found


def facets(roll: RollView, note: str | None, earlier: Facets | None) -> Facets:
    """`note` is the entry's own, and `earlier` is what this audience knew of the roll before."""
    if roll["masked"] is True:
        shown = (roll["voided"], roll["character"] or "", "", None, None)
        return Facets(roll["kind"], roll["visibility"], None, None, *shown)
    notes = earlier.words.partition("\t")[2] if earlier else ""
    words = "\n".join(dict.fromkeys(_fold(text) for text in _texts(roll) if text))
    kind = kind_of(roll)
    throws, trial = list(_throws(roll)), kind.trial(roll)
    return Facets(
        roll["kind"],
        roll["visibility"],
        roll["outcome"],
        None if roll["voided"] else kind.highlight(roll),
        roll["voided"] or roll["overruled"] or bool(earlier and earlier.corrected),
        " ".join(each for each in kind.characters(roll) if each),
        f"{words}\t{notes}\n{fold(note)}" if note else f"{words}\t{notes}",
        _encode(throws).decode() if throws else None,
        _encode(trial).decode() if trial else None,
    )


def _texts(roll: Any) -> Iterator[str | None]:
    for field in ("label", "character_name", "target_name", "track_name", "formula", "note"):
        yield roll.get(field)
    if skill := roll.get("skill"):
        yield from (skill, NAMES[skill].en, NAMES[skill].fr)
    if purpose := roll.get("purpose"):
        yield from (PURPOSES[purpose].en, PURPOSES[purpose].fr)
    for modifier in roll.get("modifiers", ()):
        yield modifier["label"]
    if "weapon" in roll:
        yield roll["weapon"]["name"]
    for part in ("against", "first", "second"):
        if part in roll:
            yield from _texts(roll[part])


def _throws(roll: OpenRoll) -> Iterator[Throw]:
    for dice, faces, physical, character in kind_of(roll).throws(roll):
        for sides in dict.fromkeys(dice):
            alike = (face for die, face in zip(dice, faces, strict=True) if die == sides)
            yield Throw(character, physical, sides, sorted(alike))
