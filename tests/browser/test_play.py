"""The player's page: each step of an evening, within its taps."""

import re

from playwright.sync_api import expect

from tests.support.pages import assert_accessible, assert_no_sideways_scroll, within_taps
from tests.support.phones import (
    button,
    double_tap,
    last_roll,
    prompts,
    roll_skill,
    rolls_made,
    seat_player,
)


def test_a_roll_takes_two_taps_and_is_verified_over_plain_http(gm, phone):
    assert phone.evaluate("crypto.subtle") is None
    with within_taps(phone, 2):
        roll_skill(phone, "Observation")
        expect(last_roll(phone)).to_contain_text("Verified")
    [roll] = rolls_made(gm)
    expect(last_roll(phone)).to_contain_text(f"{roll['kept'] + 3} vs DC 12")
    expect(phone.get_by_role("log")).to_contain_text("Ysolde, Observation")

    button(phone, "Observation").tap()
    expect(phone.get_by_role("dialog")).to_contain_text("60% chance")
    for choice in ("+2 Lynx", "Advantage", "Private", "15"):
        button(phone, choice).tap()
    expect(phone.get_by_role("dialog")).to_contain_text("80% chance")
    assert_accessible(phone)
    button(phone, "Roll Observation +5 Only you and the GM").tap()
    expect(last_roll(phone)).to_contain_text("Private")
    roll = rolls_made(gm)[-1]
    assert (roll["total"], roll["dc"]) == (max(roll["faces"]) + 5, 15)
    assert len(roll["faces"]) == 2

    button(phone, "Observation").tap()
    double_tap(button(phone, "Roll Observation +3 Everyone sees"))  # over the Sheet tab
    expect(last_roll(phone)).not_to_contain_text("Private")
    expect(button(phone, "Dice")).to_have_attribute("aria-current", "true")
    assert len(rolls_made(gm)) == 3


def test_a_blind_answer_takes_one_tap_and_no_secret_reaches_the_phone(gm, player, devices):
    phone = devices.phone()
    received = []
    phone.on("websocket", lambda socket: socket.on("framereceived", received.append))
    phone.goto(player.seat.link)
    expect(button(phone, "Strength")).to_be_visible()

    spy = gm.send("character.add", name="Hidden spy")["id"]
    secret = gm.send("roll.test", character=spy, skill="RUS", label="Ambush", note="Whisper")["id"]
    asked = {"characters": [player.character], "skill": "OBS", "purpose": "intentions"}
    gm.send("request.open", **asked, dc=73195, hide_dc=True)
    expect(prompts(phone)).to_contain_text("Only the GM sees the result")
    assert_accessible(phone)
    with within_taps(phone, 1):
        button(prompts(phone), "Roll Observation").tap()
        expect(last_roll(phone)).to_contain_text("Sent to the GM")
    expect(prompts(phone)).to_be_hidden()

    blind = rolls_made(gm)[-1]
    frames = "".join(received)
    assert blind["id"] in frames
    hidden = [spy, secret, "Hidden spy", "Ambush", "Whisper", ":73195", blind["proof"]["key"]]
    assert [text for text in [*hidden, '"faces"', '"outcome"'] if text in frames] == []

    phone.reload()
    gm.send("roll.reveal", roll=blind["id"])
    expect(last_roll(phone)).to_contain_text("Verified")


def test_the_gm_rolling_for_a_latecomer_closes_the_prompt(gm, player, phone):
    request = gm.send("request.open", characters=[player.character], skill="FOR", dc=15)["id"]
    button(phone, "Options for Strength").tap()
    expect(phone.get_by_role("dialog")).to_contain_text("40% chance")
    gm.send("roll.test", request=request, character=player.character)
    expect(phone.get_by_role("dialog")).to_be_hidden()
    expect(prompts(phone)).to_be_hidden()
    expect(last_roll(phone)).to_contain_text("Strength")
    expect(last_roll(phone)).not_to_contain_text("Verified")


def test_a_requested_skill_is_never_rolled_apart(gm, player, phone):
    def ask(skill):
        asked = {"characters": [player.character], "visibility": "blind"}
        return gm.send("request.open", skill=skill, **asked)["id"]

    def answer(skill, request):
        button(phone.get_by_role("dialog"), f"Roll {skill} Only the GM").tap()
        expect(prompts(phone)).to_be_hidden()
        assert rolls_made(gm)[-1]["request"] == request

    request = ask("OBS")
    expect(prompts(phone)).to_be_visible()
    button(phone, "Observation").tap()
    answer("Observation +3", request)

    button(phone, "Strength").tap()
    answer("Strength +2", ask("FOR"))

    button(phone, "Strength").tap()
    request = ask("REF")
    button(phone.get_by_role("dialog"), "The GM asks for Reflex").tap()
    answer("Reflex +1", request)

    button(phone, "Sheet").tap()
    gm.send("roll.test", character=player.character, skill="VOL")
    expect(last_roll(phone)).to_contain_text("Willpower")


def test_a_request_never_widens_a_test_being_hidden(gm, player, phone):
    button(phone, "Strength").tap()
    button(phone, "Private").tap()
    gm.send("request.open", characters=[player.character], skill="FOR")
    expect(button(phone.get_by_role("dialog"), "The GM asks for Strength")).to_be_visible()
    button(phone.get_by_role("dialog"), "Roll Strength +2 Only you and the GM").tap()
    expect(last_roll(phone)).to_contain_text("Private")
    expect(prompts(phone)).to_be_visible()


def test_a_double_tap_answers_one_request(gm, player, phone):
    for skill in ("FOR", "OBS"):
        gm.send("request.open", characters=[player.character], skill=skill)
    expect(prompts(phone).get_by_role("article")).to_have_count(2)
    double_tap(button(prompts(phone), "Roll Strength"), last_roll(phone).get_by_text("Verified"))
    roll_skill(phone, "Reflex")
    expect(last_roll(phone)).to_contain_text("Reflex")
    assert [roll["skill"] for roll in rolls_made(gm)] == ["FOR", "REF"]


def test_a_result_stays_whole_on_a_short_phone_while_prompts_wait(gm, player, phone):
    def assert_both_show(result):
        expect(last_roll(phone)).to_contain_text(result)
        expect(phone.locator(".fresh")).to_have_count(0)
        for width, height in ((360, 640), (375, 667), (390, 664), (360, 700), (320, 568)):
            phone.set_viewport_size({"width": width, "height": height})
            first_offer = prompts(phone).get_by_role("button").first
            for part in (last_roll(phone), first_offer, button(phone, "Dice")):
                expect(part).to_be_in_viewport(ratio=0.99)

    bandit = gm.send("character.add", name="Bandit", hidden=False)["id"]
    against = {"character": player.character, "defence": "RESISTANCE_PHYSIQUE"}
    for _ in range(4):
        gm.send("roll.test", character=bandit, skill="CAC", against=against, faces=[19])
    button(prompts(phone), "Dodge").tap()
    button(phone, "Roll Dodge").tap()
    assert_both_show("Dodge vs Bandit")
    for skill in ("FOR", "OBS", "REF"):
        gm.send("request.open", characters=[player.character], skill=skill, dc=12)
    button(prompts(phone), "Roll Strength").tap()
    assert_both_show("Strength")


def test_an_attack_with_physical_dice_then_its_damage_then_a_dodge(gm, player, phone):
    gm.send("seat.edit", seat=player.seat.id, physical_dice=True)
    bandit = gm.send("character.add", name="Bandit", hidden=False)["id"]
    with within_taps(phone, 3 + 2):
        for step in ("Sabre", "Bandit", "Physical dice", "17", "Roll Melee"):
            button(phone, step).tap()
        expect(last_roll(phone)).to_contain_text(re.compile(r"Hit\s*20\s*\+3"))
    expect(last_roll(phone)).to_contain_text("Physical dice")
    with within_taps(phone, 1 + 2):
        button(phone, "Roll damage, D8").tap()
        for step in ("5", "Roll damage, D8"):
            button(phone.get_by_role("dialog"), step).tap()
        expect(last_roll(phone)).to_contain_text("Damage D8 on Bandit")
    attack, damage = rolls_made(gm)
    assert (damage["cause"], damage["target"], damage["physical"]) == (attack["id"], bandit, True)

    against = {"character": player.character, "defence": "RESISTANCE_PHYSIQUE"}
    blow = gm.send("roll.test", character=bandit, skill="CAC", against=against, faces=[11])["id"]
    gm.send("roll.test", character=bandit, skill="CAC", against=against, faces=[12])
    expect(prompts(phone)).to_contain_text("Hit 1 of 2")
    button(prompts(phone), "Dodge").tap()
    button(phone, "Physical dice").tap()
    expect(phone.get_by_role("dialog")).to_contain_text("50% chance")
    button(phone, "Roll Dodge").tap()
    expect(last_roll(phone)).to_contain_text("Ysolde Dodge vs Bandit")
    expect(last_roll(phone)).to_contain_text("Verified")
    expect(prompts(phone)).to_contain_text("Hit 2 of 2")
    dodge = rolls_made(gm)[-1]
    assert (dodge["first"]["roll"], dodge["attacker"]) == (blow, "first")
    verdict = "Dodged" if dodge["outcome"] == "second" else "Dodge failed"
    expect(last_roll(phone)).to_contain_text(verdict)
    button(prompts(phone), "Take the hit").tap()
    expect(prompts(phone)).to_be_hidden()


def test_a_shared_track_takes_one_tap_and_a_second_player_is_told(gm, phone):
    track = gm.send("track.add", name="Rations", die=12, threshold=20)["id"]
    with within_taps(phone, 1):
        button(phone, "Rations").tap()
        expect(last_roll(phone)).to_contain_text("D12 becomes D10")

    button(phone, "Options for Rations").tap()
    seat_player(gm, "Brannoc").seat.send("roll.wear", track=track)
    button(phone, "Roll Rations").tap()
    expect(phone.get_by_role("alert")).to_contain_text("Rations")
    assert len(rolls_made(gm)) == 2


def test_a_condition_corruption_and_a_counter(gm, player, phone):
    gm.send("corruption.change", character=player.character, by=6)
    with within_taps(phone, 2):
        button(phone, "Corruption: one more").tap()
        button(phone, "Cross the threshold").tap()
        expect(phone.get_by_role("alert")).to_contain_text("The threshold is crossed")
    button(phone, "Sheet").tap()
    button(phone, "Arrows: one less").tap()
    expect(phone.get_by_role("group", name="Arrows")).to_have_text("11")
    assert_accessible(phone)

    button(phone, "Dice").tap()
    with within_taps(phone, 3):
        button(phone, "Sheet").tap()
        button(phone, "New condition").tap()
        phone.keyboard.type("-3, leg")
        button(phone, "Save").tap()
        expect(phone.get_by_role("dialog")).to_be_hidden()
    button(phone, "Dice").tap()
    expect(phone.get_by_role("main")).to_contain_text("Counted in: −3 leg")
    expect(button(phone, "Strength")).to_have_text("Strength −1")
    roll_skill(phone, "Strength")
    expect(last_roll(phone)).to_contain_text("−3 leg")


def test_a_player_with_no_character_fills_in_a_sheet_by_keyboard(gm, devices):
    seat = gm.add_seat("Newcomer")
    page = devices.laptop(seat.link, locale="fr-FR")
    button(page, "Nouveau personnage").click()
    for text in ("Maëlys", "3", "-1", "5"):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    expect(page.get_by_label("Corps à corps")).to_have_attribute("placeholder", "4")
    expect(page.get_by_label("Vitesse")).to_have_attribute("placeholder", "7")
    expect(page.get_by_role("dialog")).to_contain_text("Hors de l’échelle humaine")
    page.get_by_label("Tir", exact=True).fill("6")
    button(page, "Ajouter aux armes").click()
    page.keyboard.type("Dague de lancer")
    page.keyboard.press("Escape")
    expect(page.get_by_role("alert")).to_contain_text("La fiche n’est pas enregistrée")
    button(page, "Nouveau personnage").click()
    page.get_by_label("Nom").last.focus()
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(button(page, "Dague de lancer")).to_be_visible()
    [sheet] = seat.get("state")["characters"].values()
    assert (sheet["name"], sheet["derived"]["CAC"], sheet["derived"]["TIR"]) == ("Maëlys", 4, 6)

    button(page, "Menu").click()
    button(page, "Nouveau personnage").click()
    expect(page.get_by_label("Nom")).to_have_value("")
    page.keyboard.press("Escape")

    gm.send("character.add", name="Wolf", owner=seat.id, skills={"FOR": -3})
    button(page.get_by_role("group", name="Personnage"), "Wolf").click()
    expect(button(page, "Force −3")).to_be_visible()


def test_a_typed_roll_is_completed_previewed_and_mended(phone):
    button(phone, "Type a roll").tap()
    line = phone.get_by_label("Typed roll")
    line.fill("2d6+forse")
    expect(phone.locator("mark")).to_have_text("forse")
    button(phone, "Try:").tap()
    expect(phone.locator(".preview")).to_contain_text("+2 Strength")
    line.press_sequentially("+ob")
    line.press("Tab")
    line.press("Enter")
    expect(last_roll(phone)).to_contain_text("+3 Observation")
    expect(last_roll(phone)).to_contain_text("Verified")


def test_hostile_text_stays_text_on_a_small_phone(gm, devices):
    hostile = '<img src=x onerror="alert(1)"><b>' + "W" * 60
    player = seat_player(gm, hostile[:80])
    gm.send("track.add", name=hostile, die=6)
    roll = gm.send("roll.test", character=player.character, skill="FOR", label=hostile)["id"]
    gm.send("roll.amend", roll=roll, modifiers=[{"kind": "talent", "label": hostile, "value": 1}])
    phone = devices.phone(player.seat.link, viewport={"width": 320, "height": 568})
    expect(last_roll(phone).get_by_text("Strength", exact=True)).to_be_in_viewport(ratio=0.99)
    for view in ("Dice", "Table"):
        button(phone, view).tap()
        expect(phone.get_by_role("main")).to_contain_text(hostile)
        assert phone.locator("img").count() == 0
        assert_no_sideways_scroll(phone)
        assert phone.get_by_role("main").evaluate("main => main.scrollWidth") <= 320
    assert_accessible(phone)
