"""A seat's view against the table's, which an export also holds: it may only say more."""

from collections.abc import Mapping
from typing import Any

from arkadia_client.protocol.entries import Entry, Opening, RollEntry, is_roll
from arkadia_client.protocol.kinds.kind import without
from arkadia_client.protocol.proof import canonical
from arkadia_client.throws import GM_ONLY
from arkadia_client.verifying.table_view import entries_for_the_table
from arkadia_rules.messages import Message

CONTRADICTS = Message(
    "this seat’s view contradicts the table’s", "la vue de cette place contredit celle de la table"
)
STAMP = "id", "at", "seat", "hash"
WITHHELD_AS_NULL = "dc", "before", "after"


def agrees(own: Entry, table: Entry, role: str) -> bool:
    if any(own.get(key) != table.get(key) for key in STAMP):
        return False
    if role == "gm" and _differs_for_the_gm(own, table):
        return True
    if role != "gm" and is_roll(own) and _has_unchecked_fields(own):
        return False
    possible = entries_for_the_table(own, role)
    if possible is None:
        return not is_roll(own) and _includes(_as_last_seen(own), table)
    # Compare bytes, since to Python false and 0 are equal.
    return canonical(without(table, "hash")) in map(canonical, possible)


def _as_last_seen(own: Entry) -> Mapping[str, Any]:
    """A thing renamed as it is hidden leaves the table under its old name."""
    if (own["type"] == "character.hidden" or own["type"] == "track.hidden") and own["before"]:
        return {**own, "name": own["before"]["name"]}
    return own


def _has_unchecked_fields(own: RollEntry) -> bool:
    """No chain covers a player's own view, so it may hold only what can be checked another way."""
    return bool(
        "note" in own
        or own["roll"].keys() & GM_ONLY
        or own.get("opening", {}).keys() - Opening.__annotations__.keys()
    )


def _differs_for_the_gm(own: Entry, table: Entry) -> bool:
    """Hidden combatants change a fight's order, and a secret test undone shows as its die alone."""
    fights = own["type"].startswith("fight.") and table["type"].startswith("fight.")
    return fights or (own["type"], table["type"]) == ("roll.voided", "track.edited")


def _includes(more: Mapping[str, Any], less: Mapping[str, Any]) -> bool:
    for key, value in less.items():
        if key not in more:
            return False
        if (key == "masked" and value is True) or (key in WITHHELD_AS_NULL and value is None):
            continue
        both_objects = isinstance(value, dict) and isinstance(more[key], dict)
        if not (_includes(more[key], value) if both_objects else more[key] == value):
            return False
    return True
