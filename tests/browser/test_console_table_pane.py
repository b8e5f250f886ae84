"""The console's pane for the table holds what the server gives the table, and nothing else."""

import json

from playwright.sync_api import expect

from tests.support.browser import on_the_network
from tests.support.console import (
    bury,
    card,
    cast,
    click,
    dialog,
    open_console,
    secret_feed,
    table_feed,
)
from tests.support.phones import button, seat_player


def test_it_shows_no_secret_and_the_gm_reads_each_one_beside_it(devices, gm):
    ana, ysolde = seat_player(gm)
    corbin = seat_player(gm, "Corbin").character
    wolf = gm.send("character.add", name="Wolf", hidden=False, overrides={"PERCEPTION": 731})["id"]
    gm.send("character.edit", character=ysolde, skills={"VIG": 20})
    console = open_console(devices, gm)
    gm.send("character.edit", character=corbin, name="Corvin", armour=613)
    gm.send("roll.test", character=ysolde, skill="FOR", dc=977, hide_dc=True, note="Whisper")
    against = {"character": wolf, "defence": "PERCEPTION"}
    sneaking = gm.send("roll.test", character=ysolde, skill="DEX", against=against)
    asked = {"characters": [ysolde, corbin], "skill": "VIG", "label": "Liar"}
    request = gm.send("request.open", visibility="blind", **asked)
    ana.send("roll.test", request=request["id"], character=ysolde)

    secrets = ["613", "977", "Whisper", "Liar", "Vigilance"]

    def secrets_in(pane):
        return [secret for secret in [*secrets, "731"] if secret in pane.text_content()]

    expect(table_feed(console).locator(".request")).to_contain_text("Ysolde Rolled")
    expect(table_feed(console).locator(".request .total")).to_have_count(0)
    expect(secret_feed(console).locator(".request .total")).to_have_count(1)
    assert secrets_in(table_feed(console)) == []
    for secret in secrets:
        expect(secret_feed(console)).to_contain_text(secret)
    expect(button(secret_feed(console), "Roll for Corvin")).to_be_visible()
    click(card(table_feed(console), sneaking), "Correct this roll")
    expect(dialog(console)).to_contain_text("731")

    console.keyboard.press("F2")
    expect(table_feed(console).get_by_role("button")).to_have_count(0)
    expect(table_feed(console)).to_contain_text("Ysolde Rolled")

    bury(gm)
    console.reload()
    click(table_feed(console), "Earlier")
    expect(card(table_feed(console), sneaking)).to_be_visible()
    assert secrets_in(table_feed(console)) == []
    expect(console.locator(".banners")).to_be_empty()


def test_with_no_answer_as_the_table_hiding_secrets_shows_nothing(devices, gm):
    gm.send("character.add", name="Spy")
    gm.send("roll.text", text="2d6", label="Seen")
    console = devices.laptop()

    def drop_the_tables_hello(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda text: "as" in json.loads(text) or server.send(text))

    console.route_web_socket("**/live", drop_the_tables_hello)
    console.goto(on_the_network(gm.link))
    expect(cast(console)).to_contain_text("Spy")
    console.keyboard.press("F2")
    expect(console.get_by_text("Your secrets are hidden")).to_be_visible()
    expect(cast(console)).to_have_count(0)
    expect(table_feed(console)).to_have_text("The tableLoading…")
