"""Rolls as people say them, or bring them from other dice tools."""

import pytest

from arkadia_rules.notation import NotationError, parse, spell
from tests.support.tabletop import Tabletop

MEANINGS = {
    "2D6+1": ["!roll 2d6+1", "!r2d6+1", "roll 2d6 plus 1", "[[2d6+1]]", "lance 2 dés 6 +(1)"],
    "1D20+2D6": ["d20 + 2 dés 6", "d20+2dé6"],
    "1D12": ["1dé12", "dé12", "je lance un d12", "roll a d12", "(d12)"],
    "1D8-1-2": ["d8-(1+2)", "d8+(-1)-(2)", "d8 moins 1 minus 2", "d8-((1)-(-2))"],
    "1D20+VOL": ["jet de volonté", "roll for willpower", "make a willpower check", "VOL test"],
    "1D20+FOR avantage": ["roll FOR avantage", "FOR, with advantage", "2d20h+FOR", "FOR (avt)"],
    "1D20+OBS désavantage": ["test d’observation avec un désavantage", "2d20l1+OBS", "OBS desavt"],
    "1D20+DEX DC 15": [
        "DEX (DD 15)", "DEX; DC 15", "DEX vs 15", "DEX vs. DC 15", "DEX against a DC of 15",
        "je fais un jet de dextérité contre une difficulté de 15",
    ],
    "5D8kh3": ["5d8dl2", "5d8pl2", "5d8h3"],
    "3D6kl2": ["3d6dh", "3d6l2"],
    "usure corde avantage": ["jet d’usure corde avec avantage"],
    "/gr 1D8": ["/pr d8", "d8 en privé", "private d8", "/gr d8 privately"],
    "/br 1D20+OBS": ["OBS à l’aveugle", "blind OBS check", "/broll OBS"],
    "/sr 1D8": ["/selfroll d8", "d8, secret", "jet secret de d8", "[[/sr d8]]"],
}  # fmt: skip


def refusal(text):
    with pytest.raises(NotationError) as caught:
        parse(text)
    return caught.value


@pytest.mark.parametrize("standard", MEANINGS)
def test_a_habit_is_understood(standard):
    texts = MEANINGS[standard]
    assert {text: spell(parse(text)) for text in texts} == dict.fromkeys(texts, standard)


@pytest.mark.parametrize(
    ("cause", "texts"),
    [
        ("modifier or a count", ["d12+3 d4", "DEX-2 d20", "d20+(3 d6)", "d20+5 dé6"]),
        ("who sees", ["VOL cachée", "d8 secert", "d8 pour le MJ", "hidden d8", "/r d8 secret"]),
        ("who sees", ["d20 nobody sees", "d20 hors de vue", "d20 entre nous", "d20 chut"]),
        ("hides nothing", ["d20 # secret", "FOR #Privé !", "d8 # (caché)", "d8 # pour le MJ"]),
        ("hides nothing", ["d8 # GM only", "d8 # à l’aveugle", "d8 # secert", "d8 # /gmroll"]),
        (
            "hides nothing",
            ["usure corde # jet secret", "d8 # hors de vue", "d8 # caché aux joueurs"],
        ),
        ("prefixes", ["/hroll d8", "/w gm d8", "/silentroll d8"]),
        ("made once", ["4#d8", "6 4d6kh3"]),
        ("drop dice", ["5d8d2"]),
        ("or more", ["d100<=45", "d100 < 45", "d6=6"]),
        ("must join", ["d20+3 FOR", "d20+3 (FOR)", "d20+5 1d8", "[[d8]] [[d6]]"]),
        ("must join", ["roll d20 for stealth", "d20 for 12"]),
        ("not a skill", ["2d20+3 kh", "4d6+1 dl", "2d20 h", "2d20 keep high"]),
        ("no partner", ["(d8", "d8+1)", "[[d8)"]),
        ("not a skill", ["d6 exploding", "d20 sans avantage", "d20 et force", "FOR de 12"]),
        ("a number needs", ["d20 15", "d8 3 fois"]),
        ("no die", ["20", "# d20"]),
    ],
)
def test_nothing_is_suggested_that_could_be_another_roll_or_a_more_open_one(cause, texts):
    for text in texts:
        error = refusal(text)
        assert (cause in error.message.en, error.suggestion) == (True, None), text


def test_a_number_in_letters_is_offered_in_digits_and_never_as_a_skill():
    texts = ["deux d6", "d20 plus deux", "roll three d8", "d20 deux"]
    assert [refusal(text).suggestion for text in texts] == ["2", "2", "3", None]


def test_a_wear_test_that_asks_for_privacy_is_offered_no_public_one():
    gm = Tabletop().gm
    gm.add("track.add", name="Rations de route", die=8)
    assert gm.refused("roll.text", text="usure rations de rout")["suggestion"]
    assert "suggestion" not in gm.refused("roll.text", text="usure rations de route secret")
    assert gm.refused("roll.text", text="secret usure rations de route")["field"] == "visibility"


def test_a_label_that_only_asks_for_privacy_is_public_only_on_request():
    gm = Tabletop().gm
    for shown in ({}, {"visibility": "public"}):
        assert "hides nothing" in gm.refused("roll.text", text="d20 # secret", **shown)["detail"]
    hidden = gm.send("roll.text", text="d20 # secret", visibility="secret")["roll"]
    assert (hidden["visibility"], hidden["label"]) == ("secret", "secret")
    assert parse("/r d20 # secret").visibility == "public"
    for label in ("porte secrète", "secret door", "hache", "chute", "prise", "la vue", "jet", "2"):
        assert parse(f"OBS # {label}").label == label
