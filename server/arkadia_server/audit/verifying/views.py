"""A seat's view against the table's: it may say more, never something else."""

from collections.abc import Mapping
from typing import Any

from arkadia_client.protocol.entries import Entry, Opening, RollEntry
from arkadia_client.protocol.proof import canonical
from arkadia_client.protocol.rolls import RollView
from arkadia_client.witness import is_roll
from arkadia_rules.messages import Message

CONTRADICTS = Message(
    "this seat’s view contradicts the table’s", "la vue de cette place contredit celle de la table"
)
STAMP = "id", "at", "seat", "hash"
GM_ONLY = "note", "hide_dc", "beats"
WITHHELD_AS_NULL = "dc", "before", "after"

_PLAYERS_ALONE = {"character.edited", "corruption.changed", "track.edited"}
_CORRECTIONS = {"roll.amended", "roll.overruled"}
_ALWAYS_TOLD = ("campaign.", "session.", "seat.", "keys.", "request.")


def may_be_unchained(entry: Entry, role: str) -> bool:
    """Whether a seat of this role can get this entry while the table gets none."""
    type = entry["type"]
    if role == "display":
        return False
    if type in _CORRECTIONS:
        return True
    if role == "player":
        # Harm undone after it was healed changes no count, so only the roll's readers hear of it.
        return type in _PLAYERS_ALONE or (entry["type"] == "harm.changed" and entry["by"] == 0)
    if type.endswith((".revealed", ".hidden")) or type.startswith(_ALWAYS_TOLD):
        return False
    return not is_roll(entry) or entry["roll"]["visibility"] == "secret"


def is_shown_as(own: Mapping[str, object], shown: RollView) -> bool:
    """Whether `shown` is this very roll, less what the table may not know."""
    bare: dict[str, object] = {key: value for key, value in own.items() if key not in GM_ONLY}
    if shown.get("dc", 0) is None:
        bare["dc"] = None
    return canonical(bare) == canonical(shown)  # to Python, false and 0 are equal


def agrees(own: Entry, table: Entry, role: str) -> bool:
    if any(own.get(key) != table.get(key) for key in STAMP):
        return False
    if role == "gm" and _differs_for_the_gm(own, table):
        return True
    if is_roll(own) and is_roll(table):
        mine, shown = own["roll"], table["roll"]
        if (mine["masked"] or not shown["masked"]) and not is_shown_as(mine, shown):
            return False
        if role != "gm" and _has_unhashed_fields(own, table):
            return False
    return _includes(own, table)


def _has_unhashed_fields(own: RollEntry, table: RollEntry) -> bool:
    """No chain covers a player's own view, so it may hold only what can be checked another way."""
    return bool(
        own.keys() - table.keys() - {"opening", "die_restored"}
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
