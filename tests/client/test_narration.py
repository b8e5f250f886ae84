"""What is said of rolls and entries."""

import pytest

from arkadia_client.narration import Cast, card_words, narrate, narrate_roll, standings
from arkadia_client.phrasing import say
from arkadia_server.campaign.deciders import seats
from tests.support.tabletop import Tabletop


@pytest.fixture
def table():
    return Tabletop()


def sentences(chair, language="en"):
    cast, said = Cast(), []
    for entry in chair.feed:
        said.append(say(narrate(entry, cast).sentence, language).replace("\u00a0", " "))
        cast.take(entry)
    return said


def told(chair, roll):
    cast = Cast()
    for entry in chair.feed:
        cast.take(entry)
    return narrate_roll(standings(chair.feed)[roll], cast)


def attack_on_ysolde(table):
    hero = table.ana.add("character.add", name="Ysolde")
    foe = table.gm.add("character.add", name="Bandit", hidden=False)
    against = {"character": hero, "defence": "RESISTANCE_PHYSIQUE"}
    return hero, table.gm.add("roll.test", character=foe, skill="CAC", against=against, faces=[12])


def test_an_attack_hits_and_its_dodge_is_the_defenders(table):
    hero, attack = attack_on_ysolde(table)
    second = {"character": hero, "skill": "ESQUIVE", "faces": [15]}
    dodge = table.gm.add("roll.opposed", first={"roll": attack}, second=second, attacker="first")
    assert sentences(table.ana)[-2:] == [
        "Bandit, Melee vs Ysolde, 12 vs 5, Hit",
        "Ysolde, Dodge vs Bandit, 15 vs 12, Dodged",
    ]
    assert sentences(table.tv, "fr")[-2] == "Bandit, Corps à corps contre Ysolde, 12, Touché"
    assert [told(table.tv, roll).tone for roll in (attack, dodge)] == ["bad", "good"]


def test_a_roll_with_no_character_is_its_seats_even_masked_or_revoked(table):
    track = table.gm.add("track.add", name="Rations", die=8, visibility="blind")
    wear = table.ana.add("roll.wear", track=track)
    table.run(table.gm.id, lambda decision: seats.revoke(decision, table.ana.id))
    table.gm.send("roll.void", roll=wear)
    assert sentences(table.bob)[-3:] == [
        "Ana, Wear · Rations, Sent to the GM",
        "Ana leaves the table",
        "Voided: Wear · Rations",  # this entry alone does not say who rolled
    ]
    assert told(table.bob, wear).who == "Ana"


def test_marks_and_notes_come_from_the_seats_own_entries(table):
    roll = table.gm.add("roll.test", faces=[8], hide_dc=True, note="first")
    table.gm.send("roll.overrule", roll=roll, outcome="success", note="second")
    table.gm.send("roll.overrule", roll=roll, outcome="failure")
    assert told(table.gm, roll).marks == ["overruled", "hidden_dc", "physical"]
    table.gm.send("roll.amend", roll=roll, dc=15, note="third")
    table.gm.send("roll.amend", roll=roll, dc=16)
    assert told(table.gm, roll).marks == ["amended", "hidden_dc", "physical"]
    assert told(table.gm, roll).notes == ["first", "second", "third"]
    assert told(table.ana, roll).notes == []


def test_danger_is_never_a_failure(table):
    table.gm.send("roll.test", purpose="danger", faces=[1])
    assert sentences(table.gm)[-1] == "GM, Danger, vs DC 12, Natural 1"


def test_house_rules_and_tracks_say_how_they_changed(table):
    table.gm.send("campaign.configure", settings={"wear_ends": "d4_on_1"})
    track = table.gm.add("track.add", name="Torche", die=6)
    table.gm.send("track.edit", track=track, threshold=2, name="Lampe")
    assert sentences(table.ana)[-3:] == [
        "The house rules changed — A track is spent: "
        "when its D4 steps down → when its D4 shows a 1",
        "New track: Torche, D6",
        "Lampe: threshold 3 → 2, formerly Torche",
    ]
    last = table.gm.add("track.add", name="Eau", die=4)
    assert told(table.ana, table.gm.add("roll.wear", track=last)).remarks[0].en == "wears on 1"


def test_search_gets_every_word_of_a_card(table):
    hero, attack = attack_on_ysolde(table)
    damage = table.gm.add("roll.damage", die=8, target=hero, advantages=1, faces=[2, 7])
    table.gm.send("roll.void", roll=damage)
    assert {"Hit", "Touché", "CAC", "D20", "12", "Ysolde"} <= {*card_words(told(table.tv, attack))}
    wanted = {"Voided", "Annulé", "Dégâts", "D8", "7", "avantage", "Ysolde", "GM", "MJ"}
    assert wanted <= {*card_words(told(table.tv, damage))}
