import random
from collections import Counter
from fractions import Fraction
from math import comb

import pytest

from arkadia_server.audit.queries.luck import assess, band, risk_for


def with_ones(ones, rolls):
    others = Counter(n % 19 for n in range(rolls - ones))
    return [ones, *(others[face] for face in range(19))]


def thrown(draw, sides, count, weights=None):
    faces = Counter(draw.choices(range(sides), weights, k=count))
    return [faces[face] for face in range(sides)]


def test_five_ones_in_forty_is_luck():
    die = assess(with_ones(5, 40), risk_for(1))
    assert (die["unusual"], die["few"], die["expected"]) == (False, True, 2)


def test_thirty_ones_in_a_hundred_is_not_however_many_are_compared():
    die = assess(with_ones(30, 100), risk_for(6, 50))
    assert (die["unusual"], die["reason"], die["few"]) == (True, "face", False)


@pytest.mark.parametrize(("count", "sides"), [(1, 20), (3, 2), (40, 20), (300, 6), (500, 100)])
def test_the_band_is_the_narrowest_with_exact_binomial_tails(count, sides):
    chances = [
        Fraction(comb(count, k) * (sides - 1) ** (count - k), sides**count)
        for k in range(count + 1)
    ]
    low, high = band(count, sides, 0.001)
    assert sum(chances[:low]) <= 0.0005 < sum(chances[: low + 1])
    assert sum(chances[high + 1 :]) <= 0.0005 < sum(chances[high:])


def test_a_die_of_one_side_is_never_unusual():
    assert not assess([50], risk_for(1))["unusual"]


def test_fair_campaigns_are_flagged_once_in_a_hundred_or_less():
    """Counting a flag on any die, for the whole table or for any of five characters."""
    draw, campaigns, flagged = random.Random(1), 1000, 0
    for _ in range(campaigns):
        rolls = draw.choice([10, 40, 150, 400])
        views = []
        for sides, count in ((20, rolls), (6, rolls // 3)):
            own = [thrown(draw, sides, count) for _ in range(5)]
            views += [(faces, risk_for(2, 5)) for faces in own]
            views.append(([sum(face) for face in zip(*own, strict=True)], risk_for(2)))
        flagged += any(assess(*view)["unusual"] for view in views)
    assert flagged <= campaigns / 100


@pytest.mark.parametrize(
    ("weights", "count", "reason"),
    [
        ([1] * 19 + [3], 600, "face"),
        ([0] + [1] * 19, 600, "face"),
        ([2] * 10 + [3] * 10, 1000, "high"),
        ([3] * 10 + [2] * 10, 1000, "low"),
    ],
)
def test_a_loaded_die_is_caught(weights, count, reason):
    draw = random.Random(2)
    found = [assess(thrown(draw, 20, count, weights), risk_for(6)) for _ in range(100)]
    assert sum(die["unusual"] for die in found) >= 90
    assert Counter(die["reason"] for die in found).most_common(1)[0][0] == reason
