"""Wear: a die that steps down until it is spent."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from arkadia_rules.dice import Edge, keep
from arkadia_rules.settings import WearEnd

DEFAULT_THRESHOLD = 3
SPENT = 0
STEP_DOWN = {20: 12, 12: 10, 10: 8, 8: 6, 6: 4, 4: SPENT}

WearOutcome = Literal["holds", "degrades", "spent"]


class Wear(NamedTuple):
    kept: int
    die_after: int
    outcome: WearOutcome


def usable_die(die: int, ends: WearEnd) -> int:
    """Where wear ends on reaching the D4, a track on its D4 is spent."""
    return SPENT if die == 4 and ends == "at_d4" else die


def judge_wear(
    die: int, threshold: int, faces: Sequence[int], edge: Edge, ends: WearEnd = "below_d4"
) -> Wear:
    kept = keep(faces, edge)
    if kept > (1 if die == 4 and ends == "d4_on_1" else threshold):
        return Wear(kept, die, "holds")
    after = STEP_DOWN[die]
    if after == SPENT or (after == 4 and ends == "at_d4"):
        return Wear(kept, SPENT, "spent")
    return Wear(kept, after, "degrades")
