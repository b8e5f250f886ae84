from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arkadia_rules.corruption import Corruption, corrupt
from arkadia_rules.damage import judge_damage
from arkadia_rules.dice import DICE
from arkadia_rules.odds import mean_tests_to_spend
from arkadia_rules.wear import judge_wear


@pytest.mark.parametrize(
    ("faces", "edge", "expected"),
    [
        ([1], "plain", (1, "critical")),
        ([2], "plain", (2, "severe")),
        ([3], "plain", (3, "severe")),
        ([4], "plain", (4, "fatigue")),
        ([20], "plain", (20, "fatigue")),
        ([7, 2], "advantage", (2, "severe")),
        ([7, 1], "disadvantage", (7, "fatigue")),
    ],
)
def test_low_damage_is_deadly(faces, edge, expected):
    assert judge_damage(faces, edge) == expected


@pytest.mark.parametrize(
    ("die", "threshold", "faces", "edge", "expected"),
    [
        (20, 3, [3], "plain", (3, 12, "degrades")),
        (20, 3, [4], "plain", (4, 20, "holds")),
        (12, 3, [1], "plain", (1, 10, "degrades")),
        (6, 3, [2], "plain", (2, 4, "degrades")),
        (4, 3, [3], "plain", (3, 0, "spent")),
        (4, 3, [4], "plain", (4, 4, "holds")),
        (10, 5, [5], "plain", (5, 8, "degrades")),
        (8, 3, [2, 6], "advantage", (6, 8, "holds")),
        (8, 3, [2, 6], "disadvantage", (2, 6, "degrades")),
    ],
)
def test_a_die_steps_down_at_or_under_its_threshold(die, threshold, faces, edge, expected):
    assert judge_wear(die, threshold, faces, edge) == expected


@pytest.mark.parametrize(
    ("ends", "die", "face", "expected"),
    [
        ("at_d4", 6, 3, (0, "spent")),
        ("at_d4", 8, 3, (6, "degrades")),
        ("at_d4", 4, 3, (0, "spent")),
        ("d4_on_1", 4, 2, (4, "holds")),
        ("d4_on_1", 4, 1, (0, "spent")),
        ("d4_on_1", 6, 3, (4, "degrades")),
    ],
)
def test_the_other_ends_of_wear(ends, die, face, expected):
    assert judge_wear(die, 3, [face], "plain", ends)[1:] == expected


@given(st.sampled_from(DICE), st.integers(1, 20), st.data())
def test_wear_takes_one_step_at_most(die, threshold, data):
    face = data.draw(st.integers(1, die))
    ladder = [20, 12, 10, 8, 6, 4, 0]
    after = judge_wear(die, threshold, [face], "plain").die_after
    assert ladder.index(after) - ladder.index(die) == (face <= threshold)


@pytest.mark.parametrize(
    ("die", "threshold", "ends", "mean"),
    [
        (20, 3, "below_d4", 20),
        (20, 3, "at_d4", Fraction(56, 3)),
        (20, 3, "d4_on_1", Fraction(56, 3) + 4),
        (8, 7, "below_d4", Fraction(8, 7) + 2),
    ],
)
def test_the_mean_life_of_a_track(die, threshold, ends, mean):
    assert mean_tests_to_spend(die, threshold, ends) == mean


@pytest.mark.parametrize(
    ("changes", "resets", "expected"),
    [
        ([7], False, Corruption(7, 0)),
        ([7, 1, 3], False, Corruption(11, 1)),
        ([8, -20, 9], False, Corruption(9, 2)),
        ([30], False, Corruption(30, 1)),
        ([7], True, Corruption(7, 0)),
        ([7, 1, 3], True, Corruption(3, 1)),
    ],
)
def test_corruption_turns_permanent_strictly_over_seven(changes, resets, expected):
    corruption = Corruption()
    for change in changes:
        corruption = corrupt(corruption, change, 7, resets=resets)
    assert corruption == expected


@given(st.integers(0, 40), st.integers(-40, 40), st.integers(-10, 30), st.booleans())
def test_only_a_gain_that_crosses_the_threshold_counts(temporary, by, threshold, resets):
    after = corrupt(Corruption(temporary, 2), by, threshold, resets=resets)
    crossed = threshold in range(temporary, temporary + by)
    assert after.permanent == 2 + crossed
    assert after.temporary == (0 if crossed and resets else max(0, temporary + by))
