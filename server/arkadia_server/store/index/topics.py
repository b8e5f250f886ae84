"""The topics under which an entry is marked. It sees only that entry, so it can tell no more."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from arkadia_client.protocol.rolls import kind_of
from arkadia_rules.damage import Severity

# Those about one thing are made by `topic`.
SESSIONS = "sessions"
SEATS = "seats"
NOTES = "notes"
NOTES_BUT_NARRATION = "notes-but-narration"
UNSEEN = "unseen"  # no entry at all, which a viewpoint's timeline skips

_encode = msgspec.json.Encoder().encode


class Moment(NamedTuple):
    """Where play stands, as the table was told."""

    session: str | None
    last_roll: int  # the position of the last new roll


class HarmStep(NamedTuple):
    character: str
    severity: Severity
    by: int
    cause: str | None
    at: str
    moment: Moment


class Name(NamedTuple):
    """A name under which a viewpoint has seen a character, a track or a seat."""

    id: str
    name: str
    role: str | None = None  # a seat's
    owner: str | None = None  # a character's, which may tell it from a namesake


def topic(kind: str, subject: str) -> str:
    return f"{kind} {subject}"


def value_topic(value: HarmStep | Name) -> str:
    """A topic that holds a value, so that a query need not read the entry: see `Index.values`."""
    return topic(type(value).__name__, _encode(value).decode())


def topics(entry: dict[str, Any] | None, moment: Moment) -> set[str]:
    if entry is None:
        return {UNSEEN}
    match entry["type"].partition(".")[0]:
        case "roll":
            return roll_topics(entry)
        case "blow":
            return {topic("roll", entry["attack"])}
        case "note":
            return _note_topics(entry)
        case "request" if entry["type"] == "request.amended":
            return {topic("request", entry["request"]["id"])}
        case "session":
            return {SESSIONS}
        case "seat":
            return {SEATS}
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
            character, cause = entry["character"], entry.get("cause")
            step = HarmStep(character, entry["severity"], entry["by"], cause, entry["at"], moment)
            found = {topic("harm", character), value_topic(step)}
            return found | {topic("roll", cause)} if cause else found
    return set()


def _note_topics(entry: dict[str, Any]) -> set[str]:
    found = {NOTES} if entry["kind"] == "narration" else {NOTES, NOTES_BUT_NARRATION}
    if entry["type"] != "note.added":
        found.add(topic("struck" if entry["type"] == "note.voided" else "shown", entry["note"]))
    elif "about" in entry:
        found.add(topic("roll", entry["about"]))
    return found


def roll_topics(entry: dict[str, Any]) -> set[str]:
    roll = entry["roll"]
    about = [] if entry["type"] == "roll.made" else [roll["id"]]
    if entry["type"] in ("roll.made", "roll.revealed") and not roll["masked"]:
        about += kind_of(roll).cited_rolls(roll)
    found = {topic("roll", each) for each in about}
    return found | {topic("track", entry["track"])} if "track" in entry else found


def names(entry: dict[str, Any] | None) -> set[Name]:
    if entry is None:
        return set()
    match subject := entry["type"].partition(".")[0]:
        case "roll":
            roll = entry["roll"]
            outline = (
                (roll["character"], entry["name"]),
                (entry.get("track"), entry.get("track_name")),
            )
            named = [Name(id, name) for id, name in outline if id and name]
            # The index cannot name those whom a roll beats. A blank name has them matched by id.
            beaten = (Name(id, "") for id in roll.get("beats", ()))
            return {*named, *_named_in(roll), *beaten}
        case "character" | "track":
            owner = (entry["after"] or {}).get("owner")
            return {Name(entry[subject], entry["name"], owner=owner)}
        case "seat":
            return {Name(entry["subject"], entry["name"], entry["role"])}
    return set()


def _named_in(view: dict[str, Any]) -> Iterator[Name]:
    """In a view, the field `x_name` names the id in `x`."""
    for field in _fields_that_name(tuple(view)):
        if view[field] and (id := view.get(field[:-5])):
            yield Name(id, view[field])
    for value in view.values():
        if type(value) is dict:
            yield from _named_in(value)


@lru_cache
def _fields_that_name(fields: tuple[str, ...]) -> list[str]:
    return [field for field in fields if field.endswith("_name")]
