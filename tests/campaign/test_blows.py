"""A blow is one chain: attack, reaction, damage, wound."""

import pytest

from arkadia_server.campaign import recent_blows
from arkadia_server.views.blows import find_blow


class Fight:
    """Bob's Maël strikes Ana's Ysolde, whose resistance is 6, with a total of `face`."""

    def __init__(self, table, face=15, **fields):
        self.table = table
        table.gm.send("seat.edit", seat=table.ana.id, physical_dice=True)
        against = {"character": table.ysolde, "defence": "RESISTANCE_PHYSIQUE"}
        self.attack = table.gm.add(
            "roll.test", character=table.mael, skill="CAC", against=against, faces=[face], **fields
        )
        self.damage = {"die": 6, "character": table.mael, "target": table.ysolde}
        self.damage["cause"] = self.attack

    def reaction(self, face, skill="ESQUIVE", character=None):
        second = {"character": character or self.table.ysolde, "skill": skill, "faces": [face]}
        return {"first": {"roll": self.attack}, "second": second, "attacker": "first"}

    def wound(self, face=2):
        damage = self.table.gm.add("roll.damage", **self.damage, faces=[face])
        return damage, self.table.gm.add("harm.change", roll=damage)

    def seen_by(self, chair):
        return chair.state["blows"][self.attack]

    @property
    def open(self):
        table = self.table
        return [self.seen_by(chair)["open"] for chair in (table.gm, table.ana, table.bob, table.tv)]

    @property
    def severe(self):
        return self.table.tv.state["characters"][self.table.ysolde]["harm"]["severe"]


@pytest.fixture
def fight(table):
    return Fight(table)


def conflict(chair, type, **fields):
    problem = chair.refused(type, **fields)
    assert problem["code"] == "conflict"
    return problem


def test_each_seat_is_offered_its_own_steps_until_the_wound(table, fight):
    assert fight.open == [["reaction", "damage"], ["reaction"], ["damage"], []]
    assert fight.seen_by(table.tv)["awaits"] == "reaction"
    dodge = table.ana.add("roll.opposed", **fight.reaction(2))
    assert fight.open == [["damage"], [], ["damage"], []]
    damage = table.gm.add("roll.damage", **fight.damage, faces=[1])
    assert fight.open == [["wound"], [], [], []]
    assert fight.seen_by(table.gm)["harm"] == ["critical", "severe", "fatigue"]
    table.gm.send("harm.change", roll=damage, severity="severe")
    card = fight.seen_by(table.tv)
    assert [roll["id"] for roll in card["reactions"] + card["damages"]] == [dodge, damage]
    assert [wound["severity"] for wound in card["wounds"]] == ["severe"]
    assert (card["awaits"], fight.open) == (None, [[]] * 4)


def test_a_second_reaction_or_damage_is_a_conflict_until_the_first_is_voided(table, fight):
    for type, fields in ("roll.opposed", fight.reaction(2)), ("roll.damage", fight.damage):
        first = table.gm.add(type, **fields)
        conflict(table.gm, type, **fields)
        table.gm.send("roll.void", roll=first)
        table.gm.send(type, **fields)


def test_damage_that_cites_the_reaction_is_the_attacks_damage(table, fight):
    dodge = table.ana.add("roll.opposed", **fight.reaction(2))
    assert table.bob.roll("damage", **fight.damage | {"cause": dodge})["cause"] == fight.attack
    conflict(table.bob, "roll.damage", **fight.damage)


def test_a_miss_or_a_dodged_hit_does_no_damage_and_the_attack_keeps_its_verdict(table, fight):
    missed = Fight(table, face=2)
    assert "missed" in conflict(table.bob, "roll.damage", **missed.damage)["detail"]
    table.ana.send("roll.opposed", **fight.reaction(19))
    assert "dodged" in conflict(table.bob, "roll.damage", **fight.damage)["detail"]
    card = fight.seen_by(table.tv)
    assert (card["outcome"], card["attack"]["outcome"]) == ("dodged", "success")
    assert fight.open == missed.open == [[]] * 4


def test_any_cause_of_damage_must_have_succeeded(table):
    failed = table.gm.add("roll.test", faces=[2], dc=10)
    sides = {"first": {**table.force, "faces": [2]}, "attacker": "first"}
    lost = table.gm.add(
        "roll.opposed", **sides, second={"character": table.baron, "skill": "FOR", "faces": [19]}
    )
    for cause in failed, lost:
        conflict(table.gm, "roll.damage", die=6, character=table.ysolde, cause=cause)


def test_a_dodge_after_the_damage_still_stops_the_wound(table, fight):
    damage = table.bob.add("roll.damage", **fight.damage)
    table.ana.send("roll.opposed", **fight.reaction(19))
    assert fight.open == [[]] * 4
    conflict(table.gm, "harm.change", roll=damage)


def test_after_a_won_block_the_lesser_harm_comes_first(table, fight):
    table.ana.send("roll.opposed", **fight.reaction(19, "BLOCAGE"))
    table.gm.send("roll.damage", **fight.damage, faces=[1])
    card = fight.seen_by(table.gm)
    assert (card["outcome"], card["harm"]) == ("blocked", ["severe", "fatigue", "critical"])


def test_a_third_character_opposes_without_touching_the_blow(table, fight):
    before = fight.open
    table.gm.send("roll.opposed", **fight.reaction(20, character=table.baron))
    assert (fight.open, fight.seen_by(table.gm)["outcome"]) == (before, "hit")
    table.ana.send("roll.opposed", **fight.reaction(2))
    assert table.ana.refused("roll.damage", die=6, cause=fight.attack)["code"] == "forbidden"


def test_taking_the_hit_is_seen_by_all_and_only_the_gm_reopens_it(table, fight):
    assert table.bob.refused("blow.take", attack=fight.attack)["code"] == "forbidden"
    table.ana.send("blow.take", attack=fight.attack)
    assert (table.tv.last["type"], table.tv.last["name"]) == ("blow.taken", "Ysolde")
    assert fight.seen_by(table.tv)["taken"]
    conflict(table.ana, "blow.take", attack=fight.attack)
    conflict(table.ana, "roll.opposed", **fight.reaction(19))
    assert table.ana.refused("blow.take", attack=fight.attack, taken=False)["code"] == "forbidden"
    table.gm.send("blow.take", attack=fight.attack, taken=False)
    assert fight.seen_by(table.ana)["open"] == ["reaction"]


def test_a_secret_dodge_closes_nothing_for_players_and_the_gm_sees_the_clash(table, fight):
    dodge = table.gm.add("roll.opposed", **fight.reaction(19), visibility="secret")
    assert fight.open == [[], ["reaction"], ["damage"], []]
    damage = table.bob.add("roll.damage", **fight.damage)
    assert fight.seen_by(table.gm)["clash"] == [dodge, damage]
    assert "clash" not in fight.seen_by(table.bob)
    table.gm.send("roll.void", roll=damage)
    assert "clash" not in fight.seen_by(table.gm)
    table.gm.send("harm.change", roll=table.bob.add("roll.damage", **fight.damage))
    assert "clash" not in fight.seen_by(table.gm)


@pytest.mark.parametrize("face", [1, 20])
def test_a_blind_dodge_is_the_reaction_but_its_result_closes_nothing(table, fight, face):
    table.gm.send("roll.opposed", **fight.reaction(face), visibility="blind")
    assert fight.open[1:] == [[], ["damage"], []]
    assert fight.seen_by(table.bob)["outcome"] == "hit"
    conflict(table.ana, "roll.opposed", **fight.reaction(19))
    table.bob.send("roll.damage", **fight.damage)
    assert ("clash" in fight.seen_by(table.gm)) == (face == 20)


@pytest.mark.parametrize(
    ("type", "fields"),
    [("roll.void", {}), ("roll.overrule", {"outcome": "failure"}), ("roll.amend", {"dc": 30})],
)
def test_correcting_an_attack_lists_and_undoes_all_that_followed(table, fight, type, fields):
    dodge = table.ana.add("roll.opposed", **fight.reaction(2))
    damage, wound = fight.wound()
    problem = conflict(table.gm, type, roll=fight.attack, **fields)
    assert (problem["dependants"], fight.severe) == ([dodge, damage, wound], 1)
    entries = table.gm.answer(type, roll=fight.attack, cascade=True, **fields)["entries"]
    assert [entry["roll"]["id"] for entry in entries[1:]] == [damage, dodge, fight.attack]
    assert fight.severe == 0
    assert not any(blow["awaits"] for blow in table.gm.state["blows"].values())


def test_a_reaction_ruled_a_dodge_takes_the_damage_with_it(table, fight):
    dodge = table.ana.add("roll.opposed", **fight.reaction(2))
    followed = fight.wound()
    problem = conflict(table.gm, "roll.overrule", roll=dodge, outcome="second")
    assert problem["dependants"] == list(followed)
    table.gm.send("roll.overrule", roll=dodge, outcome="second", cascade=True)
    assert (fight.severe, fight.seen_by(table.tv)["outcome"]) == (0, "dodged")


def test_an_open_blow_outlasts_any_number_of_finished_ones(table, fight):
    misses = [Fight(table, face=2).attack for _ in range(recent_blows.FINISHED + 5)]
    assert list(table.ana.state["blows"]) == [fight.attack, *misses[5:]]
    table.gm.send("roll.overrule", roll=misses[0], outcome="success")
    assert table.ana.state["blows"][misses[0]]["open"] == ["reaction"]


def test_a_fights_end_leaves_only_wounds_and_a_sessions_end_nothing(table):
    table.gm.send("session.start")
    table.gm.send("fight.start", characters=[table.ysolde, table.mael])
    unanswered, rolled = Fight(table), Fight(table)
    damage = table.bob.add("roll.damage", **rolled.damage)
    table.gm.send("fight.end")
    assert (unanswered.open, rolled.open) == ([[]] * 4, [["wound"], [], [], []])
    table.gm.send("session.end")
    assert table.gm.state["blows"] == {}

    _, found = table.consult(None, lambda decision: find_blow(decision, damage, "gm"))
    assert (found["id"], found["open"]) == (rolled.attack, ["reaction", "wound"])


def test_a_secret_attack_opens_its_steps_once_revealed(table):
    fight = Fight(table, visibility="secret")
    assert table.ana.state["blows"] == {}
    table.gm.send("roll.reveal", roll=fight.attack)
    assert fight.seen_by(table.ana)["open"] == ["reaction"]


def test_a_blow_takes_one_wound_even_with_two_damage_rolls(table, fight):
    secret = table.gm.add("roll.damage", **fight.damage, faces=[2], visibility="secret")
    unknowing = table.bob.add("roll.damage", **fight.damage)
    table.gm.send("harm.change", roll=secret)
    conflict(table.gm, "harm.change", roll=unknowing)


def test_a_hit_that_was_taken_then_ruled_a_miss_is_no_longer_taken(table, fight):
    table.ana.send("blow.take", attack=fight.attack)
    table.gm.send("roll.overrule", roll=fight.attack, outcome="failure")
    assert not fight.seen_by(table.tv)["taken"]
    table.gm.send("roll.overrule", roll=fight.attack, outcome="success")
    assert fight.seen_by(table.ana)["open"] == ["reaction"]
    table.ana.send("roll.opposed", **fight.reaction(19))


def test_an_unseen_amendment_does_not_turn_a_blind_roll_into_a_reaction(table):
    sword = {"name": "Sword", "skill": "CAC", "die": 8}
    table.bob.send("character.edit", character=table.mael, weapons=[sword])
    attack = table.gm.add("roll.test", character=table.mael, weapon="Sword", dc=5, faces=[15])
    second = {"character": table.baron, "skill": "OBS"}
    blind = table.gm.add("roll.opposed", first={"roll": attack}, second=second, visibility="blind")
    before = table.ana.state
    conflict(table.gm, "roll.amend", roll=blind, side="second", skill="ESQUIVE")
    assert table.ana.state == before


@pytest.mark.parametrize("secret_attacks", [0, recent_blows.FINISHED + 2])
def test_a_revealed_attack_keeps_its_damage_however_many_secret_ones_followed(
    table, secret_attacks
):
    fight = Fight(table, visibility="blind")
    damage, _ = fight.wound()
    for _ in range(secret_attacks):
        Fight(table, face=2, visibility="secret")
    table.gm.send("roll.reveal", roll=fight.attack)
    assert [roll["id"] for roll in fight.seen_by(table.bob)["damages"]] == [damage]
    assert fight.open == [[], ["reaction"], [], []]
    table.gm.send("roll.void", roll=fight.attack, cascade=True)  # reads the stored reveal back


def test_a_forgotten_bonus_on_a_hit_leaves_its_wound(table, fight):
    dodge = table.ana.add("roll.opposed", **fight.reaction(2))
    fight.wound()
    bonus = {"roll": fight.attack, "modifiers": [{"kind": "circumstance", "value": 2}]}
    assert conflict(table.gm, "roll.amend", **bonus)["dependants"] == [dodge]
    table.gm.send("roll.amend", **bonus, cascade=True)
    assert (fight.severe, fight.seen_by(table.tv)["attack"]["total"]) == (1, 17)


def test_the_gm_closes_a_blow_that_a_secret_dodge_stopped(table, fight):
    table.gm.send("roll.opposed", **fight.reaction(19), visibility="secret")
    damage = table.bob.add("roll.damage", **fight.damage)
    assert table.bob.refused("blow.close", attack=fight.attack)["code"] == "forbidden"
    table.gm.send("blow.close", attack=fight.attack)
    assert (fight.open, "clash" in fight.seen_by(table.gm)) == ([[]] * 4, False)
    conflict(table.ana, "roll.opposed", **fight.reaction(19))
    conflict(table.gm, "harm.change", roll=damage)
    table.gm.send("blow.close", attack=fight.attack, closed=False)
    assert fight.open == [["wound"], ["reaction"], [], []]


def test_damage_goes_to_the_attacks_target(table, fight):
    damage = {"die": 6, "cause": fight.attack}
    assert table.bob.refused("roll.damage", **damage, target=table.baron)["field"] == "target"
    rolled = table.bob.roll("damage", **damage)
    assert rolled["target"] == table.ysolde
    table.gm.send("harm.change", roll=rolled["id"], character=table.ysolde)


def test_only_a_dodge_or_a_block_is_a_reaction_and_it_is_the_defenders_roll(table, fight):
    other = table.ana.add("roll.opposed", **fight.reaction(19, "EVASION"))
    assert fight.seen_by(table.tv)["outcome"] == "hit"
    conflict(table.gm, "roll.amend", roll=other, side="second", skill="ESQUIVE")
    table.gm.send("roll.opposed", **fight.reaction(19), visibility="blind")
    assert (table.tv.last["name"], table.tv.last["roll"]["character"]) == ("Ysolde", table.ysolde)
