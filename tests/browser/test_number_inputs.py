"""The one control behind every numeric field."""

from playwright.sync_api import expect

from tests.support.pages import assert_accessible
from tests.support.phones import button


def test_a_score_takes_what_is_pasted_and_ignores_the_wheel(gm, devices):
    seat = gm.add_seat("Ana")
    page = devices.laptop(seat.link)
    button(page, "New character").click()
    page.keyboard.type("Maël")
    strength, dexterity, armour = (
        page.get_by_role("spinbutton", name=name, exact=True)
        for name in ("Strength", "Dexterity", "Armour")
    )

    strength.click()
    page.keyboard.insert_text("−1\u00a0")
    page.mouse.wheel(0, -120)
    dexterity.fill("2")
    for key in ("ArrowUp", "ArrowUp", "ArrowDown"):
        dexterity.press(key)

    for text in ("1,5", "–1"):
        armour.fill(text)
        button(page, "Save").click()
        expect(armour).to_be_focused()
        expect(armour).to_have_js_property(
            "validationMessage", "Enter a whole number from 0 to 1000."
        )
    assert_accessible(page)
    armour.fill("+2")
    button(page, "Save").click()

    expect(page.get_by_role("dialog")).to_be_hidden()
    [sheet] = seat.get("state")["characters"].values()
    assert (sheet["skills"]["FOR"], sheet["skills"]["DEX"], sheet["armour"]) == (-1, 3, 2)
