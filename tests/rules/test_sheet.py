import pytest
from hypothesis import given
from hypothesis import strategies as st

from arkadia_rules.codes import DERIVED, NAMES, SKILLS
from arkadia_rules.messages import RuleError
from arkadia_rules.names import CODE_BY_NAME, name_key
from arkadia_rules.settings import Settings
from arkadia_rules.sheet import SECOND_NAME, derive, merge_overrides
from arkadia_rules.text import fold
from tests.support.sample_sheet import ARMOUR, DERIVED_VALUES, SCORES

any_skills = st.dictionaries(st.sampled_from(SKILLS), st.integers(-20, 20))


def test_every_derived_value_of_a_full_sheet():
    assert derive(SCORES, ARMOUR, {}, Settings()) == DERIVED_VALUES


@pytest.mark.parametrize(
    ("skill", "moved"),
    [
        ("REF", "CAC ESQUIVE INITIATIVE"),
        ("FOR", "CAC EVASION"),
        ("DEX", "TIR FINESSE EVASION CHASSEUR SURVIE SOIN"),
        ("CON", "RESISTANCE_PHYSIQUE"),
        ("SAV", "GUIDE SURVIE SOIN"),
        ("OBS", "TIR ECLAIREUR GUIDE CHASSEUR PERCEPTION"),
        (
            "VOL",
            "ARCANE SEUIL_CORRUPTION RESISTANCE_CORRUPTION RESISTANCE_SOCIALE RESISTANCE_MENTALE",
        ),
        ("RUS", "FINESSE RESISTANCE_SOCIALE"),
        ("VIG", "ECLAIREUR GUETTEUR INITIATIVE RESISTANCE_MENTALE PERCEPTION"),
        *((social, "") for social in ("CHA", "MAN", "INT", "PER", "HUM")),
    ],
)
def test_a_point_of_skill_adds_one_to_exactly_these(skill, moved):
    blank, raised = (derive({skill: score}, 0, {}, Settings()) for score in (0, 1))
    changes = {code: raised[code] - blank[code] for code in DERIVED if raised[code] != blank[code]}
    assert changes == dict.fromkeys(moved.split(), 1)


def test_only_speed_stops_at_zero():
    values = derive({"CON": -9}, 14, {}, Settings())
    assert (values["VITESSE"], values["RESISTANCE_PHYSIQUE"]) == (0, -4)


def test_the_older_edition_resists_from_ten():
    assert derive(SCORES, 0, {}, Settings(physical_resistance_base=10))["RESISTANCE_PHYSIQUE"] == 9


def test_speed_and_block_follow_an_overridden_armour():
    values = derive({}, 1, {"ARMURE": 4}, Settings())
    assert (values["ARMURE"], values["BLOCAGE"], values["VITESSE"]) == (4, 4, 6)


@given(any_skills, st.sampled_from([c for c in DERIVED if c != "ARMURE"]), st.integers(-99, 99))
def test_an_override_changes_its_own_value_alone(skills, code, value):
    expected = derive(skills, 2, {}, Settings()) | {code: value, SECOND_NAME.get(code, code): value}
    assert derive(skills, 2, {code: value}, Settings()) == expected


@given(any_skills)
def test_a_skill_not_given_is_zero(skills):
    full = dict.fromkeys(SKILLS, 0) | skills
    assert derive(skills, 0, {}, Settings()) == derive(full, 0, {}, Settings())


def test_overrides_merge_and_none_lifts_one():
    assert merge_overrides({"CAC": 3, "TIR": 1}, {"TIR": None, "SOIN": 2}) == {"CAC": 3, "SOIN": 2}


def test_the_corruption_threshold_is_one_value_under_two_names():
    old = {"SEUIL_CORRUPTION": 4}
    assert merge_overrides(old, {"RESISTANCE_CORRUPTION": 6}) == {"RESISTANCE_CORRUPTION": 6}
    assert merge_overrides(old, {"RESISTANCE_CORRUPTION": None}) == {}
    with pytest.raises(RuleError, match="cannot differ"):
        merge_overrides({}, {"SEUIL_CORRUPTION": 4, "RESISTANCE_CORRUPTION": 6})


def test_no_two_values_share_a_name():
    assert set(NAMES) == {*SKILLS, *DERIVED}
    for code, name in NAMES.items():
        assert {CODE_BY_NAME[name_key(text)] for text in (code, name.en, name.fr)} == {code}


def test_names_compare_without_case_accents_or_spacing():
    assert fold(" CŒUR\u00a0 d’E\u0301lan ") == fold("coeur d'élan") == "coeur d'elan"
