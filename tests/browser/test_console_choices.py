"""On the console, no slip widens who sees something, and no choice sticks or drops unseen."""

import re

from playwright.sync_api import expect

from tests.support.console import cast, click, confirm, desk, dialog, open_console, rolled
from tests.support.phones import button, rolls_made, seat_player


def test_nothing_hidden_is_shown_without_a_button_that_says_so(devices, gm):
    player, _ = seat_player(gm)
    spy = gm.send("character.add", name="Spy")["id"]
    gm.send("track.add", name="Poison", die=8, character=spy)
    gm.send("track.add", name="Rations", die=8)
    console = open_console(devices, gm)
    before = player.get("feed")

    click(console, "Characters")
    row = dialog(console).get_by_role("listitem", name="Spy")
    row.get_by_label("Played by").press("ArrowDown")
    expect(row).to_contain_text("Ysolde’s player will read the whole sheet")
    row.get_by_label("Played by").press("ArrowUp")
    expect(button(row, "Reveal and hand over")).to_be_hidden()
    row.get_by_label("Hidden").uncheck()
    expect(row).to_contain_text("The table will see Spy")
    click(row, "Cancel", "Spy")
    for key in ("ArrowDown", "ArrowUp"):
        dialog(console).get_by_label("Played by").press(key)
    expect(dialog(console).get_by_label("Hidden")).to_be_checked()
    click(dialog(console), "Save")
    expect(row).to_be_visible()
    confirm(console, "Close")

    click(cast(console), "Edit Poison")
    expect(dialog(console)).to_contain_text("secret while its character is hidden")
    dialog(console).get_by_label("Belongs to").select_option("")
    expect(button(dialog(console), "Reveal and save")).to_be_visible()
    confirm(console, "Close")
    click(cast(console), "Edit Rations")
    click(dialog(console), "Secret")
    expect(button(dialog(console), "Save the changes first")).to_be_disabled()
    confirm(console, "Close")

    # Typed outside any field, its F opens the fight's dialog, whose first button reveals the spy.
    console.keyboard.type("for 12\n", delay=30)
    expect(button(dialog(console), "Reveal and start")).not_to_be_focused()
    confirm(console, "Cancel")
    assert player.get("feed") == before

    console.get_by_label("Typed roll").press_sequentially("block DC 12")
    expect(console.get_by_label("Typed roll")).to_have_value("block DC 12")
    expect(console.get_by_text("Your secrets are hidden")).to_be_hidden()


def test_a_choice_lasts_until_its_roll_and_no_longer(devices, gm):
    seat_player(gm)
    gm.send("character.add", name="Wolf", hidden=False)
    console = open_console(devices, gm)
    kinds = desk(console).get_by_role("group", name="Kind of roll")

    click(cast(console), "Wolf")
    click(desk(console), "Secret")
    click(cast(console), "Ysolde")
    desk(console).get_by_text("More options").click()
    click(desk(console), "Intentions")
    click(kinds, "Attack")
    expect(button(desk(console), "Choose a target")).to_be_disabled()
    console.keyboard.press("r")
    desk(console).get_by_label("Label").press("Enter")
    click(desk(console), "Wolf", "Advantage")
    desk(console).get_by_label("Defence").select_option("RESISTANCE_MENTALE")
    desk(console).get_by_label("Physical dice").check()
    for die, face in ((1, "7"), (2, "19"), (2, "9")):
        desk(console).get_by_label(f"Face of die {die}").fill(face)
    first = rolled(console, gm, "Attack Wolf Nobody else knows")
    second = rolled(console, gm, "Attack Wolf Everyone sees")

    assert first["faces"] == [7, 9]
    assert rolls_made(gm) == [first, second]
    assert [(roll["visibility"], roll["against"]["defence"]) for roll in (first, second)] == [
        ("secret", "RESISTANCE_MENTALE"),
        ("public", "RESISTANCE_PHYSIQUE"),
    ]


def test_a_tick_or_a_tap_acts_on_the_one_that_it_names(devices, gm):
    ysolde = seat_player(gm).character
    gone = seat_player(gm, "Corbin").seat
    gm.request("DELETE", f"seats/{gone.id}").raise_for_status()
    for name in ("Bandit 10", "Bandit 2", "Guard", "Guard"):
        gm.send("character.add", name=name, hidden=False)
    legs = [{"label": "leg", "value": value} for value in (-1, -2, -2)]
    gm.send("character.edit", character=ysolde, conditions=legs)
    gm.send("corruption.change", character=ysolde, by=6)
    console = open_console(devices, gm)

    asked = desk(console).get_by_role("group", name="Who is asked")
    expect(asked.get_by_role("button", pressed=True)).to_have_text(["Ysolde"])
    click(cast(console), "Ysolde")
    click(desk(console), "Attack")
    targets = desk(console).get_by_role("group", name="Target").get_by_role("button")
    guard = re.compile(r"Guard #\d+")
    for names in (targets, cast(console).locator(".npcs li button > b")):
        expect(names).to_have_text(["Bandit 2", "Bandit 10", guard, guard])
        assert len(set(names.all_inner_texts())) == 4

    click(desk(console), "Corruption +1")
    confirm(console, "Cancel")
    click(console, "Camp")
    dialog(console).get_by_label("−2 leg").last.check()
    confirm(console, "Make camp")
    sheet = gm.get("state")["characters"][ysolde]
    assert [condition["value"] for condition in sheet["conditions"]] == [-1, -2]
    assert sheet["corruption"] == {"temporary": 6, "permanent": 0}
