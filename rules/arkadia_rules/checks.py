"""Tests: a d20 and its modifiers, against a difficulty or against another test."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

D20 = 20

ModifierKind = Literal["skill", "talent", "circumstance"]
CheckOutcome = Literal["success", "failure"]
Side = Literal["first", "second"]


@dataclass(frozen=True, slots=True)
class Modifier:
    kind: ModifierKind
    label: str
    value: int


class Verdict(NamedTuple):
    outcome: CheckOutcome
    critical: bool


def total_of(kept: int, modifiers: Iterable[Modifier]) -> int:
    return kept + sum(modifier.value for modifier in modifiers)


def is_natural(kept: int) -> bool:
    return kept in (1, D20)


def judge(kept: int, total: int, dc: int, *, naturals_decide: bool = True) -> Verdict:
    succeeds = kept == D20 if naturals_decide and is_natural(kept) else total >= dc
    if succeeds:
        return Verdict("success", critical=kept == D20)
    return Verdict("failure", critical=kept == 1)


def winner(first_total: int, second_total: int, attacker: Side | None) -> Side | None:
    """None is a tie that only a coin can settle."""
    if first_total == second_total:
        return attacker
    return "first" if first_total > second_total else "second"


def coin_side(face: int) -> Side:
    """A coin is a two-sided die."""
    return "first" if face == 1 else "second"
