"""What the host's page says when the data went back or away, and how a GM keeps their link."""

import re
import shutil

from playwright.sync_api import expect

from tests.support.pages import assert_accessible
from tests.support.phones import button


def test_a_lost_evening_is_offered_and_the_gm_keeps_their_link(start_server, devices, tmp_path):
    server = start_server()
    gm = server.create_campaign()
    player = gm.add_seat("Camille")
    shutil.copytree(server.data, tmp_path / "older")
    rolls = [gm.send("roll.text", text="1d20") for _ in range(3)]
    server.stop()
    shutil.copytree(tmp_path / "older", server.data, dirs_exist_ok=True)
    server.start()
    assert gm.get("feed")["entries"][-1]["type"] == "keys.renewed"
    assert "went back in time" in server.output

    page = devices.laptop(f"{server.url}/#{server.host_key}")
    card, dialog = page.locator(".campaign"), page.get_by_role("dialog")
    expect(card).to_contain_text("has 3 more entries")
    assert_accessible(page)
    button(card, "Bring them back").click()
    expect(dialog).to_contain_text("Brought up to date")
    button(dialog, "Done").click()
    expect(card).not_to_contain_text("went back")
    assert gm.get("feed")["entries"][-4:-1] == rolls

    away = server.data.rename(tmp_path / "away")
    page.reload()
    expect(page.get_by_role("alert").filter(has_text="No roll")).to_contain_text("Move it back")
    away.rename(server.data)

    button(card, "Open as GM").click()
    dialog.get_by_label("Paste your GM link").fill(player.link)
    button(dialog, "Use it").click()
    expect(dialog).to_contain_text("not a working GM link")
    assert_accessible(page)
    dialog.get_by_label("Paste your GM link").fill(gm.link.replace(server.url, "http://home:8420"))
    button(dialog, "Use it").click()
    page.wait_for_url(re.compile(f"/gm#{gm.campaign}.{gm.token}"))
