from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arkadia_rules.checks import Modifier, coin_side, judge, total_of, winner
from arkadia_rules.dice import check_faces, dice_thrown, keep, net_edge
from arkadia_rules.free import DiceGroup, dice_of, sum_dice
from arkadia_rules.messages import RuleError
from arkadia_rules.odds import success_odds
from arkadia_rules.settings import Settings
from arkadia_rules.visibility import DEFAULT_VISIBILITY
from tests.support.sample_sheet import DERIVED_VALUES, SCORES

EDGES = ("plain", "advantage", "disadvantage")


def roll(skill, faces, dc=None, advantages=0, disadvantages=0, circumstance=0):
    edge = net_edge(advantages, disadvantages)
    check_faces(faces, dice_thrown(20, edge))
    kept = keep(faces, edge)
    score = Modifier("skill", skill, (SCORES | DERIVED_VALUES)[skill])
    total = total_of(kept, [score, Modifier("circumstance", "Mud", circumstance)])
    return (kept, total, *judge(kept, total, dc or Settings().default_dc))


def test_equalling_the_dc_succeeds():
    assert roll("FOR", [10], dc=12) == (10, 12, "success", False)


def test_one_short_of_the_default_dc_fails():
    assert roll("FOR", [9]) == (9, 11, "failure", False)


def test_a_natural_decides_whatever_the_total():
    assert roll("MAN", [20], dc=25) == (20, 16, "success", True)
    assert roll("TIR", [1], dc=6) == (1, 8, "failure", True)


def test_a_total_of_twenty_is_not_critical():
    assert roll("FOR", [18]) == (18, 20, "success", False)


def test_a_dropped_natural_is_not_critical():
    assert roll("FOR", [1, 15], advantages=1) == (15, 17, "success", False)
    assert roll("FOR", [20, 5], disadvantages=1) == (5, 7, "failure", False)


def test_advantages_and_disadvantages_cancel_one_for_one():
    assert roll("DEX", [9], advantages=1, disadvantages=1) == (9, 12, "success", False)
    assert roll("DEX", [3, 9], advantages=2, disadvantages=1) == (9, 12, "success", False)
    assert roll("DEX", [3, 9], disadvantages=3) == (3, 6, "failure", False)


def test_a_total_may_be_negative():
    assert roll("MAN", [2], circumstance=-3) == (2, -5, "failure", False)


@pytest.mark.parametrize(
    ("kept", "total", "verdict"),
    [
        (20, 11, ("failure", False)),
        (20, 12, ("success", True)),
        (1, 12, ("success", False)),
        (1, 11, ("failure", True)),
    ],
)
def test_when_totals_decide_a_natural_is_critical_only_if_it_agrees(kept, total, verdict):
    assert judge(kept, total, 12, naturals_decide=False) == verdict


@pytest.mark.parametrize(
    ("faces", "cause"),
    [([4], "throws 2, not 1"), ([4, 21], "no face 21"), ([0, 4], "no face 0")],
)
def test_faces_must_fit_the_dice(faces, cause):
    with pytest.raises(RuleError, match=cause):
        roll("FOR", faces, advantages=1)


def test_the_attacker_wins_a_tie():
    totals = roll("FOR", [10])[1], roll("DEX", [9])[1]
    assert [winner(*totals, attacker) for attacker in ("first", "second")] == ["first", "second"]


def test_a_tie_with_no_attacker_needs_a_coin():
    assert winner(12, 12, None) is None
    assert (coin_side(1), coin_side(2)) == ("first", "second")


def test_totals_decide_an_opposed_test_even_against_a_natural_twenty():
    assert winner(roll("MAN", [20])[1], roll("OBS", [13])[1], "first") == "second"


def test_a_free_roll_keeps_drops_and_subtracts():
    groups = [DiceGroup(4, 6, 3), DiceGroup(2, 8, 1, highest=False, sign=-1)]
    assert dice_of(groups) == (6, 6, 6, 6, 8, 8)
    assert sum_dice(groups, [5, 1, 6, 1, 7, 2]) == (5 + 1 + 6 - 2, (3, 4))


def test_danger_is_secret_and_the_other_purposes_blind():
    blind = dict.fromkeys(
        ["diversion", "knowledge", "stealth", "information", "intentions"], "blind"
    )
    assert {None: "public", "danger": "secret", **blind} == DEFAULT_VISIBILITY


def test_the_default_settings():
    assert Settings() == Settings(12, (6, 9, 12, 15, 18, 21), True, 5, "below_d4", False)


def test_the_odds_of_no_bonus_against_twelve():
    expected = [Fraction(odds) for odds in ("0.45", "0.6975", "0.2025")]
    assert [success_odds(0, 12, edge) for edge in EDGES] == expected


@given(st.integers(-25, 25), st.integers(-5, 40), st.sampled_from(EDGES), st.booleans())
def test_odds_equal_a_count_of_every_throw(bonus, dc, edge, naturals_decide):
    throws = product(range(1, 21), repeat=1 if edge == "plain" else 2)
    kept = [min(faces) if edge == "disadvantage" else max(faces) for faces in throws]
    wins = sum(
        face == 20 if naturals_decide and face in (1, 20) else face + bonus >= dc for face in kept
    )
    odds = success_odds(bonus, dc, edge, naturals_decide=naturals_decide)
    assert odds == Fraction(wins, len(kept))
