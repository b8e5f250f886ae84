"""Corrections, turns, tracks and sheets give the value that the table expects."""

import json
import random

import pytest


def wound(table):
    damage = table.gm.add("roll.damage", die=6, faces=[2], target=table.ysolde)
    table.gm.send("harm.change", roll=damage)
    return damage


@pytest.mark.parametrize(
    ("story", "left"),
    [("w-w0", 1), ("ww0", 1), ("ww-0", 0), ("ww-w01", 1), ("ww-w10", 1), ("w+-0", 0), ("+w0", 1)],
)
def test_voiding_a_wound_takes_off_only_what_is_left_of_it(table, story, left):
    """w is a wound from a roll, + and - are by hand, and a digit voids that roll."""
    rolls = []
    for step in story:
        if step == "w":
            rolls.append(wound(table))
        elif step.isdigit():
            table.gm.send("roll.void", roll=rolls[int(step)], cascade=True)
        else:
            by = int(step + "1")
            table.gm.send("harm.change", character=table.ysolde, severity="severe", by=by)
    assert table.tv.state["characters"][table.ysolde]["harm"]["severe"] == left


@pytest.mark.parametrize("opposed", [False, True])
def test_a_former_owner_learns_nothing_of_todays_sheet(table, opposed):
    sides = {"first": table.force, "second": {"character": table.mael, "skill": "FOR"}}
    seat, type, fields = (
        (table.gm, "roll.opposed", sides) if opposed else (table.ana, "roll.test", table.force)
    )
    roll = seat.add(type, **fields, visibility="private")
    table.gm.send("character.edit", character=table.ysolde, owner=table.bob.id)
    talents = [{"label": "Pacte", "value": 3, "skills": ["VOL"]}]
    table.bob.send("character.edit", character=table.ysolde, talents=talents, skills={"VOL": 4})
    table.gm.send("roll.amend", roll=roll, skill="VOL", side="first" if opposed else None)
    amended = table.ana.last["roll"]
    skill = {"kind": "skill", "label": "VOL", "value": -3}
    assert amended.get("first", amended)["modifiers"] == [skill]
    assert "Pacte" not in json.dumps([table.ana.feed, table.ana.state])


@pytest.mark.parametrize("since_removed", [False, True])
def test_a_talent_of_the_old_skill_goes_even_when_modifiers_are_sent(table, since_removed):
    talents = [{"label": "Agile", "value": 3, "skills": ["DEX"]}]
    table.gm.send("character.edit", character=table.ysolde, skills={"FOR": 1}, talents=talents)
    roll = table.gm.add("roll.test", character=table.ysolde, skill="DEX", faces=[8], dc=12)
    if since_removed:
        table.gm.send("character.edit", character=table.ysolde, talents=[])
    modifiers = [
        {"kind": "talent", "label": "Agile", "value": 3},
        {"kind": "circumstance", "value": 1},
    ]
    amended = table.gm.roll("amend", roll=roll, skill="FOR", modifiers=modifiers)
    assert (amended["total"], amended["outcome"]) == (10, "failure")


def test_a_natural_20_that_is_put_back_is_critical_again(table):
    roll = table.gm.add("roll.test", faces=[20])
    assert not table.gm.roll("overrule", roll=roll, outcome="failure")["critical"]
    assert table.gm.roll("overrule", roll=roll, outcome="success")["critical"]


@pytest.mark.parametrize("seed", range(20))
def test_no_change_of_order_skips_or_repeats_a_turn(table, seed):
    chance = random.Random(seed)
    cast = [table.gm.add("character.add", name=name, hidden=False) for name in "ABCDEF"]
    table.gm.send("fight.start", characters=cast[:4])
    acted, round = [], 1
    for _ in range(40):
        fight = table.tv.state["campaign"]["fight"]
        if fight["round"] != round:
            assert (fight["round"], set(fight["order"]) - set(acted)) == (round + 1, set())
            acted, round = [], fight["round"]
        assert fight["turn"] not in acted
        if chance.random() < 0.5:
            table.gm.send("fight.edit", order=chance.sample(cast, chance.randint(2, 6)))
        else:
            acted.append(fight["turn"])
            allies = chance.sample(fight["waiting"], len(fight["waiting"]) // 3)
            acted += allies
            announced = [*(id for id in fight["waiting"] if id not in allies), *fight["order"]][0]
            if allies:
                table.gm.send("fight.share", characters=allies)
            assert table.gm.send("fight.next")["fight"]["turn"] == announced
    assert round > 1


def test_going_back_retraces_the_turns_that_were_taken(table):
    a, b, c, d = (table.gm.add("character.add", name=name, hidden=False) for name in "ABCD")
    table.gm.send("fight.start", characters=[a, b, c, d])
    table.gm.send("fight.next")
    table.gm.send("fight.edit", order=[a, c, b, d])
    backs = [False, False, True, True, False, False, False, True]
    assert "".join(table.gm.send("fight.next", back=back)["name"] for back in backs) == "CDCBCDAD"


def test_a_partial_repair_keeps_the_full_die(table):
    track = table.gm.add("track.add", name="Épée", die=12)
    for _ in range(3):
        table.gm.send("roll.wear", track=track, faces=[1])

    def edited(**fields):
        after = table.gm.send("track.edit", track=track, **fields)["after"]
        return after["die"], after["full_die"]

    assert edited(die=8) == (8, 12)
    assert edited(full_die=10) == (8, 10)
    assert edited(die=20) == (20, 20)
    assert table.gm.refused("track.edit", track=track, full_die=6)["field"] == "full_die"


def test_tracks_on_their_d4_are_spent_when_the_rule_says_so(table):
    shown = table.gm.add("track.add", name="Corde", die=4)
    blind = table.gm.add("track.add", name="Patience", die=4, visibility="blind")
    held = table.gm.add("roll.wear", track=shown, faces=[4])
    masked = table.tv.state["tracks"][blind]
    table.gm.send("campaign.configure", settings={"wear_ends": "at_d4"})
    assert table.tv.state["tracks"][blind] == masked
    table.gm.send("roll.void", roll=held)
    assert [track["die"] for track in table.gm.state["tracks"].values()] == [0, 0]
    assert table.gm.refused("roll.wear", track=shown)["code"] == "conflict"
    assert table.gm.refused("track.edit", track=shown, die=4)["code"] == "invalid"


@pytest.mark.parametrize("settings", [{"default_dc": -3}, {"dc_presets": [10, 12, 10]}])
def test_senseless_difficulties_are_refused(table, settings):
    assert "DC" in table.gm.refused("campaign.configure", settings=settings)["detail"]


def test_two_edits_of_one_list_are_both_kept_or_the_later_is_told(table):
    leg, arm, eye = ({"label": label, "value": -1} for label in ("jambe", "bras", "œil"))
    table.gm.send("character.edit", character=table.ysolde, conditions=[leg, arm])
    edit = {"character": table.ysolde, "base": {"conditions": [leg, arm]}}
    table.gm.send("character.edit", **edit, conditions=[{**leg, "value": -2}, arm, eye])
    after = table.ana.send("character.edit", **edit, conditions=[leg])["after"]["conditions"]
    assert [(each["label"], each["value"]) for each in after] == [("jambe", -2), ("œil", -1)]
    problem = table.ana.refused("character.edit", **edit, conditions=[{**leg, "value": -3}])
    assert (problem["code"], "jambe" in problem["detail"]) == ("conflict", True)


def test_a_players_edit_keeps_a_weapons_secret_track(table):
    track = table.gm.add(
        "track.add", name="Fêlure", die=6, character=table.ysolde, visibility="secret"
    )
    sword = {"name": "Épée", "skill": "CAC", "die": 8, "track": track}
    table.gm.send("character.edit", character=table.ysolde, weapons=[sword])
    seen = table.ana.state["characters"][table.ysolde]["weapons"]
    bow = {"name": "Arc", "skill": "TIR", "die": 6}
    table.ana.send("character.edit", character=table.ysolde, weapons=[*seen, bow])
    assert table.gm.state["characters"][table.ysolde]["weapons"][0] == sword


def test_a_typed_test_of_the_skill_asked_is_the_answer(table):
    asked = {"characters": [table.ysolde, table.mael], "skill": "VIG", "dc": 9, "hide_dc": True}
    request = table.gm.add("request.open", **asked, visibility="blind")
    assert not table.ana.roll("text", text="1D20+FOR DC 15")["masked"]
    entry = table.ana.send("roll.text", text="1D20+VIG DC 15")
    assert (entry["request"], entry["roll"]["masked"]) == (request, True)
    assert table.gm.last["roll"]["dc"] == 9


def test_an_open_request_holds_its_answers_as_each_seat_sees_them(table):
    asked = {"characters": [table.ysolde, table.mael], "skill": "FOR", "visibility": "private"}
    request = table.gm.add("request.open", **asked)
    roll = table.ana.add("roll.test", request=request, character=table.ysolde)
    amended = table.gm.roll("amend", roll=roll, dc=2)
    own, other = (seat.state["requests"][request]["answers"] for seat in (table.ana, table.bob))
    assert (own, other[table.ysolde]["masked"]) == ({table.ysolde: amended}, True)


@pytest.mark.parametrize("lurker_acts", [False, True])
def test_a_change_of_order_does_not_tell_that_a_hidden_combatant_is_acting(table, lurker_acts):
    order = [table.baron, table.spectre, table.ysolde]
    table.gm.send("fight.start", characters=[table.baron])
    table.gm.send("fight.edit", order=order)
    if lurker_acts:
        table.gm.send("fight.next")
    table.gm.send("character.edit", character=table.baron, hidden=True)
    table.gm.send("fight.edit", order=order)
    table.gm.send("character.edit", character=table.baron, hidden=False)
    assert table.tv.state["campaign"]["fight"]["turn"] == table.baron


@pytest.mark.parametrize("seed", range(10))
def test_who_is_still_to_act_says_nothing_of_a_hidden_combatant(table, seed):
    chance = random.Random(seed)
    cast = [table.gm.add("character.add", name=name, hidden=name in "EF") for name in "ABCDEF"]
    table.gm.send("fight.start", characters=cast)
    taken = {}
    for _ in range(40):
        fight = table.tv.state["campaign"]["fight"]
        done = taken.setdefault(fight["round"], set())
        done.add(fight["turn"])
        assert fight["waiting"] == [id for id in fight["order"] if id not in done]
        if chance.random() < 0.3:
            table.gm.send("fight.edit", order=chance.sample(cast, 6))
        else:
            table.gm.send("fight.next")
