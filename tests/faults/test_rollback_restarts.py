"""Rollbacks behind real servers: a kill, a snapshot of everything, and what devices claim."""

import shutil

import pytest

from arkadia_client import Table
from arkadia_client.protocol.roll_commands import RollDamage
from tests.support.rollbacks import copy_data, copy_folder, renewals, roll
from tests.support.sockets import Wire

INVENTED = {"entry": "none", "head": "0" * 64, "at": "9999"}


def test_a_mark_survives_a_kill_and_a_device_adds_no_second_renewal(start_server):
    server = start_server()
    gm = server.create_campaign()
    roll(gm)
    put_back = copy_data(server)
    lost = gm.send("roll.damage", die=20)
    server.kill()
    shutil.rmtree(server.settings["state"] / "spare")  # which would give the lost roll back
    put_back(in_place=True)
    server.start()
    assert roll(gm) != lost["roll"]["proof"]["key"]
    with Wire(gm) as wire:
        wire.hello(known=[{"entry": lost["id"], "head": lost["hash"], "at": lost["at"]}])
    assert [entry["seat"] for entry in renewals(gm)] == [None]


async def test_after_a_snapshot_of_everything_the_gms_client_is_the_witness(start_server):
    server = start_server()
    gm = server.create_campaign()
    player = gm.add_seat("Léa")
    copies = copy_data(server), copy_folder(server.settings["state"])
    async with Table(gm.link) as table:
        lost = roll(player)
        await table.send(RollDamage(die=6))
    server.kill()
    for put_back in copies:
        put_back(in_place=True)
    server.start()
    async with Table(player.link, mark=table.mark):
        assert renewals(gm) == []
    async with Table(gm.link, mark=table.mark) as table:
        assert [alarm.kind for alarm in table.alarms] == ["history"]
    assert roll(player) != lost
    assert [entry["seat"] for entry in renewals(player)] == [gm.id]


def test_only_a_gm_is_believed_in_public_and_not_twice_running(gm):
    seats = [gm.add_seat("Léa"), gm.add_seat("TV", "display")]
    held = gm.send("roll.damage", die=6)
    roll(gm)
    for seat in seats:
        with Wire(seat) as wire:
            assert wire.hello(known=[INVENTED])["type"] == "welcome"
    with Wire(gm) as wire:
        wire.hello(known=[{"entry": held["id"], "head": held["hash"]}])
    assert renewals(gm) == []

    for _ in range(3):
        with Wire(gm) as wire:
            wire.hello(known=[{"entry": held["id"], "head": "f" * 64}, INVENTED])
        roll(seats[0])
    assert [entry["seat"] for entry in renewals(seats[1])] == [gm.id]


@pytest.mark.parametrize("known", ["head", [{"entry": 1, "head": ""}], [{}], [INVENTED] * 5])
def test_misshapen_heads_are_a_bad_hello(gm, known):
    with Wire(gm) as wire:
        wire.send({"type": "hello", "token": gm.token, "known": known})
        assert wire.close_code() == 4500


@pytest.mark.chaos
def test_a_snapshot_of_postgresql_and_a_promotion(cluster, start_server):
    server = start_server("--workers", "2", database=cluster.create_database())
    gm = server.create_campaign()
    keys = [roll(gm)]
    with cluster.copy() as snapshot:
        keys.append(roll(gm))
        server.kill()
        cluster.roll_back_to(snapshot)
    server.start()
    keys.append(roll(gm))
    assert len(renewals(gm)) == 1

    with cluster.copy() as snapshot:
        keys.append(roll(gm))
        server.kill()
        (snapshot.data / "standby.signal").touch()
        cluster.roll_back_to(snapshot).run("pg_ctl", "promote", "-D", cluster.data)
    gm = gm.on(start_server(database=server.database))  # with no mark: only the timeline tells
    keys.append(roll(gm))
    assert (len(set(keys)), len(renewals(gm))) == (5, 2)
