from playwright.sync_api import expect

from tests.support.damage import entries_cut, tamper
from tests.support.phones import seat_player


def test_a_page_names_the_way_back_and_returns_with_the_restore(start_server, devices):
    server = start_server()
    gm = server.create_campaign()
    player = seat_player(gm)
    gm.send("roll.test", visibility="secret", label="Embuscade")
    backup = gm.request("GET", "backup").content
    phone = devices.phone(player.seat.link)
    expect(phone).to_have_title("Les Cendres · Arkadia")

    tamper(None, server.data, entries_cut(None, "mbusca"))
    assert gm.request("GET", "feed").status_code == 503
    expect(phone.locator(".banner")).to_contain_text("Tell the host")
    console = devices.laptop(gm.link, locale="fr-FR")
    expect(console.get_by_role("heading")).to_have_text("Cette campagne doit être restaurée")
    expect(console.locator(".splash")).to_contain_text("ouvrez la page de l’hôte")

    host = {"Authorization": f"Bearer {server.host_key}"}
    server.http.post("/api/restore?replace=true", content=backup, headers=host).raise_for_status()
    expect(console).to_have_title("Les Cendres · Arkadia")
    expect(phone.get_by_text("Tell the host")).to_have_count(0)
