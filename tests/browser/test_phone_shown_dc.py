"""A phone's tick when the GM shows a hidden DC, long after the request has left its screen."""

import json

from playwright.sync_api import expect

from tests.support.browser import on_the_network
from tests.support.phones import button, last_roll, seat_player


def test_a_shown_dc_is_held_to_a_seal_that_outlives_the_page(server, devices):
    gm = server.create_campaign()
    player, phone = seat_player(gm), devices.phone(reduced_motion="reduce")
    asked = {"characters": [player.character], "skill": "OBS", "dc": 17, "hide_dc": True}
    salts = []

    def meddle(socket):
        def from_server(text):
            frame = json.loads(text)
            if salts and "dc_opening" in frame.get("entry", {}):
                frame["entry"]["dc_opening"]["salt"] = salts.pop()
            if frame["type"] == "welcome":  # as it is some fifty entries later
                frame["entries"] = frame["entries"][-1:]
            socket.send(json.dumps(frame))

        socket.connect_to_server().on_message(from_server)

    phone.route_web_socket("**/live", meddle)
    phone.goto(on_the_network(player.seat.link))
    for said in "Verified", "Does not match its proof":
        gm.send("request.open", **asked)
        button(phone, "Roll Observation").tap()
        expect(last_roll(phone)).to_contain_text("Verified, except the DC")
        phone.reload()
        gm.send("roll.reveal", roll=last_roll(phone).get_attribute("data-roll"), dc=True)
        expect(last_roll(phone).get_by_text(said, exact=True)).to_be_visible()
        salts.append("0" * 32)
