"""Several nodes on one PostgreSQL."""

import asyncio
import random

import asyncpg
import pytest

from arkadia_server.store.interface import Join
from arkadia_server.store.postgres import presence, signals
from tests.support.logs import Log, records_after
from tests.support.pgbouncer import PgBouncer
from tests.support.processes import eventually
from tests.support.relay import Relay


def watched(store):
    wakes = []
    store.watch(lambda *wake: wakes.append(wake))
    return wakes


async def acquainted(*stores):
    """Each node's wake-ups, from the time that all have heard of one another."""
    wakes = [watched(store) for store in stores]
    await eventually(
        lambda: all(s.signals.listening and s.signals.peers for s in stores), "the nodes to meet"
    )
    return wakes


async def test_a_write_wakes_the_other_node_only(shared_url, opened):
    one, two = await opened(shared_url), await opened(shared_url)
    own, heard = await acquainted(one, two)
    log = await Log.create(one)
    await log.add()
    await eventually(lambda: ("log", log.id) in heard, "the wake-up")
    assert await two.head(log.id) == log.head
    await one.add_join(log.id, Join("j", "t", "Ana", None, 9.0), 1, 0)
    await eventually(lambda: ("lobby", log.id) in heard, "the wake-up")
    assert all(campaign is None for _, campaign in own)


async def test_more_campaigns_than_one_payload_holds_are_all_told(shared_url, opened):
    one, two = await opened(shared_url), await opened(shared_url)
    _, heard = await acquainted(one, two)
    campaigns = [f"{number:036}" for number in range(500)]
    await asyncio.gather(*(one.announce(campaign, ["ana"]) for campaign in campaigns))
    await eventually(lambda: {campaign for _, campaign in heard} >= set(campaigns), "the wake-ups")


async def test_a_lone_node_sends_nothing_but_heartbeats(shared_url, opened):
    store, payloads = await opened(shared_url), []
    watched(store)
    await eventually(lambda: store.signals.listening, "it to listen")
    spy = await asyncpg.connect(shared_url)
    await spy.add_listener(signals.CHANNEL, lambda *notice: payloads.append(notice[-1]))
    await (await Log.create(store)).add()
    await store.close()
    await spy.execute("SELECT 1")
    await spy.close()
    assert all(payload.endswith(" beat") for payload in payloads)


async def test_racing_groups_neither_deadlock_nor_double(shared_url, opened):
    nodes = [await opened(shared_url) for _ in range(3)]
    logs = [await Log.create(nodes[0]) for _ in range(20)]
    draw = random.Random(1)
    for _ in range(8):
        tries = [(node, log, records_after(log.head, {}, {})) for log in logs for node in nodes]
        draw.shuffle(tries)
        won = await asyncio.gather(
            *(node.append(log.id, log.head, new) for node, log, new in tries)
        )
        assert won.count(True) == len(logs)
        for (_, log, new), done in zip(tries, won, strict=True):
            log.records += new * done
    assert [await log.stored() for log in logs] == [log.records for log in logs]


async def test_presence_spans_nodes_and_ends_with_them(shared_url, opened, monkeypatch):
    one, two, dead = [await opened(shared_url) for _ in range(3)]
    log = await Log.create(one)
    await one.announce(log.id, ["ana"])
    await two.announce(log.id, ["ana", "bo"])
    monkeypatch.setattr(presence, "LAPSE_SECONDS", -1.0)
    await dead.announce(log.id, ["ghost"])
    assert await one.present(log.id) == {"ana", "bo"}
    await two.close()
    assert await one.present(log.id) == {"ana"}


@pytest.mark.parametrize("fault", [Relay.cut, Relay.go_silent])
async def test_a_lost_listener_polls_then_listens_again(
    shared_url, relay, opened, monkeypatch, fault
):
    monkeypatch.setattr(signals, "HEARTBEAT_SECONDS", 0.3)
    monkeypatch.setattr(signals, "SLOW_POLL_SECONDS", 999)
    one, two = await opened(shared_url), await opened(shared_url, listen=relay.link(shared_url))
    _, heard = await acquainted(one, two)
    fault(relay)
    relay.flow()
    await eventually(lambda: not two.signals.listening, "the loss to be noticed")
    heard.clear()
    await eventually(lambda: two.signals.listening and ("log", None) in heard, "it to listen again")
    log = await Log.create(one)
    await log.add()
    await eventually(lambda: ("log", log.id) in heard, "the wake-up")


async def test_it_works_behind_pgbouncer(postgres_url, opened, monkeypatch):
    monkeypatch.delattr(asyncpg.Connection, "_introspect_types")  # it changes session settings
    with PgBouncer(postgres_url) as pooler:
        deaf = await opened(pooler.url)
        direct = await opened(pooler.url, listen=postgres_url)
        polled, heard = watched(deaf), watched(direct)
        await eventually(
            lambda: direct.signals.listening and polled.count(("log", None)) >= 2, "the polls"
        )
        assert not deaf.signals.listening

        async def play(store):
            log = await Log.create(store)
            for size in (1, 2, 1, 3):
                await log.add(*[{"subjects": ["it"]}] * size)
                assert await store.head(log.id) == log.head
            assert await store.about(log.id, "it") == log.records[1:]
            await log.add({})
            await store.announce(log.id, ["ana"])
            index = await store.index(log.id, "gm", log.head.position)
            assert await index.rolls({}, 0, 9, 9) == []
            return log

        first, *_ = await asyncio.gather(*(play(store) for store in (deaf, direct) * 4))
        await eventually(lambda: ("log", first.id) in heard, "the wake-up")


async def test_listening_to_the_wrong_database_is_noticed(
    shared_url, cluster_url, opened, monkeypatch, caplog
):
    monkeypatch.setattr(signals, "HEARTBEAT_SECONDS", 0.1)
    store = await opened(shared_url, listen=cluster_url)
    polled = watched(store)
    await eventually(lambda: "polling" in caplog.text and ("log", None) in polled, "the polls")
    assert not store.signals.listening
