"""A phone through outages, restarts, second tabs and long histories."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.support.browser import on_the_network
from tests.support.phones import button, last_roll, prompts, roll_skill, rolls_made, seat_player


class Network:
    """Stands between a page and its socket, and fails when the first command crosses it."""

    def __init__(self, page, *, delivers):
        self.commands = []
        self.down = False
        self.delivers = delivers
        page.route_web_socket("**/live", self._connect)

    def _connect(self, phone):
        if self.down:
            phone.close(code=4000)
            return
        server = phone.connect_to_server()
        server.on_message(lambda text: self.down or phone.send(text))

        def from_phone(text):
            frame = json.loads(text)
            if frame["type"] == "command":
                self.commands.append(frame["command"])
                self.down = len(self.commands) == 1
            if not self.down or self.delivers:
                server.send(text)

        phone.on_message(from_phone)


@pytest.mark.parametrize("delivers", [True, False], ids=["answer lost", "command lost"])
def test_a_roll_cut_off_by_the_network_counts_once(server, devices, delivers):
    gm = server.create_campaign()
    player = seat_player(gm)
    phone = devices.phone()
    network = Network(phone, delivers=delivers)
    phone.goto(on_the_network(player.seat.link))
    roll_skill(phone, "Strength")

    # The socket is dead but never closes, as when a phone wakes.
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.get_by_role("status").first).to_contain_text("Offline")
    button(phone, "Observation").tap()
    expect(button(phone, "Roll Observation")).to_be_disabled()
    button(phone, "Close").tap()
    assert len(rolls_made(gm)) == delivers
    gm.send("request.open", characters=[player.character], skill="VIG")

    network.down = False
    phone.evaluate("dispatchEvent(new Event('online'))")
    expect(button(prompts(phone), "Roll Vigilance")).to_be_enabled()
    expect(last_roll(phone).get_by_text("Verified", exact=True)).to_be_visible()
    first, repeat = network.commands
    assert first == repeat
    assert len(rolls_made(gm)) == 1
    if delivers:
        assert phone.locator(".fresh").count() == 0


def test_an_unknown_outcome_is_asked_again_under_the_same_id(server, devices):
    gm = server.create_campaign()
    phone = devices.phone()
    replies = []

    def doubt_the_first_reply(socket):
        def from_server(text):
            frame = json.loads(text)
            if frame["type"] == "reply":
                replies.append(frame)
                if len(replies) == 1:
                    frame = {"type": "reply", "id": frame["id"], "error": {"code": "unavailable"}}
            socket.send(json.dumps(frame))

        socket.connect_to_server().on_message(from_server)

    phone.route_web_socket("**/live", doubt_the_first_reply)
    phone.goto(on_the_network(seat_player(gm).seat.link))
    roll_skill(phone, "Strength")
    button(phone, "Observation").tap()
    expect(button(phone, "Roll Observation")).to_be_enabled()
    first, repeat = replies
    assert first == repeat
    assert len(rolls_made(gm)) == 1


def test_two_tabs_share_a_seat_until_it_gets_a_new_link(server, devices):
    gm = server.create_campaign()
    seat = seat_player(gm).seat
    first = devices.phone(seat.link)
    expect(button(first, "Strength")).to_be_visible()
    second = first.context.new_page()
    second.goto(on_the_network(f"{server.url}/play"))
    for tab, skill in ((second, "Strength"), (first, "Observation")):
        roll_skill(tab, skill)
        for page in (first, second):
            expect(last_roll(page)).to_contain_text(skill)
            expect(last_roll(page)).to_contain_text("Verified")

    link = gm.request("POST", f"seats/{seat.id}/link").json()["link"]
    for page in (first, second):
        expect(page.get_by_role("heading", name="This link no longer works")).to_be_visible()
    first.goto(on_the_network(link))
    expect(last_roll(first)).to_contain_text("Observation")


def test_a_restart_goes_unremarked_and_a_changed_past_does_not(start_server, devices, tmp_path):
    server = start_server()
    gm = server.create_campaign()
    player = seat_player(gm)
    phone = devices.phone(player.seat.link)
    banners = phone.get_by_role("status").first
    expect(button(phone, "Strength")).to_be_visible()

    server.stop()
    expect(banners).to_contain_text("Offline")
    shutil.copytree(server.data, tmp_path / "earlier")
    server.start()
    phone.evaluate("dispatchEvent(new Event('online'))")
    roll_skill(phone, "Strength")
    expect(last_roll(phone)).to_contain_text("Verified")
    expect(banners).to_be_empty()

    server.stop()
    shutil.rmtree(server.data)
    shutil.copytree(tmp_path / "earlier", server.data)
    server.start()
    phone.evaluate("dispatchEvent(new Event('online'))")
    expect(banners).to_contain_text("The past has changed")
    expect(last_roll(phone)).to_be_hidden()
    phone.reload()
    button(banners, "Understood").tap()
    expect(banners).to_be_empty()


def test_a_long_history_keeps_the_page_small(server, devices):
    gm = server.create_campaign()
    player = seat_player(gm)
    tire = {"type": "harm.change", "character": player.character, "severity": "fatigue", "by": 1}
    phone = devices.phone(player.seat.link)
    button(phone, "Table").tap()
    feed = phone.locator(".feed > li")
    for _ in range(3):
        gm.send("batch", commands=[tire] * 100)
    expect(feed.first).to_contain_text("(now 300)")
    expect(feed).to_have_count(100)

    # The head that the phone saw is now far behind, and still in the record.
    phone.goto("about:blank")
    gm.send("batch", commands=[tire] * 100)
    with phone.expect_response("**/feed?after=*"):
        phone.goto(on_the_network(player.seat.link))
    button(phone, "Table").tap()
    expect(feed).to_have_count(50)
    button(phone, "Earlier").tap()
    expect(feed.last).to_contain_text("(now 301)")
    expect(phone.get_by_role("status").first).to_be_empty()
