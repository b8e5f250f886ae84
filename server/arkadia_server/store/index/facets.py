"""What the index keeps of one entry. It sees nothing but that entry, so it can tell no more."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from arkadia_client.protocol.rolls import OpenRoll, RollView
from arkadia_rules.codes import NAMES, Rollable
from arkadia_rules.dice import Edge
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


class Trial(NamedTuple):
    """A test whose odds are known: they depend only on how far the DC is above the bonus."""

    character: str | None
    character_name: str | None
    skill: Rollable | None
    needed: int
    edge: Edge
    naturals_decide: bool
    succeeded: bool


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
    elif "first" in roll:
        about = [roll["first"]["roll"], roll["second"]["roll"]]
    else:
        about = [roll.get("cause")]
    found = {topic("roll", each) for each in about if each}
    return found | {topic("track", entry["track"])} if "track" in entry else found


def facets(roll: RollView, note: str | None, earlier: Facets | None) -> Facets:
    """`note` is the entry's own, and `earlier` is what this audience knew of the roll before."""
    if roll["masked"] is True:
        shown = (roll["voided"], roll["character"] or "", "", None, None)
        return Facets(roll["kind"], roll["visibility"], None, None, *shown)
    notes = earlier.words.partition("\t")[2] if earlier else ""
    words = "\n".join(dict.fromkeys(_fold(text) for text in _texts(roll) if text))
    throws, trial = list(_throws(roll)), _trial(roll)
    return Facets(
        roll["kind"],
        roll["visibility"],
        roll["outcome"],
        _highlight(roll),
        roll["voided"] or roll["overruled"] or bool(earlier and earlier.corrected),
        " ".join(each for each in _characters(roll) if each),
        f"{words}\t{notes}\n{fold(note)}" if note else f"{words}\t{notes}",
        _encode(throws).decode() if throws else None,
        _encode(trial).decode() if trial else None,
    )


def _highlight(roll: OpenRoll) -> str | None:
    if roll["voided"]:
        return None
    if roll["kind"] == "test" and roll["critical"]:
        return "critical"
    return "worn" if roll["kind"] == "wear" and roll["die_after"] < roll["die"] else None


def _characters(roll: OpenRoll) -> list[str | None]:
    if roll["kind"] == "opposed":
        return [roll["first"]["character"], roll["second"]["character"]]
    return [roll["character"]]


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
    character, physical = roll["character"], roll["physical"]
    if roll["kind"] == "opposed":
        for side in (roll["first"], roll["second"]):
            if side["roll"] is None:  # the dice of a cited test are counted with that test
                yield Throw(side["character"], side["physical"], 20, sorted(side["faces"]))
    elif roll["kind"] == "free":
        start = 0
        for group in roll["dice"]:
            faces = roll["faces"][start : start + group["count"]]
            start += group["count"]
            yield Throw(character, physical, group["sides"], sorted(faces))
    elif roll["faces"]:
        sides = 20 if roll["kind"] == "test" else roll["die"]
        yield Throw(character, physical, sides, sorted(roll["faces"]))


def _trial(roll: OpenRoll) -> Trial | None:
    if roll["kind"] != "test" or roll["dc"] is None:
        return None
    if roll["voided"] or roll["overruled"] or roll["physical"]:
        return None
    return Trial(
        roll["character"],
        roll["character_name"],
        roll["skill"],
        roll["dc"] - (roll["total"] - roll["kept"]),
        roll["edge"],
        roll["naturals_decide"],
        roll["outcome"] == "success",
    )
