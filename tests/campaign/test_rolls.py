import pytest

from arkadia_client.protocol.proof import KeyedDice, commitment_to


def pick(view, *keys):
    return tuple(view[key] for key in keys)


def test_a_test_itemises_its_three_kinds_of_modifier(table):
    talents = [
        {"label": "Colosse", "value": 1, "skills": ["FOR"]},
        {"label": "Agile", "value": 5, "skills": ["DEX"]},
        {"label": "Rage", "value": 7, "always": False},
    ]
    conditions = [{"label": "jambe", "value": -2}]
    table.ana.send("character.edit", character=table.ysolde, talents=talents, conditions=conditions)
    mud = {"kind": "circumstance", "label": "boue", "value": -1}
    roll = table.gm.roll("test", **table.force, faces=[4, 12], advantages=1, modifiers=[mud])
    assert [pick(m, "kind", "label", "value") for m in roll["modifiers"]] == [
        ("skill", "FOR", 2),
        ("talent", "Colosse", 1),
        ("circumstance", "jambe", -2),
        ("circumstance", "boue", -1),
    ]
    assert pick(roll, "kept", "total", "dc", "outcome") == (12, 12, 12, "success")


@pytest.mark.parametrize(("using", "bonus"), [(None, 3), ("DEX", 3), ("FOR", 2)])
def test_evasion_uses_the_better_skill_unless_the_player_chooses(table, using, bonus):
    roll = table.ana.roll("test", character=table.ysolde, skill="EVASION", using=using)
    assert roll["total"] == roll["kept"] + bonus


def test_a_weapon_gives_the_skill_and_offers_its_die(table):
    weapons = [{"name": "Épée", "skill": "CAC", "die": 6}]
    table.ana.send("character.edit", character=table.ysolde, weapons=weapons)
    roll = table.ana.roll("test", character=table.ysolde, weapon="epee")
    assert pick(roll, "skill", "weapon") == ("CAC", {"name": "Épée", "die": 6})


def test_an_ambush_tells_the_gm_alone_whom_it_beats(table):
    against = {"characters": [table.ysolde, table.mael]}
    roll = table.gm.roll("test", character=table.baron, skill="DEX", against=against, faces=[12])
    assert pick(roll, "dc", "outcome", "beats") == (None, None, [table.ysolde])
    assert "beats" not in table.ana.last["roll"]


def test_a_setting_changes_later_rolls_and_sheets_only(table):
    before = table.gm.roll("test", **table.force, faces=[20], dc=30)
    settings = {"naturals_decide": False, "physical_resistance_base": 10}
    table.gm.send("campaign.configure", settings=settings)
    after = table.gm.roll("test", **table.force, faces=[20], dc=30)
    amended = table.gm.roll("amend", roll=before["id"], dc=40)
    assert [r["outcome"] for r in (before, after, amended)] == ["success", "failure", "success"]
    assert table.ana.state["characters"][table.ysolde]["derived"]["RESISTANCE_PHYSIQUE"] == 11


def test_a_dodge_opposes_that_very_attack(table):
    attack = table.gm.roll("test", character=table.baron, skill="CAC", faces=[10])
    dodge = {"character": table.ysolde, "skill": "ESQUIVE"}
    roll = table.ana.roll("opposed", first={"roll": attack["id"]}, second=dodge, attacker="first")
    assert pick(roll["first"], "faces", "total") == ([10], 13)
    assert roll["outcome"] == ("second" if roll["second"]["total"] > 13 else "first")


def test_a_tie_with_no_attacker_is_tossed_both_ways(table):
    side = {**table.force, "faces": [10]}
    rolls = [table.gm.roll("opposed", first=side, second=side) for _ in range(20)]
    assert {pick(roll, "coin", "outcome") for roll in rolls} == {(True, "first"), (True, "second")}


def test_damage_hurts_nobody_until_it_is_applied_and_then_once(table):
    roll = table.gm.roll("damage", die=8, target=table.ysolde, faces=[1])
    assert table.tv.state["characters"][table.ysolde]["harm"]["critical"] == 0
    table.gm.send("harm.change", roll=roll["id"], severity="severe")
    harm = table.tv.state["characters"][table.ysolde]["harm"]
    assert harm == {"fatigue": 0, "severe": 1, "critical": 0}
    assert table.gm.refused("harm.change", roll=roll["id"])["code"] == "conflict"


def test_two_taps_on_a_track_make_one_test(table):
    track = table.gm.add("track.add", name="Rations", die=12)
    seen = table.ana.state["tracks"][track]["revision"]
    table.ana.send("roll.wear", track=track, seen=seen)
    assert table.bob.refused("roll.wear", track=track, seen=seen)["code"] == "conflict"


def test_a_spent_track_is_repaired_not_rolled_unless_it_is_blind(table):
    seen, blind = (
        table.gm.add("track.add", name="Corde", die=4, visibility=v) for v in ("public", "blind")
    )
    for track in (seen, blind):
        assert table.gm.roll("wear", track=track, faces=[3])["outcome"] == "spent"
    assert table.ana.refused("roll.wear", track=seen)["code"] == "conflict"
    assert table.ana.roll("wear", track=blind)["masked"]
    assert pick(table.gm.last["roll"], "outcome", "faces") == ("spent", [])
    table.gm.send("track.edit", track=seen, die=8)
    assert table.ana.roll("wear", track=seen)["die"] == 8


def test_committed_dice_follow_from_the_key_and_the_nonce(table):
    commitment, nonce = table.ana.state["seats"][table.ana.id]["commitment"], "ab" * 16
    roll = table.ana.roll("text", text="3d100", commitment=commitment, nonce=nonce)
    key = roll["proof"]["key"]
    throw = KeyedDice(key, nonce)
    assert (commitment_to(key), roll["faces"]) == (commitment, [throw(100) for _ in range(3)])
    again = table.ana.refused("roll.text", text="3d100", commitment=commitment, nonce=nonce)
    assert again["code"] == "conflict"


@pytest.mark.parametrize("fields", [{"visibility": "secret"}, {"faces": [5]}])
def test_secret_and_physical_rolls_ignore_the_commitment_and_keep_the_key(table, fields):
    seats = table.gm.state["seats"]
    roll = table.gm.roll("test", commitment="0" * 64, nonce="0" * 32, **fields)
    assert "proof" not in roll
    assert table.gm.state["seats"] == seats


def test_physical_dice_need_the_gms_leave_and_never_serve_a_blind_roll(table):
    assert table.ana.refused("roll.test", **table.force, faces=[20])["code"] == "forbidden"
    table.gm.send("seat.edit", seat=table.ana.id, physical_dice=True)
    assert table.ana.roll("test", **table.force, faces=[20])["physical"]
    blind = table.ana.refused("roll.test", **table.force, faces=[20], visibility="blind")
    assert blind["code"] == "forbidden"


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("1D20+FOR DC 12", [10], {"kind": "test", "total": 12, "outcome": "success"}),
        ("dextérité avantage # saut", [4, 11], {"total": 14, "dc": 12, "label": "saut"}),
        ("DEX-FOR+1", [10], {"kind": "test", "total": 12}),
        ("/gr 4d6kh3+FOR", [1, 6, 2, 5], {"total": 15, "dropped": [0], "visibility": "private"}),
        ("dégâts d8 av", [7, 2], {"kind": "damage", "outcome": "severe"}),
        ("usure EPEE # pluie", [2], {"kind": "wear", "die_after": 6, "label": "pluie"}),
    ],
)
def test_typed_rolls(table, text, faces, expected):
    table.gm.send("track.add", name="Épée", die=20, character=table.mael)
    table.gm.send("track.add", name="Épée", die=8, character=table.ysolde)
    roll = table.gm.roll("text", text=text, character=table.ysolde, faces=faces)
    assert {key: roll[key] for key in expected} == expected


def test_a_player_with_one_character_need_not_name_it(table):
    assert table.ana.roll("text", text="force")["character"] == table.ysolde
    table.ana.send("character.add", name="Loup")
    assert "character" in table.ana.refused("roll.text", text="force")["detail"]


def test_a_refused_text_gives_the_place_and_a_suggestion(table):
    problem = table.ana.refused("roll.text", text="1d20+FORSE")
    assert pick(problem, "code", "position", "suggestion") == ("invalid", 5, "FORCE")


def test_a_request_binds_its_answers_and_takes_one_each(table):
    asked = [table.ysolde, table.mael]
    request = table.gm.add("request.open", characters=asked, skill="FOR", dc=15, label="Porte")
    answer = {"request": request, "character": table.ysolde}
    assert table.ana.refused("roll.test", **answer, dc=2)["code"] == "invalid"
    assert pick(table.ana.roll("test", **answer), "skill", "dc", "label") == ("FOR", 15, "Porte")
    assert table.gm.refused("roll.test", **answer)["code"] == "conflict"
    assert table.tv.state["requests"][request]["awaited"] == [table.mael]
    table.gm.send("roll.test", request=request, character=table.mael)
    assert table.tv.state["requests"] == {}
    late = table.bob.refused("roll.test", request=request, character=table.mael)
    assert late["code"] == "conflict"
