"""A campaign leaves one running server and arrives at another, on each store."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.backups import download, erase, outcomes, restore
from tests.support.damage import entries_cut
from tests.support.postgres import fresh_database
from tests.support.servers import Server, expect_json
from tests.support.sockets import Wire


@pytest.fixture(scope="module")
def laptop():
    with Server() as own:
        yield own.start()


@pytest.fixture(params=["to sqlite", "to postgres"])
def places(request, server, laptop):
    """Where a campaign begins, and where it goes."""
    return (server, laptop) if request.param == "to sqlite" else (laptop, server)


def roll(seat, label="x"):
    return seat.send("roll.text", text=f"1d20 # {label}")


def key_of(entry):
    return entry["roll"]["proof"]["key"]


def feed(seat):
    return seat.get("feed", limit=1000)["entries"]


def test_an_evening_at_a_friend_s_comes_home(places):
    home, friend = places
    gm = home.create_campaign("La Cloche")
    ana = gm.add_seat("Ana")
    home.create_campaign("Une autre")
    keys = [key_of(roll(ana))]
    answer = gm.request("GET", "backup")
    assert "arkadia-La-Cloche-" in answer.headers["content-disposition"]
    assert answer.content == download(home, gm.campaign).content
    assert expect_json(restore(friend, answer.content), 200)["campaigns"] == [
        {
            "id": gm.campaign,
            "name": "La Cloche",
            "outcome": "added",
            "events": 4,
            "later": 0,
            "lost": 0,
            "saved_as": None,
        }
    ]
    keys += [key_of(roll(ana.on(friend), "chez Paul")) for _ in range(2)]
    bob = gm.on(friend).add_seat("Bob")
    evening = gm.on(friend).request("GET", "backup").content

    with Wire(ana) as wire:
        wire.hello()
        assert outcomes(home, evening) == ["updated"]
        keys += [key_of(roll(bob.on(home))), key_of(roll(ana))]
        wire.drain()
    followed = [json.loads(frame)["entry"] for frame in wire.frames if '"update"' in frame]
    assert followed == feed(ana)[4:]
    assert feed(gm)[:8] == feed(gm.on(friend))
    assert [entry["type"] for entry in feed(gm)[8:]] == ["keys.renewed", "roll.made", "roll.made"]
    assert len(set(keys)) == len(keys)
    assert len(ana.get("rolls", q="paul")["rolls"]) == 2

    before = feed(gm), gm.get("state")
    assert outcomes(home, evening) == outcomes(home, answer.content) == ["unchanged"]
    assert (feed(gm), gm.get("state")) == before


def test_opening_a_copy_is_not_playing_on_it(places):
    home, friend = places
    gm = home.create_campaign()
    outcomes(friend, download(home, gm.campaign).content)
    assert feed(gm.on(friend))[-1]["type"] == "keys.renewed"
    made = roll(gm)
    assert outcomes(friend, download(home, gm.campaign).content) == ["updated"]
    assert feed(gm.on(friend))[2] == made


def test_a_diverged_file_is_a_conflict_until_it_replaces(places):
    home, friend = places
    gm = home.create_campaign()
    shared = roll(gm)
    outcomes(friend, download(home, gm.campaign).content)
    there = gm.on(friend)
    lost, guest = roll(there, "perdu"), there.add_seat("Invité")
    assert there.get("rolls", q="perdu")["rolls"]
    roll(gm, "gardé")
    file, before = download(home, gm.campaign).content, download(friend, gm.campaign).content

    problem = expect_json(restore(friend, file), 409)
    assert (problem["campaign"], problem["entry"]) == (gm.campaign, shared["id"])
    assert "after entry 3 " in problem["detail"]
    assert "3 more here, 1 more in the file" in problem["detail"]
    assert download(friend, gm.campaign).content == before

    with Wire(there) as wire:
        wire.hello()
        [done] = expect_json(restore(friend, file, replace=True), 200)["campaigns"]
        assert wire.close_code() == 1012
    saved = Path(done["saved_as"])
    kept_in = friend.settings["backups"] or friend.settings["state"]
    assert (saved.parent, saved.name[:9]) == (kept_in / gm.campaign, "replaced-")
    assert (done["outcome"], saved.read_bytes()) == ("replaced", before)
    assert feed(there)[:-1] == feed(gm)
    assert guest.request("GET", "state").status_code == 401
    assert there.get("rolls", q="perdu")["rolls"] == []
    assert len(there.get("rolls", q="garde")["rolls"]) == 1
    assert key_of(roll(there)) != key_of(lost)


def test_going_back_to_an_older_file_uses_no_key_twice(places):
    place, _ = places
    gm = place.create_campaign()
    older = download(place, gm.campaign).content
    keys = []
    for _ in range(2):
        keys.append(key_of(roll(gm)))
        assert outcomes(place, older, replace=True) == ["replaced"]
    assert [entry["type"] for entry in feed(gm)[2:]] == ["keys.renewed"]
    assert len({*keys, key_of(roll(gm))}) == 3


def test_a_cut_or_damaged_file_adds_nothing(places):
    home, friend = places
    gm = home.create_campaign()
    roll(gm, "Porte")
    file = download(home, gm.campaign).content
    for bad in b"", file[:-90], file.replace(b"Porte", b"Perte"), b"PK\3\4" * 100_000:
        assert expect_json(restore(friend, bad, replace=True), 422)["code"] == "invalid"
    assert download(friend, gm.campaign).status_code == 404


def test_only_a_gm_or_the_host_may(server, gm):
    other = server.create_campaign()
    for seat in gm.add_seat("Ana"), gm.add_seat("TV", "display"):
        assert seat.request("GET", "backup").status_code == 403
    file = gm.request("GET", "backup").content
    as_gm = {"Authorization": f"Bearer {other.token}"}
    assert gm.request("GET", "backup", headers=as_gm).status_code == 401
    assert server.http.post("/api/restore", content=file, headers=as_gm).status_code == 401
    assert server.http.delete(f"/api/campaigns/{other.campaign}", headers=as_gm).status_code == 401


def test_erasing_cuts_everyone_off_and_spares_the_others(places):
    place, _ = places
    gm, other = place.create_campaign(), place.create_campaign()
    file = download(place, gm.campaign).content
    [done] = restore(place, file, replace=True).json()["campaigns"]
    with Wire(gm) as wire:
        wire.hello()
        assert erase(place, gm.campaign).status_code == 200
        assert wire.close_code() == 1012
    assert gm.request("GET", "state").status_code == 401
    assert gm.attempt("roll.text", text="d6").status_code == 401
    assert erase(place, gm.campaign).status_code == 404
    assert erase(place, "%2E%2E", backups=True).status_code == 404
    assert roll(other)["type"] == "roll.made"

    assert Path(done["saved_as"]).exists()
    assert erase(place, gm.campaign, backups=True).status_code == 200
    assert not Path(done["saved_as"]).parent.exists()
    assert outcomes(place, file) == ["added"]
    assert roll(gm)["type"] == "roll.made"


def test_erased_text_is_in_no_file(laptop):
    gm, other = laptop.create_campaign("Xyzzy le nom"), laptop.create_campaign()
    for _ in range(30):
        roll(gm, "xyzzy le secret"), roll(other)
    assert gm.get("rolls", q="xyzzy")["rolls"]
    assert any(b"xyzzy" in file.read_bytes() for file in laptop.data.iterdir())
    assert erase(laptop, gm.campaign, backups=True).status_code == 200
    for file in laptop.data.iterdir():
        content = file.read_bytes().lower()
        assert b"xyzzy" not in content, file
        assert gm.campaign.encode() not in content, file


def test_a_damaged_campaign_is_salvaged_and_replaced(laptop):
    gm = laptop.create_campaign()
    sound = roll(gm)
    roll(gm, "Porte")
    file = download(laptop, gm.campaign).content
    with closing(sqlite3.connect(laptop.data / "arkadia.sqlite3")) as raw, raw:
        raw.execute("DROP TRIGGER IF EXISTS events_no_update")
        raw.execute(entries_cut(None, "Port") + " AND campaign = ?", [gm.campaign])
    assert download(laptop, gm.campaign).status_code == 503
    assert gm.request("GET", "backup?salvage=true").status_code == 503
    salvaged = download(laptop, gm.campaign, salvage=True).content
    assert json.loads(salvaged.splitlines()[-2])["id"] == sound["id"]
    assert "replace" in expect_json(restore(laptop, file), 409)["detail"]
    [done] = restore(laptop, file, replace=True).json()["campaigns"]
    assert Path(done["saved_as"]).read_bytes() == file
    assert feed(gm)[3]["roll"]["label"] == "Porte"
    assert roll(gm)["type"] == "roll.made"


def test_other_nodes_follow(laptop, cluster_url):
    gm = laptop.create_campaign()
    with fresh_database(cluster_url) as url, Server(database=url) as a, Server(database=url) as b:
        a.start(wait=False), b.start(), a.wait_for(a.healthy, "the first node")
        outcomes(a, download(laptop, gm.campaign).content)
        there = gm.on(b)
        feed(there)
        older = download(a, gm.campaign).content
        lost = roll(gm.on(a))  # the other node, which nobody watches, has not read this
        assert outcomes(a, older, replace=True) == ["replaced"]
        assert key_of(roll(there)) != key_of(lost)

        for change in (lambda: outcomes(a, older, replace=True), lambda: erase(a, gm.campaign)):
            with Wire(there) as wire:
                wire.hello()
                change()
                assert wire.close_code() == 1012
        assert there.attempt("roll.text", text="d6").status_code == 401


def test_the_demo_is_played_once_and_keeps_its_links(start_server):
    first = start_server("--demo")
    host = {"Authorization": f"Bearer {first.host_key}"}

    def demo():
        return expect_json(first.http.post("/api/demo?reuse=true", headers=host), 201)

    before = demo()
    file = download(first, before["campaign"]).content
    first.restart()
    assert demo() == before
    assert download(first, before["campaign"]).content == file
    assert len(first.http.get("/api/campaigns", headers=host).json()["campaigns"]) == 1
    for seat in before["seats"]:
        assert seat["link"] in first.output
        bearer = {"Authorization": f"Bearer {seat['token']}"}
        assert first.http.get(
            f"/api/campaigns/{before['campaign']}/head", headers=bearer
        ).is_success
    erase(first, before["campaign"])
    assert demo()["campaign"] != before["campaign"]
