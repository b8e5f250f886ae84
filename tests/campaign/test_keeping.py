"""Sheets, fights, batches, and who may do what."""

import pytest

from arkadia_server.campaign import bounds


def fight(chair):
    seen = chair.state["campaign"]["fight"]
    return seen and (seen["order"], seen["turn"], seen["round"])


def test_edits_merge_and_null_lifts_an_override(table):
    edit = {"character": table.ysolde}
    table.ana.send("character.edit", **edit, skills={"REF": 4}, overrides={"TIR": 9, "GUIDE": 1})
    table.ana.send("character.edit", **edit, overrides={"TIR": None})
    derived = table.ana.state["characters"][table.ysolde]["derived"]
    assert (derived["CAC"], derived["TIR"], derived["GUIDE"]) == (6, 3, 1)


def test_corruption_says_when_it_crosses_its_threshold(table):
    changes = [table.ana.send("corruption.change", character=table.ysolde, by=n) for n in (7, 1, 3)]
    assert [entry["crossed"] for entry in changes] == [False, True, False]
    assert changes[-1]["corruption"] == {"temporary": 11, "permanent": 1}


def test_the_highest_initiative_acts_first_and_players_win_ties(table):
    table.gm.send("fight.start", characters=[table.baron, table.mael, table.ysolde])
    assert fight(table.tv) == ([table.ysolde, table.mael, table.baron], table.ysolde, 1)


def test_a_hidden_combatant_leaves_no_gap_and_takes_no_visible_turn(table):
    order = [table.ysolde, table.mael]
    table.gm.send("fight.start", characters=[*order, table.spectre])
    seen = [fight(table.tv)]
    for _ in range(4):
        table.gm.send("fight.next")
        seen.append(fight(table.tv))
    ysolde, mael = (order, table.ysolde, 1), (order, table.mael, 1)
    assert seen == [ysolde, ysolde, mael, mael, (order, table.ysolde, 2)]
    assert sum(entry["type"] == "fight.advanced" for entry in table.tv.feed) == 2


def test_a_fight_may_reveal_its_npcs_and_loses_the_archived(table):
    table.gm.send("fight.start", characters=[table.mael, table.spectre], reveal=[table.spectre])
    assert fight(table.tv) == ([table.spectre, table.mael], table.spectre, 1)
    table.gm.send("character.edit", character=table.spectre, archived=True)
    assert fight(table.tv) == ([table.mael], table.mael, 1)
    assert table.gm.refused("roll.test", character=table.spectre, skill="FOR")["code"] == "conflict"


def test_a_batch_is_all_or_nothing_and_names_the_command_at_fault(table):
    roll = table.gm.add("roll.damage", die=6, target=table.ysolde)
    problem = table.gm.refused("batch", commands=[{"type": "harm.change", "roll": roll}] * 2)
    assert (problem["code"], problem["field"]) == ("conflict", "commands.1")
    assert table.gm.refused("batch", commands=[{"type": "roll.test"}])["code"] == "invalid"


def test_a_player_is_held_to_a_count_of_their_own_things(table, monkeypatch):
    monkeypatch.setattr(bounds, "CHARACTERS", 4)
    monkeypatch.setattr(bounds, "CHARACTERS_A_PLAYER", 2)
    assert "limit of 4" in table.gm.refused("character.add", name="Garde")["detail"]
    table.ana.send("character.add", name="Loup")
    assert "limit of 2" in table.ana.refused("character.add", name="Ours")["detail"]


FORBIDDEN = [
    lambda t: ("session.start", {}),
    lambda t: ("campaign.configure", {"settings": {"default_dc": 2}}),
    lambda t: ("seat.edit", {"seat": t.ana.id, "physical_dice": True}),
    lambda t: ("harm.change", {"character": t.ysolde, "severity": "severe", "by": -1}),
    lambda t: ("batch", {"commands": [{"type": "session.start"}]}),
    lambda t: ("character.add", {"name": "X", "owner": t.bob.id}),
    lambda t: ("character.add", {"name": "X", "hidden": True}),
    lambda t: ("character.edit", {"character": t.mael, "name": "X"}),
    lambda t: ("character.edit", {"character": t.ysolde, "owner": None}),
    lambda t: ("corruption.change", {"character": t.mael, "by": 1}),
    lambda t: ("track.add", {"name": "X", "die": 6}),
    lambda t: ("track.add", {"name": "X", "die": 6, "character": t.ysolde, "visibility": "blind"}),
    lambda t: ("roll.test", {}),
    lambda t: ("roll.test", {"character": t.baron, "skill": "FOR"}),
    lambda t: ("roll.test", {**t.force, "visibility": "secret"}),
    lambda t: ("roll.test", {**t.force, "purpose": "danger"}),
    lambda t: ("roll.test", {**t.force, "hide_dc": True}),
    lambda t: ("roll.test", {**t.force, "note": "x"}),
    lambda t: ("roll.test", {**t.force, "against": {"characters": [t.mael]}}),
    lambda t: ("roll.text", {"text": "/sr d20"}),
    lambda t: ("roll.opposed", {"first": t.force, "second": {"character": t.mael, "skill": "FOR"}}),
    lambda t: ("request.open", {"characters": [t.mael], "skill": "FOR"}),
    lambda t: ("roll.reveal", {"roll": t.ana.add("roll.test", **t.force, visibility="blind")}),
    lambda t: ("roll.damage", {"die": 6, "cause": t.ana.add("roll.text", text="/br FOR")}),
    lambda t: (
        "roll.wear",
        {"track": t.bob.add("track.add", name="X", die=6, character=t.mael, visibility="private")},
    ),
]


@pytest.mark.parametrize("make", FORBIDDEN)
def test_what_a_player_leaves_to_the_gm(table, make):
    type, fields = make(table)
    assert table.ana.refused(type, **fields)["code"] == "forbidden"


def test_a_display_sends_no_commands(table):
    assert table.tv.refused("roll.text", text="d20")["code"] == "forbidden"


INVALID = [
    ("visibilty", lambda t: ("roll.test", {**t.force, "visibilty": "secret"})),
    ("roll.damage", lambda t: ("roll.damge", {})),
    ("dc", lambda t: ("roll.test", {**t.force, "dc": "12"})),
    ("dc", lambda t: ("roll.test", {**t.force, "dc": True})),
    ("skill", lambda t: ("roll.test", {"character": t.ysolde, "skill": "PERCEPTION"})),
    ("skill", lambda t: ("roll.test", {"skill": "FOR"})),
    ("using", lambda t: ("roll.test", {**t.force, "using": "DEX"})),
    ("dc", lambda t: ("roll.test", {"dc": 3, "against": {"characters": [t.mael]}})),
    ("face 21", lambda t: ("roll.test", {"faces": [21]})),
    ("one face for each die", lambda t: ("roll.test", {"faces": [3], "advantages": 1})),
    ("nonce", lambda t: ("roll.test", {"commitment": "0" * 64})),
    ("300", lambda t: ("roll.test", {"label": "x" * 301})),
    ("32", lambda t: ("roll.test", {"modifiers": [{"kind": "talent", "value": 1}] * 33})),
    ("die", lambda t: ("roll.damage", {"die": 7})),
    ("modifiers", lambda t: ("roll.damage", {"die": 6, "modifiers": []})),
    ("visibility", lambda t: ("roll.text", {"text": "/sr d20", "visibility": "public"})),
    ("skills.FOR", lambda t: ("character.add", {"name": "X", "skills": {"FOR": 21}})),
    ("skills.SAG", lambda t: ("character.add", {"name": "X", "skills": {"SAG": 1}})),
    ("empty", lambda t: ("character.add", {"name": " \t"})),
    ("NUL", lambda t: ("character.add", {"name": "a\0"})),
    ("hidden", lambda t: ("character.edit", {"character": t.ysolde, "hidden": True})),
    ("owner", lambda t: ("character.add", {"name": "X", "owner": t.tv.id})),
    ("private", lambda t: ("track.add", {"name": "X", "die": 6, "visibility": "private"})),
    ("by", lambda t: ("harm.change", {"character": t.ysolde, "severity": "severe"})),
    ("twice", lambda t: ("fight.start", {"characters": [t.mael, t.mael]})),
    ("hidden", lambda t: ("request.open", {"characters": [t.spectre], "skill": "FOR"})),
]


@pytest.mark.parametrize(("cause", "make"), INVALID)
def test_bad_input_names_its_cause(table, cause, make):
    type, fields = make(table)
    problem = table.gm.refused(type, **fields)
    assert problem["code"] == "invalid"
    assert cause in problem["detail"] or cause == problem["field"]
    assert problem["detail_fr"] != problem["detail"]


def test_the_round_does_not_wait_for_a_hidden_combatant_after_one_who_leaves(table):
    order = [table.ysolde, table.baron, table.spectre]
    table.gm.send("fight.start", characters=order[:2])
    table.gm.send("fight.edit", order=order)
    table.gm.send("fight.next")
    table.gm.send("character.edit", character=table.baron, archived=True)
    assert fight(table.tv) == ([table.ysolde], table.ysolde, 2)


def test_a_batch_may_not_write_without_bound(table):
    talents = [{"label": "x" * 100, "value": 1}] * 30
    table.ana.send("character.edit", character=table.ysolde, talents=talents, conditions=talents)
    rename = {"type": "character.edit", "character": table.ysolde, "name": "Iseut"}
    assert "512 KiB" in table.ana.refused("batch", commands=[rename] * 100)["detail"]
