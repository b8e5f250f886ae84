"""A day of travel, a debate, a spell and the GM's sentence, with their budgets in taps."""

import pytest
from playwright.sync_api import expect

from tests.support.console import (
    click,
    confirm,
    desk,
    dialog,
    open_console,
    secret_feed,
    table_feed,
)
from tests.support.pages import assert_accessible, within_taps
from tests.support.phones import button, open_phone, prompts, rolls_made, seat_player
from tests.support.processes import wait_until


def kinds(gm):
    return [roll["kind"] for roll in rolls_made(gm)]


def test_a_journey_then_a_debate(devices, gm):
    ysolde = seat_player(gm)
    gm.send("track.add", name="Rations", die=20)
    gm.send("character.add", name="Baron")
    console, phone = open_console(devices, gm), open_phone(devices, ysolde)
    screen = secret_feed(console)
    day = screen.locator(".day")

    click(screen, "Journey")
    dialog(console).get_by_role("combobox", name="Guide").select_option(ysolde.character)
    click(dialog(console), "Rations")
    confirm(console, "Begin day 1")
    with within_taps(phone, 1):
        button(prompts(phone), "Roll Guide").tap()
    expect(day.locator("li.awaited")).to_have_count(0)
    with within_taps(console, 1):
        click(day, "Next day")
    wait_until(lambda: kinds(gm).count("test") == 3, "the second day's danger")
    assert kinds(gm) == ["wear", "test", "test", "wear", "test"]

    # All that a tap cut after its first command leaves behind.
    gm.send("travel.day")
    console.reload()
    expect(day).to_contain_text("Day 3")
    click(day, "Finish day 3")
    expect(button(day, "Next day")).to_be_enabled()
    assert kinds(gm)[5:] == ["wear", "test"]
    phone.reload()
    phone.get_by_role("button", name="Table", exact=True).tap()
    expect(phone.locator(".day li b")).to_have_text(["Guide", "Rations"])
    tv = devices.tv(gm.add_seat("TV", "display").link)
    expect(tv.locator(".stage .day li b")).to_have_text(["Guide", "Rations"])
    click(day, "End the journey")

    with within_taps(console, 2):
        click(screen, "Debate")
        confirm(console, "Reveal, and start")
    phone.locator(".tabs button").first.tap()
    with within_taps(phone, 1):
        button(phone.locator(".debate"), "Persuasion").tap()
    debate = screen.locator(".debate")
    expect(debate.locator("li")).to_have_count(1)
    with within_taps(console, 1):
        click(debate, "Intimidation")
    expect(phone.locator(".debate li")).to_have_count(2)
    expect(tv.locator(".stage .debate li")).to_have_count(2)
    click(debate, "Test the patience")
    wait_until(lambda: rolls_made(gm)[-1].get("track_name") == "Patience", "the patience's test")
    expect(phone.locator("body")).not_to_contain_text("Patience")
    assert_accessible(phone)


def test_a_spell_is_one_tap_and_an_overruling_carries_a_sentence(devices, gm):
    ysolde = seat_player(gm)
    frost = {"name": "Frost", "die": 6, "corruption": 4}
    gm.send("character.edit", character=ysolde.character, spells=[frost])
    gm.send("campaign.configure", settings={"naturals_decide": False})
    gm.send("character.add", name="Wolf", hidden=False, overrides={"RESISTANCE_PHYSIQUE": -50})
    phone = open_phone(devices, ysolde)

    def cast():
        for name in ("Frost", "Wolf", "Cast Frost"):
            button(dialog(phone) if name != "Frost" else phone, name).tap()

    with within_taps(phone, 3):
        cast()
    wait_until(lambda: kinds(gm) == ["test", "damage"], "the spell's damage")
    cast()
    expect(phone.get_by_text("goes over the corruption threshold of 6")).to_be_visible()
    assert len(kinds(gm)) == 2
    button(phone, "Cross the threshold").tap()
    wait_until(lambda: len(kinds(gm)) == 4, "the second spell")
    assert len({roll["proof"]["nonce"] for roll in rolls_made(gm)}) == 4
    sheet = gm.get("state")["characters"][ysolde.character]
    assert sheet["corruption"] == {"temporary": 8, "permanent": 1}

    leap = gm.send("roll.test", faces=[15])
    console = open_console(devices, gm)
    click(table_feed(console).locator(f"[data-roll='{leap['id']}']"), "Correct this roll")
    dialog(console).get_by_label("What comes of it").fill("The bridge gives way.")
    confirm(console, "Make it a failure")
    expect(table_feed(console).locator(".note-card")).to_contain_text("Rule of cruel")
    assert ysolde.seat.get("feed")["entries"][-1]["text"] == "The bridge gives way."

    natural = gm.send("roll.test", faces=[20])  # a spell above may have rolled one too
    click(table_feed(console).locator(f"[data-roll='{natural['id']}']"), "Rule of cool")
    dialog(console).get_by_label("What comes of it").fill("The rope holds.")
    confirm(console, "Tell the table")
    assert ysolde.seat.get("feed")["entries"][-1]["rule"] == "cool"

    click(console.locator(".cast"), "Ysolde")
    click(desk(console), "Spell", "Wolf", "Cast Frost")
    wait_until(lambda: kinds(gm)[6:] == ["test", "damage"], "the spell cast from the desk")


@pytest.mark.chaos
def test_a_void_lists_a_casts_corruption_and_a_small_danger_die_has_a_verdict(devices, gm):
    mage = seat_player(gm).character
    gm.send("character.edit", character=mage, spells=[{"name": "Veil", "corruption": 4}])
    cast = gm.send("roll.test", character=mage, spell="Veil")
    gm.send("travel.plan", danger_die=6, danger_dc=7)
    gm.send("travel.danger", day=gm.send("travel.day")["id"])
    console = open_console(devices, gm)
    expect(secret_feed(console).locator(".day")).to_contain_text("DC not reached")
    click(table_feed(console).locator(f"[data-roll='{cast['id']}']"), "Correct this roll")
    click(dialog(console), "Void this roll")
    expect(dialog(console).get_by_role("listitem")).to_contain_text("corruption", ignore_case=True)
    confirm(console, "Void them all")
    assert gm.get("state")["characters"][mage]["corruption"] == {"temporary": 0, "permanent": 0}
