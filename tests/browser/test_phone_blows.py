"""A blow on the phone and the TV: one card, and only the steps that the server says are open."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import assert_accessible, within_taps
from tests.support.phones import button, last_roll, open_phone, prompts, rolls_made, seat_player

FONT_SIZE = "element => parseFloat(getComputedStyle(element).fontSize)"
# The steps of the staged blow that were ever marked to be animated.
WATCH_LANDINGS = """() => {
  window.landed = new Set();
  new MutationObserver(() => document.querySelectorAll(".stage .fresh")
    .forEach((step) => landed.add(step.closest("li").classList[0]))
  ).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""


@pytest.fixture
def bandit(gm):
    return gm.send("character.add", name="Bandit", hidden=False)["id"]


def attack(gm, attacker, target, face=18, **fields):
    against = {"character": target, "defence": "RESISTANCE_PHYSIQUE"}
    hit = {"character": attacker, "skill": "CAC", "against": against, "faces": [face]}
    return gm.send("roll.test", **hit, **fields)["id"]


def react(gm, blow, character, face):
    second = {"character": character, "skill": "ESQUIVE", "faces": [face]}
    return gm.send("roll.opposed", first={"roll": blow}, second=second, attacker="first")["id"]


def crowd_out(gm, character):
    """Adds more entries than a page holds."""
    changes = [{"type": "harm.change", "character": character, "severity": "fatigue", "by": 1}]
    for _ in range(3):
        gm.send("batch", commands=changes * 35)


def test_open_steps_outlast_other_rolls_a_long_wait_and_a_reload(gm, player, bandit, phone):
    mine = attack(gm, player.character, bandit)
    dodged, waiting = (attack(gm, bandit, player.character, face) for face in (17, 18))
    bystander = seat_player(gm, "Brannoc").character
    for blow in (mine, dodged):
        react(gm, blow, bystander, 20)
    expect(prompts(phone)).to_contain_text("Bandit hits Ysolde with 17")
    button(phone.get_by_role("main"), "Dodge").tap()
    expect(phone.get_by_role("dialog")).to_contain_text("Against Bandit’s 17")
    button(phone, "Roll Dodge").tap()
    expect(last_roll(phone)).to_contain_text("Verified")
    assert rolls_made(gm)[-1]["first"]["roll"] == dodged

    crowd_out(gm, bandit)
    phone.reload()
    expect(prompts(phone)).to_contain_text("Bandit hits Ysolde with 18")
    assert_accessible(phone)
    with within_taps(phone, 1):
        button(prompts(phone), "Take the hit").tap()
        expect(last_roll(phone)).to_contain_text("takes the hit")
    assert gm.get("state")["blows"][waiting]["taken"]

    button(prompts(phone), "Roll damage…").tap()
    for step in ("D12", "Roll damage, D12"):
        button(phone.get_by_role("dialog"), step).tap()
    expect(prompts(phone)).to_be_hidden()
    damage = rolls_made(gm)[-1]
    assert (damage["cause"], damage["target"], damage["die"]) == (mine, bandit, 12)
    expect(last_roll(phone)).to_have_attribute("data-blow", mine)


def test_a_dodge_follows_its_attack_and_may_be_typed(gm, player, bandit, phone):
    dialog = phone.get_by_role("dialog")
    blow = attack(gm, bandit, player.character)
    button(prompts(phone), "Dodge").tap()
    gm.send("roll.amend", roll=blow, modifiers=[{"kind": "circumstance", "value": 2}])
    expect(dialog).to_contain_text("Against Bandit’s 20")
    gm.send("roll.void", roll=blow)
    expect(phone.get_by_role("alert")).to_contain_text("The GM voided that attack")
    expect(dialog).to_be_hidden()

    blow = attack(gm, bandit, player.character)
    button(prompts(phone), "Block").tap()
    gm.send("blow.take", attack=blow)
    expect(phone.get_by_role("alert")).to_contain_text("no longer awaits your reaction")

    blow = attack(gm, bandit, player.character)
    expect(prompts(phone)).to_be_visible()
    button(phone, "Type a roll").tap()
    phone.get_by_label("Typed roll").fill("esquive+2 advantage")
    expect(phone.locator(".preview")).to_contain_text("Answers the hit by Bandit (18)")
    phone.keyboard.press("Enter")
    expect(last_roll(phone)).to_contain_text("Verified")
    [dodge] = gm.get("state")["blows"][blow]["reactions"]
    assert (dodge["second"]["edge"], dodge["second"]["modifiers"][-1]["value"]) == ("advantage", 2)

    against = {"character": bandit, "defence": "RESISTANCE_PHYSIQUE"}
    fields = {"character": player.character, "weapon": "Sabre", "against": against}
    own = gm.send("roll.test", faces=[19], **fields)["id"]
    # A second tap on the same spot, this soon, would count as a double tap.
    button(phone, "Type a roll").press("Enter")
    phone.get_by_label("Typed roll").fill("dégâts d8")
    expect(phone.locator(".preview")).to_contain_text("Damage of the hit on Bandit")
    phone.keyboard.press("Enter")
    expect(last_roll(phone).locator(".blow-damage")).to_be_visible()
    assert len(gm.get("state")["blows"][own]["damages"]) == 1


def test_the_tv_fills_in_one_card_and_keeps_it_whole(gm, player, bandit, devices):
    tv = devices.tv(gm.add_seat("TV", "display").link, reduced_motion="reduce")
    staged, recent = tv.locator(".stage .blow"), tv.locator(".board-recent ol").first
    blow = attack(gm, bandit, player.character)
    expect(staged).to_contain_text("Awaiting a reaction")
    dodge = react(gm, blow, player.character, 20)
    expect(staged.locator(".verdict")).to_have_text(["Hit", "Dodged"])
    gm.send("roll.void", roll=dodge)
    gm.send("blow.take", attack=blow)
    expect(staged).to_contain_text(re.compile("Voided.*takes the hit.*Awaiting the damage"))
    gm.send("roll.test", character=player.character, skill="FOR")
    expect(recent.locator(".blow")).to_be_visible()

    tv.reload()
    expect(recent).to_be_visible()
    tv.evaluate(WATCH_LANDINGS)
    strike = {"die": 8, "character": bandit, "target": player.character, "faces": [2]}
    damage = gm.send("roll.damage", cause=blow, **strike)["id"]
    word = staged.locator(".large .verdict")
    expect(word).to_have_text("Severe wound")
    assert word.evaluate(FONT_SIZE) > 2 * staged.locator(".total").first.evaluate(FONT_SIZE)
    gm.send("harm.change", roll=damage, severity="fatigue")
    expect(word).to_have_text("Fatigue")
    assert tv.evaluate("[...landed]") == ["blow-damage", "blow-wound"]
    expect(recent.get_by_role("article")).to_have_count(1)
    assert_accessible(tv)

    # Once it has left the state, it is still one card, which offers nothing.
    gm.send("session.start")
    gm.send("session.end")
    assert gm.get("state")["blows"] == {}
    phone = open_phone(devices, player)
    button(phone, "Table").tap()
    card = phone.get_by_role("main").locator(f"[data-blow='{blow}']")
    steps = ["Hit", "Dodged", "Ysolde takes the hit", "Severe wound", "Fatigue"]
    expect(card.locator(".verdict")).to_have_text(steps)
    expect(card.get_by_role("button")).to_have_count(0)
    expect(phone.get_by_role("main").locator(".line-harm, .line-blow")).to_have_count(0)


def test_a_request_keeps_its_results_however_long_it_waits(gm, player, bandit, devices):
    late = seat_player(gm, "Brannoc").character
    request = gm.send("request.open", characters=[player.character, late], skill="FOR")["id"]
    gm.send("roll.test", request=request, character=player.character, faces=[15])
    crowd_out(gm, bandit)
    tv = devices.tv(gm.add_seat("TV", "display").link, reduced_motion="reduce")
    results = tv.locator(".answers .verdict")
    expect(results).to_have_text(["17 Success", "Awaited"])
    gm.send("roll.test", request=request, character=late, faces=[5])
    expect(results).to_have_text(["17 Success", "7 Failure"])
    gm.send("harm.change", character=late, severity="severe", by=1)
    expect(tv.locator(".board-news")).to_contain_text("Brannoc")
    expect(results).to_have_text(["17 Success", "7 Failure"])
