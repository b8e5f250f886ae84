"""What an edit changed on a sheet or a track."""

from collections.abc import Iterator, Mapping
from typing import Any

from arkadia_client.protocol.state import CharacterView, TrackView
from arkadia_rules.messages import Message
from arkadia_server.audit.telling.rolls import THRESHOLD
from arkadia_server.audit.telling.words import VISIBILITIES, Words, die_name, joined, signed

FORMERLY = Message("formerly {name}", "anciennement {name}")
NEW_HANDS = Message("changes hands", "change de mains")
ARCHIVED = {True: Message("archived", "aux archives"), False: Message("restored", "de retour")}
ARMOUR = Message("armour", "armure")
GAINS = Message("gains {item}", "gagne {item}")
LOSES = Message("loses {item}", "perd {item}")


def _step(name: Words, before: Words, after: Words) -> Message:
    return joined([name, before, "→", after], " ")


def _numbers(before: Mapping[Any, int], after: Mapping[Any, int], unset: str) -> Iterator[Words]:
    for name in {**before, **after}:
        old, new = (str(side.get(name, unset)) for side in (before, after))
        if old != new:
            yield _step(name, old, new)


def items_of(sheet: CharacterView) -> list[str]:
    """Its talents, conditions and weapons."""
    traits = [*sheet.get("talents", []), *sheet.get("conditions", [])]
    return [f"{trait['label']} ({signed(trait['value'])})" for trait in traits] + [
        f"{weapon['name']} ({weapon['skill']}, D{weapon['die']})"
        for weapon in sheet.get("weapons", [])
    ]


def counters_of(sheet: CharacterView) -> dict[str, int]:
    return {counter["name"]: counter["value"] for counter in sheet.get("counters", [])}


def _common(before: CharacterView | TrackView, after: CharacterView | TrackView) -> Iterator[Words]:
    if before["name"] != after["name"]:
        yield FORMERLY.format(name=before["name"])
    if before["archived"] != after["archived"]:
        yield ARCHIVED[after["archived"]]


def sheet_changes(before: CharacterView, after: CharacterView) -> Iterator[Words]:
    yield from _common(before, after)
    if before["owner"] != after["owner"]:
        yield NEW_HANDS
    if "skills" not in before or "skills" not in after:
        return
    yield from _numbers(before["skills"], after["skills"], "0")
    if before["armour"] != after["armour"]:
        yield _step(ARMOUR, str(before["armour"]), str(after["armour"]))
    yield from _numbers(before["overrides"], after["overrides"], "–")
    yield from _numbers(counters_of(before), counters_of(after), "–")
    old, new = items_of(before), items_of(after)
    yield from (LOSES.format(item=item) for item in old if item not in new)
    yield from (GAINS.format(item=item) for item in new if item not in old)


def track_changes(before: TrackView, after: TrackView) -> Iterator[Words]:
    yield from _common(before, after)
    if before["character"] != after["character"]:
        yield NEW_HANDS
    if before["visibility"] != after["visibility"]:
        yield VISIBILITIES[after["visibility"]]
    if "die" in before and "die" in after:
        if before["die"] != after["die"]:
            yield joined([die_name(before["die"]), die_name(after["die"])], " → ")
        if before["threshold"] != after["threshold"]:
            yield THRESHOLD.format(threshold=after["threshold"])
