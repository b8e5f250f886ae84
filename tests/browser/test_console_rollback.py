"""A GM's page as the only witness of a snapshot that took the node's marks back too."""

from playwright.sync_api import expect

from tests.support.processes import wait_until
from tests.support.rollbacks import copy_data, copy_folder, renewals, roll


def test_the_console_has_the_keys_renewed(start_server, devices):
    server = start_server()
    gm = server.create_campaign()
    player = gm.add_seat("Léa")
    copies = copy_data(server), copy_folder(server.settings["state"])
    lost = roll(player)
    console = devices.laptop()
    console.goto(gm.link)
    console.wait_for_function(f"() => localStorage.getItem('arkadia.head.{gm.campaign}')")
    console.goto("about:blank")

    server.kill()
    for put_back in copies:
        put_back(in_place=True)
    server.start()
    assert renewals(gm) == []
    console.goto(gm.link)
    assert [entry["seat"] for entry in wait_until(lambda: renewals(gm), "new keys")] == [gm.id]
    assert roll(player) != lost
    expect(console.get_by_text("Every seat has a new dice key").first).to_be_attached()
