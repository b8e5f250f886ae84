"""Nodes and their database fail while a party plays. `checked()` ends with the checker."""

import asyncio
import random
import secrets
from asyncio import to_thread

import pytest

from arkadia_client import Table
from arkadia_client.protocol.roll_commands import RollDamage
from arkadia_server.cli.listening import allow_open_files
from arkadia_server.store.postgres.signals import CHANNEL
from tests.support.checker import feed_of, viewpoint_of
from tests.support.club import door
from tests.support.postgres import sql, with_database
from tests.support.processes import PATIENCE, eventually, wait_until
from tests.support.sockets import Wire


async def refused_for_now(evening):
    """Wait until every sender has been told that the database is away."""
    senders = [(h, len(h.problems)) for h in evening.histories if h.role != "display"]
    await eventually(lambda: all(len(h.problems) > n for h, n in senders), "`unavailable`")


async def test_a_node_killed_between_the_commit_and_the_reply(club):
    async with club.evening().checked() as evening, club.evening().connected() as quiet:
        id = f"command-{secrets.token_hex(8)}"
        club.relay.withhold_answer_to(id.encode())
        gm = quiet.players[0]
        sending = asyncio.create_task(
            gm.send({"id": id, "type": "roll.damage", "die": 20, "label": id})
        )
        assert await to_thread(club.relay.withheld.wait, PATIENCE)
        club.nodes[0].kill()
        committed = (await quiet.records())[-1]
        assert committed.receipt.command == id

        assert (await sending)["id"] == committed.id
        assert gm.history.closes == [None]
        await evening.play_on()
        await to_thread(club.nodes[0].start)
        assert await quiet.breaches() == set()


async def test_postgresql_crashes_and_restarts(club):
    async with club.evening().checked() as evening:
        await to_thread(club.cluster.crash)
        await refused_for_now(evening)
        assert evening.gm.attempt("roll.damage", die=6).json()["code"] == "unavailable"
        assert evening.gm.request("GET", "state").status_code == 503
        assert not club.nodes[0].healthy()
        await to_thread(club.cluster.start)
    assert not any(history.closes for history in evening.histories)


async def test_connections_are_cut(club):
    async with club.evening().checked(pause=0.01) as evening:
        for _ in range(3):
            club.relay.cut()
            await evening.play_on(2)


async def test_connections_stall_and_then_deliver_late(club):
    def queue_of_commands(wire):
        for _ in range(100):
            command = {"id": secrets.token_hex(8), "type": "roll.damage", "die": 6}
            wire.send({"type": "command", "command": command})
        return {wire.until("reply")[-1]["error"]["code"] for _ in range(100)}

    async with club.evening().checked() as evening, asyncio.timeout(PATIENCE):
        with Wire(club.nodes[0].create_campaign()) as wire:
            wire.hello()
            club.relay.stall()
            # Waiting in turn for the database, these would take six minutes.
            assert await to_thread(queue_of_commands, wire) == {"unavailable"}
        await refused_for_now(evening)
        club.relay.flow()


async def test_notifications_are_lost(club):
    lost = []

    def garble(chunk):
        """Heartbeats still arrive, so no node has a reason to doubt its connection."""
        if f"{CHANNEL}\0".encode() not in chunk or b" log " not in chunk:
            return chunk
        lost.append(chunk)
        return chunk.replace(b" log ", b" --- ")

    async with club.evening().connected() as evening:
        club.relay.rewrite = garble
        # A node notifies nobody until it has heard of the other.
        await eventually(lambda: evening.gm.send("roll.damage", die=6) and lost, "a notification")
        assert await evening.breaches() == set()


async def test_a_rollback_is_noticed_and_told(club):
    evening = club.evening()
    async with evening.connected(), Table(evening.gm.add_seat("Phone").link) as phone:
        await evening.play(3)
        with await to_thread(club.cluster.copy) as earlier:
            await evening.play(3)
            disclosed = (await phone.send(RollDamage(die=20))).roll["proof"]["commitment"]
            assert await evening.breaches() == set()
            await to_thread(club.cluster.roll_back_to, earlier)

        await eventually(lambda: all(1012 in h.closes for h in evening.histories), "the 1012s")
        await eventually(lambda: phone.alarms and phone.online, "the phone's warning")
        assert {alarm.kind for alarm in phone.alarms} == {"history"}
        assert phone.seat["commitment"] != disclosed
        assert {"lost write", "shown but not stored"} <= await evening.breaches()
        assert all("was rolled back" in node.output for node in club.nodes)

        # Once they forget what was lost, as a device does after its warning, everything holds.
        records = await evening.records()
        assert "keys.renewed" in {entry["type"] for entry in feed_of(records, "gm")}
        for history in evening.histories:
            history.shown = feed_of(records, viewpoint_of(history))
            history.acknowledged.clear()
        await evening.play(3)
        assert (await phone.send(RollDamage(die=20))).verified
        assert await evening.breaches() == set()


async def test_a_failover_to_a_synchronous_standby(club):
    primary = club.cluster

    def require_standbys(names):
        sql(primary.url, f"ALTER SYSTEM SET synchronous_standby_names = '{names}'")
        sql(primary.url, "SELECT pg_reload_conf()")

    with primary.copy(standby=True) as standby:
        standby.start()
        require_standbys("*")
        try:
            synchronous = "SELECT FROM pg_stat_replication WHERE sync_state = 'sync'"
            wait_until(lambda: sql(primary.url, synchronous), "the standby")
            async with club.evening().checked(pause=0.01) as evening:
                await to_thread(primary.crash)
                club.relay.target = standby.url
                await refused_for_now(evening)  # it answers, but takes no write yet
                await to_thread(sql, standby.url, "SELECT pg_promote()")
                evening.database = with_database(standby.url, club.database.rpartition("/")[2])
        finally:
            club.relay.target = primary.url
            primary.restart()
            require_standbys("")
    assert not any(history.closes for history in evening.histories)


@pytest.mark.parametrize("size", [150, pytest.param(1000, marks=pytest.mark.chaos)])
async def test_a_crowd_reconnects_at_once(club, size):
    allow_open_files(2000)
    evening = club.evening(roles=["display"])
    display, doors = evening.seats[1], [door(evening.gm.on(node)) for node in club.nodes]
    crowd = [evening.watch(display, doors) for _ in range(size - 1)]
    async with evening.connected():
        await evening.play(2)
        club.nodes[0].kill()
        evening.nodes = club.nodes[1:]
        await evening.play(5, pause=0.2)
        await eventually(lambda: all(p.history.closes and p.online for p in crowd), "the crowd")
        assert await evening.breaches() == set()


@pytest.mark.chaos
@pytest.mark.parametrize("seed", range(4))
async def test_an_evening_of_faults(club, seed):
    chance = random.Random(seed)

    async def kill_a_node():
        node = chance.choice(club.nodes)
        node.kill()
        await to_thread(node.start, wait=False)

    async def kill_both_nodes():
        for node in club.nodes:
            node.kill()
            node.start(wait=False)

    async def restart_a_node():
        await to_thread(chance.choice(club.nodes).restart)

    async def crash_postgresql():
        await to_thread(club.cluster.crash)
        await asyncio.sleep(chance.random())
        await to_thread(club.cluster.start)

    async def cut():
        club.relay.cut()

    async def stall():
        club.relay.stall()
        await asyncio.sleep(chance.uniform(0.5, 5))
        if chance.random() < 0.5:
            club.relay.cut()
        club.relay.flow()

    async def lose_an_answer():
        club.relay.withhold_answer_to(b"command-")

    faults = kill_a_node, kill_both_nodes, restart_a_node, crash_postgresql, cut, stall
    async with club.evening(seed=seed).checked(pause=0.1) as evening:
        for _ in range(20):
            fault = chance.choice([*faults, lose_an_answer])
            print(fault.__name__)
            await asyncio.sleep(chance.random() / 2)
            await fault()
            for node in club.nodes:
                await to_thread(node.wait_for, node.healthy, "the node to be back")
            if chance.random() < 0.5:
                await evening.play_on()
