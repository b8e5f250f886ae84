"""The words that a room compares, and the rolls that a device did not send."""

import json

from playwright.sync_api import expect

from arkadia_client.head_words import WORDS, head_words
from tests.support.browser import on_the_network
from tests.support.phones import button, last_roll, open_phone, roll_skill, seat_player

OTHER_DEVICE = "That was my other device"


def test_each_byte_has_a_word_of_its_own():
    assert len(set(WORDS)) == 256
    assert head_words("00ff0102" + "0" * 56) == "accent zoo album alibi"


def test_the_tv_and_a_phone_show_the_same_words(server, devices):
    gm = server.create_campaign()
    player = seat_player(gm)
    phone = open_phone(devices, player)
    tv = devices.tv(gm.add_seat("TV", role="display").link, locale="fr-FR")
    roll_skill(phone, "Strength")
    expect(last_roll(phone)).to_contain_text("Verified")
    words = head_words(gm.get("head")["head"])
    gm.send("roll.test", visibility="secret")
    button(phone, "Table").tap()
    for page in phone, tv:
        expect(page.locator(".head-words b")).to_have_text(words)


def test_a_phone_tells_of_rolls_that_it_did_not_send(server, devices):
    gm = server.create_campaign()
    player, phone = seat_player(gm), devices.phone(reduced_motion="reduce")
    test = {"character": player.character, "skill": "OBS"}
    redraws = []

    def meddle(socket):
        def from_phone(text):
            if redraws and "command" in json.loads(text):
                player.seat.send("roll.test", **test, **redraws.pop())
            upstream.send(text)

        upstream = socket.connect_to_server()
        socket.on_message(from_phone)

    player.seat.send("roll.test", **test)
    phone.context.add_init_script("window.keepsRemarks = true")
    phone.route_web_socket("**/live", meddle)
    phone.goto(on_the_network(player.seat.link))
    banners = phone.locator(".banners")
    expect(banners).to_contain_text("cannot tell whether the past has changed")
    button(phone, "Understood").tap()

    # Its own rolls, from any tab, and the GM's for its character, go unremarked.
    other_tab = phone.context.new_page()
    other_tab.goto(on_the_network(player.seat.link))
    roll_skill(other_tab, "Strength")
    expect(last_roll(phone)).to_contain_text("Verified")
    gm.send("request.open", characters=[player.character], skill="FOR", visibility="blind")
    button(other_tab, "Roll Strength").tap()
    expect(last_roll(phone)).to_contain_text("Blind")
    gm.send("roll.test", **test)
    expect(last_roll(phone)).to_contain_text("Rolled by the GM")
    phone.reload()
    player.seat.send("roll.test", **test)
    expect(phone.locator(".banner.remark")).to_contain_text("Your seat made a roll at")
    button(phone, OTHER_DEVICE).tap()
    for page in phone, other_tab:
        expect(page.locator(".banners")).to_be_empty()

    redraws.append({"visibility": "blind"})
    roll_skill(phone, "Strength")
    expect(phone.locator(".banner:not(.remark)")).to_contain_text("used up the dice")
    phone.reload()
    button(phone, OTHER_DEVICE).tap()
    expect(banners).to_be_empty()
