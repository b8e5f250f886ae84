"""The GM's buttons on a blow, and corrections that list what rests on a roll."""

import pytest
from playwright.sync_api import expect

from tests.support.console import (
    blow_card,
    bury,
    card,
    cast,
    click,
    confirm,
    dialog,
    open_console,
    secret_feed,
    table_feed,
)
from tests.support.phones import seat_player


@pytest.fixture
def ysolde(gm):
    gm.send("session.start")
    return seat_player(gm)


@pytest.fixture
def wolf(gm):
    fangs = {"name": "Fangs", "skill": "CAC", "die": 8}
    return gm.send("character.add", name="Wolf", hidden=False, weapons=[fangs])["id"]


def hit(gm, attacker, weapon, target):
    against = {"character": target, "defence": "RESISTANCE_PHYSIQUE"}
    return gm.send("roll.test", character=attacker, weapon=weapon, against=against, faces=[15])


def react(gm, attack, character, skill, face, **fields):
    second = {"character": character, "skill": skill, "faces": [face]}
    first = {"roll": attack["id"]}
    return gm.send("roll.opposed", first=first, second=second, attacker="first", **fields)


def steps(blow):
    return blow.locator("> footer > button")


def test_a_blow_offers_its_open_steps_however_far_down_it_is(devices, gm, ysolde, wolf):
    attack = hit(gm, wolf, "Fangs", ysolde.character)
    console = open_console(devices, gm)
    blow = blow_card(table_feed(console), attack)
    at_first = ["Damage D8 Public", "Dodge +1 Public", "Block +2 Public", "Take the hit"]
    expect(steps(blow)).to_have_text(at_first)
    click(blow, "Take the hit")
    expect(steps(blow)).to_have_text(["Damage D8 Public", "Undo taking the hit"])
    click(blow, "Undo taking the hit")
    expect(steps(blow)).to_have_text(at_first)

    react(gm, attack, ysolde.character, "BLOCAGE", 19)
    damage = {"character": wolf, "target": ysolde.character, "cause": attack["id"]}
    gm.send("roll.damage", die=8, faces=[1], **damage)
    bury(gm)
    console.reload()
    click(table_feed(console), "1 to settle")
    blow = blow_card(dialog(console), attack)
    expect(steps(blow)).to_have_text(["Only severe wound", "Only fatigue", "Apply critical wound"])

    click(card(blow, attack), "Correct this roll")
    click(dialog(console), "Only severe wound")
    expect(cast(console)).to_contain_text("Severe wound 1")
    click(dialog(console), "Make it a failure")
    expect(dialog(console).get_by_role("listitem")).to_contain_text(["Damage D8", "Ysolde: +1"])
    confirm(console, "Undo them and overrule")
    assert gm.get("state")["characters"][ysolde.character]["harm"]["severe"] == 0


def test_a_secret_dodge_clashes_behind_the_screen_alone(devices, gm, ysolde, wolf):
    attack = hit(gm, ysolde.character, "Sabre", wolf)
    react(gm, attack, wolf, "ESQUIVE", 19, visibility="secret")
    damage = {"character": ysolde.character, "target": wolf, "cause": attack["id"]}
    kept = ysolde.seat.send("roll.damage", die=8, **damage)["roll"]["kept"]
    console = open_console(devices, gm)

    public, whole = (blow_card(pane(console), attack) for pane in (table_feed, secret_feed))
    expect(public.locator(".roll")).to_have_count(2)
    expect(steps(public)).to_have_count(0)
    expect(whole).to_contain_text("contradict each other")
    expect(steps(whole)).to_contain_text(["Void: Dodge 19", f"Void: Damage {kept}", "Apply"])
    click(whole, "Void: Dodge")
    expect(steps(public).first).to_contain_text("Apply")


def test_a_clash_names_a_reaction_by_the_defenders_side(devices, gm, ysolde, wolf):
    attack = hit(gm, ysolde.character, "Sabre", wolf)
    dodge = {"character": wolf, "skill": "ESQUIVE", "faces": [19]}
    gm.send("roll.opposed", first={"roll": attack["id"]}, second=dodge, visibility="secret")
    ysolde.seat.send("roll.damage", die=8, character=ysolde.character, cause=attack["id"])
    console = open_console(devices, gm)
    expect(steps(blow_card(secret_feed(console), attack)).first).to_contain_text("Void: Dodge 19")


def test_a_correction_says_what_will_count_and_what_will_go(devices, gm, ysolde, wolf):
    nimble = {"label": "Nimble", "value": 3, "skills": ["DEX"], "always": True}
    gm.send("character.edit", character=ysolde.character, skills={"FOR": 1}, talents=[nimble])
    test = gm.send("roll.test", character=ysolde.character, skill="DEX", dc=12, faces=[8])
    gm.send("roll.overrule", roll=test["id"], outcome="success")
    attack = hit(gm, wolf, "Fangs", ysolde.character)
    dodge = react(gm, attack, ysolde.character, "ESQUIVE", 2)
    gm.send("roll.overrule", roll=dodge["id"], outcome="second")
    # The sheet of a character that has changed hands is not read again.
    strong = {"label": "Strong", "value": 5, "skills": ["FOR"], "always": True}
    gm.send("character.edit", character=ysolde.character, owner=None, talents=[nimble, strong])
    console = open_console(devices, gm)

    click(card(console, test), "Correct this roll")
    expect(dialog(console)).to_contain_text("Amending drops your ruling")
    dialog(console).get_by_label("Skill").last.select_option("FOR")
    click(dialog(console), "+1")
    counted = dialog(console).get_by_role("group", name="What will count").locator("> *")
    expect(counted).to_have_text(["+1 Strength", "+1 circumstance", "New total: 10 vs DC 12"])
    confirm(console, "Amend")
    amended = gm.get(f"rolls/{test['id']}")["roll"]
    assert (amended["total"], amended["outcome"]) == (10, "failure")

    click(card(console, attack), "Correct this roll")
    click(dialog(console), "Void this roll")
    listed = dialog(console).get_by_role("listitem")
    expect(listed).to_contain_text(["The GM’s decision Dodged"])
    late = {"character": wolf, "skill": "OBS"}
    gm.send("roll.opposed", first={"roll": attack["id"]}, second=late)
    click(dialog(console), "Void them all")
    expect(listed).to_have_count(2)
    confirm(console, "Void them all")
    assert gm.get("state")["blows"] == {}


def test_a_repair_keeps_the_full_die_unless_it_is_changed(devices, gm):
    track = gm.send("track.add", name="Sword", die=12)["id"]
    console = open_console(devices, gm)

    def dice_after_saving():
        dialog(console).get_by_role("button", name="Save", exact=True).click()
        expect(dialog(console)).to_be_hidden()
        saved = gm.get("state")["tracks"][track]
        return saved["die"], saved["full_die"]

    click(console, "Edit Sword")
    click(dialog(console), "D8")
    assert dice_after_saving() == (8, 12)
    click(console, "Edit Sword")
    dialog(console).get_by_label("Full die").select_option("10")
    assert dice_after_saving() == (8, 10)
