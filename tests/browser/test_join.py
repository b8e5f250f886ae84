"""From the display's code to a seat."""

from playwright.sync_api import expect

from tests.support.browser import on_the_network
from tests.support.pages import assert_accessible, within_taps
from tests.support.phones import button


def test_a_player_is_declined_then_approved(server, devices):
    gm = server.create_campaign()
    gm.send("character.add", name="Aldric", hidden=False)
    code = gm.get("invitation")["link"].partition("#")[2]
    phone = devices.phone(f"{server.url}/join#{code}")

    def ask():
        with within_taps(phone, 2):
            button(phone, "Aldric").tap()
            button(phone, "Ask for a seat").tap()
            expect(phone.get_by_role("heading")).to_have_text("Waiting for the GM")
        [join] = gm.get("lobby")["joins"]
        return join["id"]

    phone.get_by_label("Your name").fill("Newcomer")
    assert_accessible(phone)
    gm.request("DELETE", f"joins/{ask()}").raise_for_status()
    expect(phone.get_by_role("main")).to_contain_text("declined")

    join = ask()
    phone.reload()
    gm.request("POST", f"joins/{join}/approval").raise_for_status()
    expect(phone.get_by_role("heading", name="Aldric")).to_be_visible()

    phone.goto(on_the_network(f"{server.url}/join#{gm.campaign}.wrong"))
    button(phone, "Français").tap()
    expect(phone.get_by_role("main")).to_contain_text("Ce code n’ouvre aucune table")
