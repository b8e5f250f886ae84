"""The GM and a player, editing one sheet at once."""

from playwright.sync_api import expect

from tests.support.browser import on_the_network
from tests.support.console import cast, click, confirm, desk, dialog, open_console
from tests.support.pages import assert_accessible, assert_no_sideways_scroll
from tests.support.phones import button, seat_player


def score(page, name):
    return dialog(page).get_by_role("spinbutton", name=name, exact=True)


def arrows(page):
    return dialog(page).get_by_role("region", name="Counters").get_by_label("Value")


def add_talent(page, text):
    click(dialog(page), "Add to talents")
    page.keyboard.type(text)


def edit_on_phone(phone):
    phone.get_by_role("button", name="Sheet", exact=True).tap()
    button(phone, "Edit the sheet").tap()


def test_both_edits_are_kept_and_the_later_editor_settles_each_clash(gm, devices):
    seat, id = seat_player(gm)
    console, phone = open_console(devices, gm), devices.phone(seat.link)
    click(cast(console), "Ysolde")
    click(desk(console), "Edit")
    edit_on_phone(phone)
    for page, strength, left, talent in ((console, "3", "5", "Brave"), (phone, "4", "9", "Agile")):
        score(page, "Strength").fill(strength)
        arrows(page).fill(left)
        add_talent(page, talent)
    score(console, "Dexterity").fill("1")
    score(phone, "Armour").fill("3")
    confirm(console, "Save")

    clashes = dialog(phone).locator(".sheet-clashes").get_by_role("group")
    expect(clashes).to_have_text(["StrengthTheirs: 3Mine: 4", "ArrowsTheirs: 5Mine: 9"])
    expect(button(phone, "Save")).to_be_disabled()
    assert_accessible(phone)
    assert_no_sideways_scroll(phone)
    click(phone, "Theirs: 3", "Mine: 9")
    expect(score(phone, "Strength")).to_have_value("3")
    confirm(phone, "Save")

    sheet = gm.get("state")["characters"][id]
    assert (sheet["skills"]["FOR"], sheet["skills"]["DEX"], sheet["armour"]) == (3, 1, 3)
    assert [talent["label"] for talent in sheet["talents"]] == ["Lynx", "Brave", "Agile"]
    assert sheet["counters"] == [{"name": "Arrows", "value": 9}]


def test_a_change_that_arrives_only_after_save_is_still_told(gm, devices):
    seat, id = seat_player(gm)
    phone, held = devices.phone(), []

    def hold_commands(socket):
        server = socket.connect_to_server()
        socket.on_message(
            lambda text: held.append((server, text)) if '"command"' in text else server.send(text)
        )

    def save_after(command, **fields):
        button(phone, "Save").tap()
        while not held:
            expect(button(phone, "Save")).to_be_disabled()
        gm.send(command, character=id, **fields)
        server, text = held.pop()
        server.send(text)

    phone.route_web_socket("**/live", hold_commands)
    phone.goto(on_the_network(seat.link))
    edit_on_phone(phone)
    score(phone, "Strength").fill("4")
    arrows(phone).fill("9")

    save_after("counter.change", name="Arrows", by=-1)
    expect(phone.locator(".toast")).to_contain_text("nothing was saved")
    expect(score(phone, "Strength")).to_have_value("4")
    click(phone, "Mine: 9")

    save_after("character.edit", skills={"FOR": 3})
    expect(phone.get_by_text("had just changed: Strength 3 → 4")).to_be_visible()
    assert gm.get("state")["characters"][id]["counters"][0]["value"] == 9
