"""A choice made on the phone is neither dropped nor kept unseen."""

import re

from playwright.sync_api import expect

from tests.support.pages import assert_accessible
from tests.support.phones import button, last_roll, prompts, rolls_made


def tap(scope, *names):
    for name in names:
        button(scope, name).tap()


def test_a_request_keeps_the_choices_of_its_open_dialog_but_spares_an_attack(gm, player, phone):
    dialog = phone.get_by_role("dialog")
    tap(phone, "Observation", "Advantage", "+2 Lynx", "Circumstance: one more")
    request = gm.send("request.open", characters=[player.character], skill="OBS", dc=15)["id"]
    expect(dialog).to_contain_text("Asked by the GM")
    tap(dialog, "Roll Observation +6")
    expect(last_roll(phone)).to_contain_text("Observation")
    roll = rolls_made(gm)[-1]
    assert (roll["request"], roll["edge"], roll["total"]) == (
        request,
        "advantage",
        roll["kept"] + 6,
    )

    bandit = gm.send("character.add", name="Bandit", hidden=False)["id"]
    tap(phone, "Melee", "Bandit")
    gm.send("request.open", characters=[player.character], skill="CAC")
    expect(button(dialog, "The GM asks for Melee")).to_be_visible()
    tap(dialog, "Roll Melee")
    expect(last_roll(phone)).to_contain_text("Melee vs Bandit")
    assert rolls_made(gm)[-1]["against"]["character"] == bandit


def test_a_second_character_does_not_take_the_phone(gm, player, phone):
    gm.send("character.add", name="Aldric", owner=player.seat.id)
    expect(button(phone, "Aldric")).to_have_attribute("aria-pressed", "false")
    phone.reload()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Ysolde")


def test_physical_dice_serve_a_typed_roll_and_either_face_is_corrected(gm, player, phone):
    gm.send("seat.edit", seat=player.seat.id, physical_dice=True)
    pad = phone.get_by_role("group", name="Tap both faces")
    tap(phone, "Strength", "Advantage", "Physical dice")
    tap(pad, "11", "12", "13")
    expect(button(phone, "Die 1: 11")).to_be_visible()
    tap(phone, "Die 1")
    tap(pad, "14")
    assert_accessible(phone)
    tap(phone, "Roll Strength")
    expect(last_roll(phone)).to_contain_text("Strength")
    assert rolls_made(gm)[-1]["faces"] == [14, 13]

    tap(phone, "Type a roll")
    phone.get_by_label("Typed roll").fill("2d6+1")
    phone.keyboard.press("Enter")
    phone.get_by_label("Face of die 1").fill("6")
    phone.get_by_label("Face of die 2").fill("2")
    phone.keyboard.press("Enter")
    expect(last_roll(phone)).to_contain_text("2D6+1")
    [_, typed] = rolls_made(gm)
    assert (typed["faces"], typed["physical"]) == ([6, 2], True)

    asked = {"characters": [player.character], "skill": "VIG", "visibility": "blind"}
    request = gm.send("request.open", **asked, dc=9)["id"]
    tap(phone, "Type a roll")
    phone.get_by_label("Typed roll").fill("1D20+VIG DC 15")
    expect(phone.locator(".preview")).to_contain_text(
        re.compile("Answers the GM’s request.*Only the GM sees")
    )
    phone.keyboard.press("Enter")
    expect(last_roll(phone)).to_contain_text("Sent to the GM")
    expect(prompts(phone)).to_be_hidden()
    blind = rolls_made(gm)[-1]
    assert (blind["request"], blind["dc"], blind["physical"]) == (request, 9, False)


def test_an_attack_in_a_crowd_starts_at_the_foes_and_needs_a_choice(gm, player, phone):
    names = [*(f"Palace guard {n}" for n in range(14, 0, -1)), "Captain", "Captain"]
    foes = [gm.send("character.add", name=name, hidden=False)["id"] for name in names]
    gm.send("fight.start", characters=[player.character, *foes])
    phone.set_viewport_size({"width": 360, "height": 640})
    expect(phone.get_by_role("banner")).to_contain_text("Round 1")
    tap(phone, "Sabre")
    targets = phone.get_by_role("group", name="Target").get_by_role("button")
    expect(targets.first).to_be_in_viewport(ratio=1)
    captain, namesake, *others = targets.all_inner_texts()
    assert others == [*reversed(names[:14]), "No target"]
    assert captain.startswith("Captain #")
    assert captain != namesake
    expect(button(phone, "Choose a target")).to_be_disabled()

    tap(phone, "Palace guard 10")
    phone.get_by_text("Label and target").tap()
    phone.get_by_label("Defence").select_option("RESISTANCE_MENTALE")
    tap(phone, "Roll Melee")
    expect(last_roll(phone)).to_contain_text("Palace guard 10")
    tap(phone, "Sabre", "Palace guard 2", "Roll Melee")
    expect(last_roll(phone)).to_contain_text("Palace guard 2")
    tap(phone, "Sabre", "No target", "15", "Roll Melee")
    expect(last_roll(phone)).to_contain_text("vs DC 15")
    defences = [roll.get("against", {}).get("defence") for roll in rolls_made(gm)]
    assert defences == ["RESISTANCE_MENTALE", "RESISTANCE_PHYSIQUE", None]


def test_a_slip_at_the_corruption_threshold_costs_nothing(gm, player, phone):
    gm.send("corruption.change", character=player.character, by=5)
    level = phone.get_by_role("group", name="Corruption")
    expect(level).to_have_text("5/6")
    # Both taps come before the server's answer to the first.
    button(phone, "Corruption: one more").evaluate("plus => { plus.click(); plus.click() }")
    tap(phone, "Cross the threshold")
    expect(level).to_have_text("7/6")
    tap(phone, "Corruption: one less")
    expect(level).to_have_text("6/6")
    tap(phone, "Corruption: one more")
    expect(phone.get_by_role("dialog")).to_contain_text("Permanent corruption rises to 2")
    tap(phone, "Cancel")
    sheet = gm.get("state")["characters"][player.character]
    assert sheet["corruption"] == {"temporary": 6, "permanent": 1}


def test_two_conditions_removed_at_once_both_go(gm, player, phone):
    conditions = [{"label": label, "value": -1} for label in ("leg", "arm", "fever")]
    gm.send("character.edit", character=player.character, conditions=conditions)
    tap(phone, "Sheet")
    crosses = button(phone, "Remove")
    expect(crosses).to_have_count(3)
    crosses.evaluate_all("([leg, arm]) => { leg.click(); arm.click() }")
    expect(crosses).to_have_count(1)
    expect(button(phone, "Remove fever")).to_be_visible()


def test_the_join_page_orders_characters_and_tells_namesakes_apart(server, devices):
    gm = server.create_campaign()
    for name in ("Scout 10", "Twin", "Scout 2", "Twin"):
        gm.send("character.add", name=name, party=True, hidden=False)
    page = devices.phone(gm.get("invitation")["link"])
    choices = page.get_by_role("group").get_by_role("button")
    twin = re.compile(r"Twin #\d+")
    expect(choices).to_contain_text(["Scout 2", "Scout 10", twin, twin])
    assert len(set(choices.all_inner_texts())) == 5
