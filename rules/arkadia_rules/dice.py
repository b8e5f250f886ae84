"""Dice, advantage, and faces read off the table."""

from collections.abc import Sequence
from typing import Literal, get_args

from arkadia_rules.messages import Message, RuleError

Die = Literal[4, 6, 8, 10, 12, 20]
Edge = Literal["plain", "advantage", "disadvantage"]

DICE: tuple[Die, ...] = get_args(Die)

WRONG_COUNT = Message(
    "Give one face for each die: this roll throws {expected}, not {given}.",
    "Saisissez une face par dé : ce jet en lance {expected}, et non {given}.",
)
NO_SUCH_FACE = Message("A D{sides} has no face {face}.", "Un D{sides} n’a pas de face {face}.")


def net_edge(advantages: int, disadvantages: int) -> Edge:
    """They cancel one for one, and what is left does not stack."""
    if advantages == disadvantages:
        return "plain"
    return "advantage" if advantages > disadvantages else "disadvantage"


def dice_thrown(sides: int, edge: Edge) -> tuple[int, ...]:
    """The size of each die to throw."""
    return (sides,) if edge == "plain" else (sides, sides)


def keep(faces: Sequence[int], edge: Edge, *, low_is_better: bool = False) -> int:
    wants_low = (edge == "disadvantage") != low_is_better
    return min(faces) if wants_low else max(faces)


def check_faces(faces: Sequence[int], dice: Sequence[int]) -> None:
    if len(faces) != len(dice):
        raise RuleError(WRONG_COUNT.format(expected=len(dice), given=len(faces)))
    for face, sides in zip(faces, dice, strict=True):
        if not 1 <= face <= sides:
            raise RuleError(NO_SUCH_FACE.format(sides=sides, face=face))
