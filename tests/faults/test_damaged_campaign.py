"""What users meet when a campaign is damaged, and the way back."""

import subprocess

import pytest

from arkadia_client import Seat, Table
from arkadia_client.errors import Damaged
from arkadia_client.protocol.problems import CAMPAIGN_DAMAGED
from tests.support.damage import entries_cut, tamper
from tests.support.servers import ARKADIA, environment

READS = ("feed", "state", "rolls", "stats", "sessions", "timeline", "export", "backup")


def check(server):
    where = ["--database", server.database] if server.database else ["--data", str(server.data)]
    command = [*ARKADIA, "check", *where]
    return subprocess.run(command, capture_output=True, text=True, env=environment())


@pytest.mark.parametrize("kind", ["sqlite", pytest.param("postgres", marks=pytest.mark.chaos)])
async def test_it_says_so_on_every_path_until_it_is_restored(kind, request, start_server):
    database = request.getfixturevalue("postgres_url") if kind == "postgres" else None
    server = start_server(database=database)
    gm, other = server.create_campaign(), server.create_campaign("Autre")
    host = {"Authorization": f"Bearer {server.host_key}"}
    player = gm.add_seat("Ana")
    invited = {"Authorization": f"Bearer {gm.join_code()}"}
    last_sound = gm.send("roll.text", text="d6")
    gm.send("roll.test", visibility="secret", label="Embuscade")
    backup = gm.request("GET", "backup").content

    async with Table(player.link) as table:
        tamper(database, server.data, entries_cut(database, "mbusca"))
        assert gm.request("GET", "feed").json() == CAMPAIGN_DAMAGED
        with pytest.raises(Damaged, match="restore"):
            await table.until(lambda _: False)
    for path in READS:
        assert gm.request("GET", path).json() == CAMPAIGN_DAMAGED, path
    assert player.attempt("roll.text", text="d6").json() == CAMPAIGN_DAMAGED
    assert gm.request("GET", "doorway", headers=invited).json() == CAMPAIGN_DAMAGED
    other.send("roll.text", text="d6")
    listed = server.http.get("/api/campaigns", headers=host).json()["campaigns"]
    assert [(c["name"], c["damaged"]) for c in listed] == [("Les Cendres", True), ("Autre", False)]
    assert server.healthy()

    checked = check(server)
    assert checked.returncode == 1
    assert f"{gm.campaign} (Les Cendres) is damaged" in checked.stdout
    assert f"last sound entry is {last_sound['id']}" in checked.stdout
    assert other.campaign not in checked.stdout
    assert "Emb" not in server.output + checked.stdout + checked.stderr

    # A replay reads no view, yet a fresh start finds it too.
    server.restart()
    async with Seat(player.link) as seat:
        with pytest.raises(Damaged):
            await seat.state()
    with pytest.raises(Damaged):
        await Table(player.link).__aenter__()

    restored = server.http.post("/api/restore?replace=true", content=backup, headers=host)
    assert restored.status_code == 200, restored.text
    player.send("roll.text", text="d6")
    assert "Embuscade" in gm.request("GET", "feed").text
