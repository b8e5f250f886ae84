"""The dice that a roll threw, and whether its key accounts for them."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple, assert_never

from arkadia_client.protocol.proof import KeyedDice, commitment_to
from arkadia_client.protocol.rolls import CheckView, OpenRoll, ProofView
from arkadia_rules.checks import D20, coin_side
from arkadia_rules.dice import dice_thrown

COIN = 2
GM_ONLY = "note", "hide_dc", "beats"

_KEY = re.compile("([0-9a-f]{2}){16,}")
_STATUS = "voided", "revealed", "overruled"
_AMENDABLE = "skill", "modifiers", "total", "dc", "outcome", "critical", "coin"
_READ_OFF_THE_TABLE = "faces", "kept", "dropped"


class Throw(NamedTuple):
    dice: tuple[int, ...]  # the size of each die that the rules call for
    faces: list[int]
    physical: bool


def _check_throw(check: CheckView, physical: bool) -> Throw:
    return Throw(dice_thrown(D20, check["edge"]), check["faces"], physical)


def throws_of(roll: OpenRoll) -> list[Throw]:
    """In the order they were thrown. A side that cites an earlier test throws nothing."""
    match roll["kind"]:
        case "test":
            return [_check_throw(roll, roll["physical"])]
        case "opposed":
            sides = roll["first"], roll["second"]
            return [_check_throw(side, side["physical"]) for side in sides if not side["roll"]]
        case "damage" | "wear":
            dice = dice_thrown(roll["die"], roll["edge"]) if roll["die"] else ()
        case "free":
            dice = tuple(group["sides"] for group in roll["dice"] for _ in range(group["count"]))
        case _:
            assert_never(roll)
    return [Throw(dice, roll["faces"], roll["physical"])]


def without(fields: Mapping[str, object], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if key not in keys}


def _unamendable(part: Mapping[str, object]) -> dict[str, Any]:
    return without(part, *_AMENDABLE, *(_READ_OFF_THE_TABLE if part["physical"] else ()))


def unchangeable(roll: OpenRoll) -> dict[str, Any]:
    """What no correction may alter, the same for every seat that sees the roll whole."""
    fixed = without(roll if roll["kind"] == "wear" else _unamendable(roll), *_STATUS, *GM_ONLY)
    if roll["kind"] == "opposed":
        for name, side in ("first", roll["first"]), ("second", roll["second"]):
            fixed[name] = side if side["roll"] else _unamendable(side)
    return fixed | {"undecided": roll["outcome"] is None}


def follows_from(roll: OpenRoll, proof: ProofView) -> bool:
    """Whether the key is the committed one, and gives this roll as first made."""
    if not _KEY.fullmatch(proof["key"]) or commitment_to(proof["key"]) != proof["commitment"]:
        return False
    draw = KeyedDice(proof["key"], proof["nonce"])
    for throw in throws_of(roll):
        if not throw.physical and throw.faces != [draw(sides) for sides in throw.dice]:
            return False
    if roll["kind"] == "opposed" and roll["coin"]:
        return roll["outcome"] == coin_side(draw(COIN))
    return True
