"""`arkadia backup`, `restore` and `erase`, on a store and through a server."""

import io
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.support.backups import download


@pytest.fixture
def file(server, gm, tmp_path):
    gm.send("roll.text", text="d6 # Porte")
    (tmp_path / "file").write_bytes(download(server, gm.campaign).content)
    return tmp_path / "file"


def test_a_backup_names_its_store_and_replaces_none_that_holds_more(arkadia, gm, file, tmp_path):
    good, data, empty = file.read_bytes(), tmp_path / "data", tmp_path / "empty"
    assert arkadia("migrate", "--data", empty).code == 0
    refused = arkadia("backup", file, "--data", empty)
    assert (refused.code, file.read_bytes()) == (1, good)
    assert str(empty) in refused.err
    assert f"holds campaign {gm.campaign}" in refused.err

    assert "added" in arkadia("restore", file, "--data", data).out
    assert str(data) in arkadia("backup", file, "--data", data).out
    gm.send("roll.text", text="d6")
    assert arkadia("backup", file, "--link", gm.link).code == 0
    assert "later entries" in arkadia("backup", file, "--data", data).err
    assert "brought up to date" in arkadia("restore", file, "--data", data).out

    (tmp_path / "older").write_bytes(good)
    assert "unchanged" in arkadia("restore", tmp_path / "older", "--data", data).out
    assert "replaced-" in arkadia("restore", tmp_path / "older", "--data", data, "--replace").out
    assert "another history" in arkadia("backup", file, "--data", data).err
    assert arkadia("backup", file, "--data", empty, "--force").code == 0
    assert gm.campaign.encode() not in file.read_bytes()
    assert not list(tmp_path.glob("*.partial"))


@pytest.mark.parametrize("command", ["restore", "backup", "migrate", "erase"])
def test_the_data_flag_wins_over_the_database_variable(
    arkadia, command, gm, file, tmp_path, monkeypatch
):
    arkadia("restore", file, "--data", tmp_path / "data")
    monkeypatch.setenv("ARKADIA_DATABASE", "not even a URL")
    arguments = {"migrate": [], "erase": [gm.campaign, "--yes"]}.get(command, [file])
    assert arkadia(command, *arguments, "--data", tmp_path / "data").code == 0
    assert "URL" in arkadia(command, *arguments).err


def test_a_damaged_store_is_saved_only_as_far_as_it_is_sound(arkadia, server, gm, file, tmp_path):
    data, other = ("--data", tmp_path / "data"), server.create_campaign()
    (tmp_path / "other").write_bytes(download(server, other.campaign).content)
    arkadia("restore", file, *data), arkadia("restore", tmp_path / "other", *data)
    assert "2 campaigns (5 events)" in arkadia("backup", tmp_path / "all", *data).out
    good = (tmp_path / "all").read_bytes()
    store = tmp_path / "data/arkadia.sqlite3"
    store.write_bytes(store.read_bytes().replace(b"Porte", b"Perte"))

    refused = arkadia("backup", tmp_path / "all", *data, "--force")
    assert (refused.code, (tmp_path / "all").read_bytes()) == (1, good)
    assert gm.campaign in refused.err
    assert f"up to entry {gm.id}" in refused.err
    assert arkadia("backup", tmp_path / "one", *data, "--campaign", other.campaign).code == 0
    assert arkadia("backup", tmp_path / "all", *data, "--salvage").code == 1
    assert "2 campaigns (4 events)" in arkadia("backup", tmp_path / "rest", *data, "--salvage").out

    assert "--replace" in arkadia("restore", file, *data).err
    assert "--mend --campaign ID" in arkadia("check", *data).out
    mended = arkadia("restore", tmp_path / "all", *data, "--mend", "--campaign", gm.campaign).out
    assert "Restored 1 campaign" in mended
    assert "Lost for good: 0" in mended
    assert arkadia("backup", tmp_path / "all", *data).code == 0


def test_check_names_the_way_back_from_an_empty_file(arkadia, tmp_path):
    (tmp_path / "arkadia.sqlite3").touch()
    checked = arkadia("check", "--data", tmp_path)
    assert checked.code == 1
    assert "is empty. If it held campaigns, restore" in checked.err


def test_erase_asks_for_the_name_on_a_terminal(arkadia, gm, file, tmp_path, monkeypatch):
    data = ("--data", tmp_path / "data")
    assert "no Arkadia data" in arkadia("erase", gm.campaign, *data).err
    arkadia("restore", file, *data)
    assert f"{gm.campaign}  Les Cendres" in arkadia("erase", "cendres", *data).err
    for typed, code, left in ("oui\n", 1, 3), ("les cendres\n", 0, 0):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        sys.stdin.isatty = lambda: True
        assert arkadia("erase", gm.campaign, *data).code == code
        with closing(sqlite3.connect(tmp_path / "data/arkadia.sqlite3")) as raw:
            assert raw.execute("SELECT count(*) FROM events").fetchone() == (left,)


def test_all_three_go_through_a_running_server(arkadia, server, gm, file, tmp_path):
    host = ("--link", f"{server.url}/#{server.host_key}")
    saved = arkadia("backup", tmp_path / "again", *host, "--campaign", gm.campaign)
    assert (tmp_path / "again").read_bytes() == file.read_bytes()
    erased = arkadia("erase", gm.campaign, *host, "--yes")
    assert gm.request("GET", "state").status_code == 401
    restored = arkadia("restore", file, *host)
    assert gm.request("GET", "state").status_code == 200
    for ran in saved, erased, restored:
        assert server.url in ran.out
        assert server.host_key not in ran.out + ran.err
    assert "GM" in arkadia("backup", file, "--link", gm.add_seat("Ana").link).err
