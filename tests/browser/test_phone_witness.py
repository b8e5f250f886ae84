"""What a phone does when the server's frames are not what they should be."""

import json

from playwright.sync_api import expect

from tests.support.browser import on_the_network
from tests.support.phones import button, last_roll, roll_skill, rolls_made, seat_player


def test_a_phone_outlasts_a_rate_limit_and_warns_of_lies(server, devices):
    gm = server.create_campaign()
    player, phone = seat_player(gm), devices.phone()
    refusals = ["unavailable", "rate_limited", None, "conflict"]
    commands = []

    def meddle(socket):
        def from_server(text):
            frame = json.loads(text.replace("Le gué", "Le pont"))
            if frame["type"] == "reply" and (code := refusals.pop(0)):
                frame = {"type": "reply", "id": frame["id"], "error": {"code": code}}
            socket.send(json.dumps(frame))

        def from_phone(text):
            if command := json.loads(text).get("command"):
                commands.append(command)
            if not command or refusals != ["conflict"]:
                return upstream.send(text)
            changes = {"seats": {player.seat.id: seat | {"commitment": "0" * 64}}}
            socket.send(json.dumps({"type": "update", "entry": renewal, "changes": changes}))
            error = {"code": "conflict", "detail": "Stale.", "detail_fr": "Périmé."}
            return socket.send(json.dumps({"type": "reply", "id": command["id"], "error": error}))

        upstream = socket.connect_to_server()
        upstream.on_message(from_server)
        socket.on_message(from_phone)

    seat = gm.get("state")["seats"][player.seat.id]
    renewal = {"type": "keys.renewed", "id": "r", "at": "2030-01-01T20:00:00Z", "seat": None}
    renewal["commitments"] = [{"seat": player.seat.id, "commitment": "0" * 64}]
    phone.route_web_socket("**/live", meddle)
    phone.goto(on_the_network(player.seat.link))
    banners = phone.get_by_role("status").first

    roll_skill(phone, "Strength")
    expect(last_roll(phone)).to_contain_text("Verified")
    button(phone, "Observation").tap()
    expect(button(phone, "Roll Observation")).to_be_enabled()
    assert (commands, len(rolls_made(gm))) == ([commands[0]] * 3, 1)
    expect(banners).to_be_empty()

    gm.send("campaign.edit", name="Le gué")
    expect(banners).to_contain_text("is not the one that the public record holds")
    button(phone, "Roll Observation").tap()
    expect(banners).to_contain_text("your dice key was replaced")
