"""Automatic backups on real servers, and the host's routes to them."""

import shutil
import signal

import pytest

from arkadia_client import Host
from arkadia_server.autobackup.files import saved_files
from tests.support.backups import download, erase
from tests.support.damage import replaced, tamper
from tests.support.processes import wait_until
from tests.support.servers import expect_json


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    return request.getfixturevalue("postgres_url") if request.param == "postgres" else None


def as_host(server, method, path, **query):
    headers = {"Authorization": f"Bearer {server.host_key}"}
    return server.http.request(method, path, params=query, headers=headers)


def listed(server, gm):
    return expect_json(as_host(server, "GET", f"/api/campaigns/{gm.campaign}/backups"), 200)


def restore(server, gm, name, **query):
    return as_host(server, "POST", f"/api/campaigns/{gm.campaign}/backups/{name}/restore", **query)


def play_a_session(gm, name="Soirée"):
    gm.send("session.start", name=name)
    gm.send("session.end")


def is_saved(server, gm):
    """By the files alone, since asking the server would prompt it."""
    files = saved_files(server.settings["backups"] / gm.campaign)
    return files and files[-1].path.read_bytes() == download(server, gm.campaign).content


def wait_for_backup(server, gm):
    wait_until(lambda: is_saved(server, gm), "a backup")


def test_a_session_is_saved_and_brings_back_a_damaged_campaign(start_server, database, tmp_path):
    server = start_server(database=database, backups=tmp_path / "saves")
    assert f"Automatic backups go to {tmp_path / 'saves'}" in server.output
    gm, other = server.create_campaign(), server.create_campaign("Autre")
    play_a_session(gm)
    wait_for_backup(server, gm)
    good = listed(server, gm)
    assert (good["up_to_date"], good["failure"]) == (True, None)
    assert good["latest"] == good["backups"][0]

    gm.send("session.start", name="Funeste")
    change = replaced(database, "event", "unes", "onis")
    tamper(database, server.data, f"UPDATE events SET {change}")
    gm.attempt("session.end")
    play_a_session(other)
    wait_for_backup(server, other)
    failure = wait_until(lambda: listed(server, gm)["failure"], "the failure")
    assert "damaged" in failure["detail"]
    assert listed(server, gm)["backups"] == good["backups"]

    name = good["latest"]["name"]
    assert expect_json(restore(server, gm, name), 409)["campaign"] == gm.campaign
    [restored] = expect_json(restore(server, gm, name, replace=True), 200)["campaigns"]
    assert restored["outcome"] == "replaced"
    assert listed(server, gm)["failure"] is None
    wait_for_backup(server, gm)
    assert listed(server, gm)["ahead"] is None
    assert "replaced" in [file["kind"] for file in listed(server, gm)["backups"]]
    play_a_session(gm)


@pytest.mark.parametrize(
    "how",
    [
        signal.SIGINT,
        *(
            pytest.param(how, marks=pytest.mark.chaos)
            for how in (signal.SIGTERM, signal.SIGHUP, signal.SIGKILL)
        ),
    ],
)
async def test_a_stop_saves_first_and_a_crash_is_caught_up(start_server, how):
    server = start_server()
    gm = server.create_campaign("Avant")
    gm.send("campaign.edit", name="Après")
    play_a_session(gm)
    state = gm.get("feed")["entries"]
    server.process.send_signal(how)
    server.wait()
    if how == signal.SIGKILL:
        wait_for_backup(server.start(), gm)
        return

    shutil.rmtree(server.data)
    async with Host(f"{server.start().url}/#{server.host_key}") as host:
        assert "This store is empty, but the backups folder holds 1 campaign." in server.output
        [lost] = (await host.latest_backups())["campaigns"]
        assert (lost["name"], lost["stored"]) == ("Après", False)
        assert (await host.backups(gm.campaign))["backups"] == [lost["latest"]]
        assert (await host.restore_backup(gm.campaign, lost["latest"]["name"]))[
            "outcome"
        ] == "added"
    assert gm.get("feed")["entries"][: len(state)] == state


def test_a_failure_is_logged_shown_and_retried_while_play_goes_on(start_server, tmp_path):
    (blocked := tmp_path / "saves").touch()
    server = start_server(backups=blocked)
    gm = server.create_campaign()
    play_a_session(gm)
    wait_until(lambda: f"backup of campaign {gm.campaign} failed" in server.output, "the log")
    assert f"cannot write in {blocked}" in listed(server, gm)["failure"]["detail"]
    gm.send("session.start")
    blocked.unlink()
    wait_for_backup(server, gm)
    wait_until(lambda: not listed(server, gm)["failure"], "the failure to clear")

    # Only the host key opens the routes, and only on the campaign's own listed files.
    name, other = listed(server, gm)["latest"]["name"], server.create_campaign()
    assert gm.request("GET", "backups").status_code == 401
    assert gm.request("POST", f"backups/{name}/restore").status_code == 401
    (blocked / other.campaign).mkdir(exist_ok=True)
    shutil.copy(blocked / gm.campaign / name, blocked / other.campaign)
    shutil.copy(blocked / gm.campaign / name, blocked)
    link = "replaced-20200101T000000Z-00.backup"
    (blocked / gm.campaign / link).symlink_to(blocked / name)
    for wrong in f"..%2F{name}", f"..%5C{name}", "%2E%2E", "%00", link:
        assert restore(server, gm, wrong).status_code == 404
    assert as_host(server, "GET", "/api/campaigns/%2E%2E/backups").status_code == 404
    assert restore(server, other, name).status_code == 422

    play_a_session(other)
    erased = expect_json(erase(server, other.campaign, backups=True), 200)["backups_erased"]
    assert erased[str(blocked)] > 0 == erased[str(server.settings["state"])]
    server.stop()
    assert not (blocked / other.campaign).exists()


def test_postgresql_has_none_unless_asked(server, gm):
    assert "Automatic backups are off" in server.output
    assert expect_json(as_host(server, "GET", "/api/backups"), 200)["folder"] is None
    assert listed(server, gm)["backups"] == []


def test_a_backups_folder_in_the_data_folder_is_refused(start_server, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "link").symlink_to(tmp_path / "data")
    server = start_server(data=tmp_path / "data", backups=tmp_path / "link" / "saves", wait=False)
    assert server.wait() == 1
    assert "Set ARKADIA_BACKUPS to a folder outside it" in server.output


def test_default_folders_leave_a_data_folder_that_holds_them(start_server, tmp_path, monkeypatch):
    home = tmp_path / "ana"
    for name in "XDG_DATA_HOME", "XDG_STATE_HOME":
        monkeypatch.setenv(name, str(home / ".local"))
    server = start_server(data=home, backups=None, state=None)
    overview = expect_json(as_host(server, "GET", "/api/backups"), 200)
    assert overview["folder"] == str(tmp_path / "ana-arkadia-backups")
    assert (tmp_path / "ana-arkadia-state/marks").is_dir()


@pytest.mark.chaos
def test_workers_share_one_folder(start_server, postgres_url, tmp_path):
    server = start_server("--workers", "3", database=postgres_url, backups=tmp_path)
    gms = [server.create_campaign() for _ in range(4)]
    for _ in range(8):
        for gm in gms * 3:
            play_a_session(gm)
        for gm in gms:
            wait_for_backup(server, gm)
    server.stop()
    for gm in gms:
        files = saved_files(tmp_path / gm.campaign)
        assert 2 <= len(files) == len({file.hash for file in files}) <= 12
    assert "backup of" not in server.output
