"""The dice that a roll threw, and whether its key accounts for them."""

import re
from typing import NamedTuple

from arkadia_client.protocol.proof import KeyedDice, commitment_to
from arkadia_client.protocol.rolls import CheckView, OpenRoll, ProofView
from arkadia_rules.checks import D20, coin_side
from arkadia_rules.dice import dice_thrown

COIN = 2

_KEY = re.compile("([0-9a-f]{2}){16,}")
_FIXED = "id", "kind", "visibility", "character", "at", "seat", "session", "physical", "proof"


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
    return [Throw(dice, roll["faces"], roll["physical"])]


def unchangeable(roll: OpenRoll) -> list[object]:
    """What no correction or reveal may alter: whose roll it is, and its server dice."""
    dice = [throw.dice if throw.physical else throw for throw in throws_of(roll)]
    return [*map(roll.get, _FIXED), dice]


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
