"""Exact chances."""

from fractions import Fraction

from arkadia_rules.checks import D20, judge
from arkadia_rules.dice import Edge
from arkadia_rules.settings import WearEnd
from arkadia_rules.wear import SPENT, judge_wear


def success_odds(
    bonus: int, dc: int, edge: Edge = "plain", *, naturals_decide: bool = True
) -> Fraction:
    winning_faces = sum(
        judge(face, face + bonus, dc, naturals_decide=naturals_decide).outcome == "success"
        for face in range(1, D20 + 1)
    )
    one_die = Fraction(winning_faces, D20)
    if edge == "plain":
        return one_die
    return 1 - (1 - one_die) ** 2 if edge == "advantage" else one_die**2


def mean_tests_to_spend(die: int, threshold: int, ends: WearEnd = "below_d4") -> Fraction:
    """With no advantage. A threshold is at least 1, so every die steps down in the end."""
    mean = Fraction(0)
    while die != SPENT:
        tests = [judge_wear(die, threshold, [face], "plain", ends) for face in range(1, die + 1)]
        steps = [test for test in tests if test.outcome != "holds"]
        mean += Fraction(die, len(steps))
        die = steps[0].die_after
    return mean
