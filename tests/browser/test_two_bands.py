"""Two bands of foes in one fight, from the console to the TV."""

import pytest
from playwright.sync_api import expect

from tests.support.console import click, desk, open_console

FOES = ("Loup 1", "Loup 2", "Brigand des marais 1", "Brigand des marais 2", "Loup 3")


def test_a_band_attacks_in_a_tap_and_the_tv_knows_who_is_next(devices, gm):
    hero = gm.send("character.add", name="Ana", party=True, hidden=False)["id"]
    foes = [gm.send("character.add", name=name, hidden=False)["id"] for name in FOES]
    gm.send("fight.start", characters=[*foes, hero])
    gm.send("fight.edit", order=[*foes, hero])
    while gm.get("state")["campaign"]["fight"]["round"] == 1:
        gm.send("fight.next")
    console = open_console(devices, gm)
    link, size = gm.add_seat("TV", "display").link, {"width": 720, "height": 1280}
    tv = devices.tv(link, reduced_motion="reduce", viewport=size)
    coming = tv.locator(".turn-next")
    expect(coming).to_contain_text("Loup 2")
    tv.mouse.move(9, 9)  # brings the switch back
    covered = tv.locator(".sound-switch:not(.away) ~ .head-words")
    expect(covered).to_be_attached()
    expect(covered).to_be_hidden()

    click(console.locator(".cast"), "Loup 1")
    click(desk(console), "Ana")
    expect(desk(console).locator(".allies button")).to_have_text(
        ["Loup ×3", "All 5", "Loup 2", "Loup 3", *FOES[2:4]]
    )
    click(desk(console), "Loup ×3", "3 attack Ana")
    expect(tv.locator(".stage")).to_contain_text("Loup 3")
    expect(tv.locator(".recent-line:visible")).to_contain_text(["Loup 2", "Loup 1"])
    expect(desk(console).get_by_role("button", name="Attack Ana")).to_be_visible()
    expect(tv.locator(".turns > li:nth-child(5)")).to_have_class("new-round")  # Loup 2 and 3
    console.reload()
    for name in (*FOES[2:4], "Ana", "Loup 1", "Loup 2"):
        expect(coming).to_contain_text(name)
        click(console, "Next turn")
        expect(tv.locator(".turn-now")).to_contain_text(name)

    gm.send("fight.edit", order=[foes[1], foes[0], hero, *foes[2:]])  # Loup 1 has acted
    expect(coming).to_contain_text("Ana")

    against = {"character": hero, "defence": "RESISTANCE_PHYSIQUE"}
    for _ in range(9):
        gm.send("roll.test", character=foes[0], skill="CAC", against=against, label="Long " * 15)
    tv.set_viewport_size({"width": 1280, "height": 720})
    expect(tv.locator(".recent-line > i:visible").first).to_have_text("→ Ana")


def test_a_foe_that_was_not_picked_keeps_its_turn(devices, gm):
    hero = gm.send("character.add", name="Ana", party=True, hidden=False)["id"]
    foes = [gm.send("character.add", name=name, hidden=False)["id"] for name in FOES[:2]]
    gm.send("fight.start", characters=foes)
    gm.send("fight.edit", order=[*foes, hero])
    console = open_console(devices, gm)
    tv = devices.tv(gm.add_seat("TV", "display").link, reduced_motion="reduce")
    attack = {"skill": "CAC", "against": {"character": hero, "defence": "RESISTANCE_PHYSIQUE"}}
    mistake = gm.send("roll.test", character=foes[1], **attack)["id"]
    gm.send("roll.test", character=foes[0], **attack)
    gm.send("roll.void", roll=mistake)
    gm.send("roll.test", character=foes[1], **attack, label="Free attack")
    expect(console.get_by_text("Free attack").first).to_be_visible()
    expect(tv.locator(".stage")).to_contain_text("Free attack")
    expect(tv.locator(".turn-next")).to_contain_text("Loup 2")
    click(console, "Next turn")
    expect(tv.locator(".turn-now")).to_contain_text("Loup 2")

    for fallen in foes:
        gm.send("character.edit", character=fallen, defeated=True)
    expect(tv.locator(".turn-now")).to_contain_text("Ana")
    expect(tv.locator(".turn-next")).to_have_count(0)


@pytest.mark.parametrize(("visibility", "next"), [("Blind", "Ana"), ("Secret", "Loup 2")])
def test_a_band_shares_its_turn_unless_that_would_betray_a_secret_roll(
    devices, gm, visibility, next
):
    hero = gm.send("character.add", name="Ana", party=True, hidden=False)["id"]
    foes = [gm.send("character.add", name=name, hidden=False)["id"] for name in FOES[:2]]
    gm.send("fight.start", characters=foes)
    gm.send("fight.edit", order=[*foes, hero])
    console = open_console(devices, gm)
    tv = devices.tv(gm.add_seat("TV", "display").link, reduced_motion="reduce")
    click(console.locator(".cast"), "Loup 1")
    click(desk(console), "Ana", "Loup 2", visibility)
    both = desk(console).get_by_role("button", name="2 attack Ana")
    both.click()
    expect(both).to_have_count(0)
    assert sum("roll" in entry for entry in gm.get("feed")["entries"]) == 2
    expect(tv.locator(".turn-next")).to_contain_text(next)
    click(console, "Next turn")
    expect(tv.locator(".turn-now")).to_contain_text(next)
