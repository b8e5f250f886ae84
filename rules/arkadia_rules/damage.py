"""Damage, where low is best for the attacker."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from arkadia_rules.dice import Edge, keep

Severity = Literal["fatigue", "severe", "critical"]


class Damage(NamedTuple):
    kept: int
    severity: Severity


def judge_damage(faces: Sequence[int], edge: Edge) -> Damage:
    kept = keep(faces, edge, low_is_better=True)
    return Damage(kept, "critical" if kept == 1 else "severe" if kept <= 3 else "fatigue")
