"""From the display's code to a seat."""

from playwright.sync_api import expect

from tests.support.browser import on_the_network
from tests.support.pages import assert_accessible, within_taps
from tests.support.phones import button


def test_a_player_is_declined_then_approved(server, devices):
    gm = server.create_campaign()
    aldric = gm.send("character.add", name="Aldric", party=True, hidden=False)["id"]
    code = gm.get("invitation")["link"].partition("#")[2]
    phone = devices.phone(f"{server.url}/join#{code}")

    def ask():
        with within_taps(phone, 2):
            button(phone, "Aldric").tap()
            button(phone, "Ask for a seat").tap()
            expect(phone.get_by_role("heading")).to_have_text("Waiting for the GM")
        expect(phone.get_by_role("main")).to_contain_text("Newcomer, to play Aldric")
        [join] = gm.get("lobby")["joins"]
        return join["id"]

    phone.get_by_label("Your name").fill("Newcomer")
    assert_accessible(phone)
    gm.request("DELETE", f"joins/{ask()}").raise_for_status()
    expect(phone.get_by_role("main")).to_contain_text("declined")

    join = ask()
    phone.reload()
    button(phone, "Change my request").tap()
    expect(phone.get_by_label("Your name")).to_have_value("Newcomer")
    gm.request("POST", f"joins/{join}/approval").raise_for_status()
    expect(phone.get_by_role("heading", name="Aldric")).to_be_visible()

    gm.send("character.edit", character=aldric, owner=None, party=True)
    phone.goto(on_the_network(f"{server.url}/join#{code}"))
    join = ask()
    gm.send("character.edit", character=aldric, owner=gm.add_seat("Quicker").id)
    gm.request("POST", f"joins/{join}/approval").raise_for_status()
    expect(phone.get_by_role("main")).to_contain_text("Aldric was no longer free")

    phone.goto(on_the_network(f"{server.url}/join#{gm.campaign}.wrong"))
    button(phone, "Français").tap()
    expect(phone.get_by_role("main")).to_contain_text("Ce code n’ouvre aucune table")
