"""A database that is gone, silent or full makes every call fail, and only for as long as it is."""

import asyncio
import sqlite3
from contextlib import closing

import asyncpg
import pytest
from sqlalchemy import text

from arkadia_server.records import GM
from arkadia_server.store.interface import DiskFull, Join, StoreUnavailable
from arkadia_server.store.query import Query
from arkadia_server.store.sqlite.folder import FILE
from tests.support.logs import Log
from tests.support.postgres import sql
from tests.support.processes import wait_until
from tests.support.relay import Relay

CHECKPOINTER_IDLE = "SELECT FROM pg_stat_activity WHERE wait_event = 'CheckpointerMain'"


async def all_fail(store, logs):
    log = logs[0]
    calls = [
        *(each.add() for each in logs),
        *(store.head(log.id) for _ in range(20)),
        *(store.announce(log.id, ["ana"]) for _ in range(5)),
        store.ping(),
        store.entries(log.id, GM, 0, 9, 9, latest=True),
        store.add_join(log.id, Join("j", "t", "Ana", None, 9.0), 9, 0),
        store.index(log.id, GM, 1),
        Log.create(store),
    ]
    outcomes = await asyncio.gather(*calls, return_exceptions=True)
    assert {type(outcome) for outcome in outcomes} == {StoreUnavailable}


async def all_recover(logs):
    await asyncio.gather(*(log.add() for log in logs))
    assert [await log.stored() for log in logs] == [log.records for log in logs]


async def test_a_silent_database(shared_url, relay, opened):
    store = await opened(relay.link(shared_url))
    logs = await asyncio.gather(*(Log.create(store) for _ in range(8)))
    await all_recover(logs)
    relay.go_silent()
    await all_fail(store, logs)
    relay.flow()
    await all_recover(logs)


@pytest.mark.chaos
async def test_a_crashed_database(cluster, opened):
    store = await opened(cluster.url)
    logs = [await Log.create(store) for _ in range(8)]
    await all_recover(logs)
    cluster.crash()
    await all_fail(store, logs)
    cluster.start()
    await all_recover(logs)


async def test_a_database_that_refuses_connections(shared_url, opened):
    with Relay(shared_url) as relay:
        store = await opened(relay.link(shared_url))
        logs = [await Log.create(store) for _ in range(4)]
    await all_fail(store, logs)


@pytest.mark.chaos
async def test_a_commit_that_the_standby_has_not_confirmed_stays_unseen(cluster, opened):
    log = await Log.create(await opened(cluster.url))
    cluster.settings["synchronous_standby_names"] = "absent"
    cluster.restart()
    log.store = await opened(cluster.url)
    # It is the checkpointer that makes commits wait, once it has started.
    wait_until(lambda: sql(cluster.url, CHECKPOINTER_IDLE), "the checkpointer")
    with pytest.raises(StoreUnavailable):
        await log.add()
    assert await log.stored() == log.records


async def test_a_full_postgres(postgres_url, opened):
    store = await opened(postgres_url)
    logs = [await Log.create(store) for _ in range(5)]
    sql(
        postgres_url,
        "CREATE FUNCTION is_full() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN"
        " RAISE disk_full USING MESSAGE = 'No space left', DETAIL = 'a secret row'; END $$",
    )
    sql(postgres_url, "CREATE TRIGGER no_room BEFORE INSERT ON events EXECUTE FUNCTION is_full()")
    for outcome in await asyncio.gather(*(log.add() for log in logs), return_exceptions=True):
        assert (type(outcome), str(outcome)) == (DiskFull, "No space left")
    sql(postgres_url, "DROP TRIGGER no_room ON events")
    await all_recover(logs)


async def test_a_full_sqlite(opened):
    store = await opened(None)
    log = await Log.create(store)

    async def allow(pages):
        await store.database.writer.fetch(Query(text(f"PRAGMA max_page_count = {pages}")))

    await allow(1)
    with pytest.raises(StoreUnavailable, match="full"):
        await log.add(*[{}] * 200)
    await allow(10**6)
    await all_recover([log])


@pytest.mark.chaos
async def test_a_locked_sqlite(opened, tmp_path):
    log = await Log.create(await opened(None, tmp_path))
    with closing(sqlite3.connect(tmp_path / FILE)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreUnavailable, match="locked"):
            await log.add()
    await all_recover([log])


async def test_long_reads_leave_play_its_connections(shared_url, opened):
    store = await opened(shared_url)
    log = await Log.create(store)
    holder = await asyncpg.connect(shared_url)
    await holder.execute("SELECT pg_advisory_lock(7)")
    blocked = Query(text("SELECT pg_advisory_xact_lock_shared(7)"))
    reads = asyncio.gather(*(store.database.slow.fetch(blocked) for _ in range(30)))
    await all_recover([log])
    assert not reads.done()
    await holder.close()
    await reads


@pytest.mark.parametrize("lax", ["off", "local"])
async def test_a_lax_database_still_commits_synchronously(postgres_url, opened, lax):
    store = await opened(f"{postgres_url}?synchronous_commit={lax}")
    sql(postgres_url, "CREATE TABLE seen (setting text)")
    sql(
        postgres_url,
        "CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN"
        " INSERT INTO seen SELECT current_setting('synchronous_commit'); RETURN NULL; END $$",
    )
    sql(
        postgres_url,
        "CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON events INITIALLY DEFERRED"
        " FOR EACH ROW EXECUTE FUNCTION note()",
    )
    log = await Log.create(store)
    await log.add({})
    await log.add({}, {})
    assert [row[0] for row in sql(postgres_url, "TABLE seen")] == ["on"] * 4
