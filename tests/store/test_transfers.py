"""Restores of several batches, interrupted or forged ones, and what each role may do."""

import hashlib
import json
import secrets
import sqlite3
from contextlib import closing

import asyncpg
import msgspec
import pytest
from msgspec.structs import replace

from arkadia_client.protocol.proof import canonical, event_hash
from arkadia_server.config import Config
from arkadia_server.live.campaign_registry import CampaignRegistry
from arkadia_server.live.erasing import erase_campaign
from arkadia_server.refusals import Refusal
from arkadia_server.store import transfers
from arkadia_server.store.backups import checking, comparing, lines
from arkadia_server.store.database import Duplicate
from arkadia_server.store.guard import raw
from arkadia_server.store.interface import StoreUnavailable
from arkadia_server.store.schema import metadata
from tests.store.test_opening import CHANGES, as_role
from tests.support.backups import put, taken
from tests.support.histories import generated
from tests.support.logs import Log, records_after
from tests.support.postgres import sql
from tests.support.tabletop import SEED


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(checking, "BATCH_EVENTS", 4)
    monkeypatch.setattr(comparing, "CLEARANCE", 4)


@pytest.fixture
def table(request):
    """With an id of its own, since tests share a database."""
    return generated(request.node.name, 25)


def file_of(table, size=None, records=None, campaign=None):
    records, campaign = (records or table.records)[:size], campaign or table.records[0].id
    body = [
        lines.Header(1, {campaign: len(records)}),
        lines.Campaign(campaign, table.tokens),
        *map(lines.Event.of, records),
    ]
    encoded = [msgspec.json.encode(line) for line in body]
    end = {"line": "end", "sha256": hashlib.sha256(b"".join(encoded)).hexdigest()}
    return b"\n".join([*encoded, json.dumps(end).encode()])


async def stored_log(store, table):
    campaign = table.records[0].id
    assert (await store.scan(campaign)).fault is None
    return await store.records(campaign, 0, 10**6)


def run_sql(database, tmp_path, *statements):
    if database:
        return [sql(database, statement) for statement in statements][-1]
    with closing(sqlite3.connect(tmp_path / "data/arkadia.sqlite3")) as file, file:
        return [file.execute(statement).fetchall() for statement in statements][-1]


async def test_a_long_log_is_added_continued_and_cut_back(store, table):
    assert await put(store, file_of(table, 30)) == ["added"]
    early = await stored_log(store, table)
    assert await put(store, file_of(table)) == ["updated"]
    assert await stored_log(store, table) == table.records
    assert await put(store, file_of(table, 30), replace=True) == ["replaced"]
    assert (await stored_log(store, table))[:-1] == early
    assert await put(store, file_of(table)) == ["updated"]
    assert (await stored_log(store, table))[:-1] == table.records


async def test_a_store_brought_up_to_its_own_later_state_renews_its_keys(store, table):
    await store.create(table.records[0].id, SEED, table.records[:2], table.tokens[:1])
    assert await put(store, file_of(table)) == ["updated"]
    *restored, last = await stored_log(store, table)
    assert (restored, json.loads(last.gm_entry)["type"]) == (table.records, "keys.renewed")


async def test_one_refused_campaign_keeps_the_others_out(opened, tmp_path, table):
    here, there = await opened(None), await opened(None, tmp_path / "there")
    await put(there, file_of(generated(1, 1)))
    await put(there, file_of(table))
    await here.create(table.records[0].id, SEED, Log(here).records, [])
    with pytest.raises(Refusal, match="replace"):
        await put(here, await taken(there))
    assert await here.campaigns() == [table.records[0].id]
    assert await put(here, await taken(there), replace=True) == ["added", "replaced"]


@pytest.mark.parametrize("dies", [StoreUnavailable, BaseException], ids=["fails", "dies"])
async def test_an_interrupted_add_shows_nothing_and_can_be_done_again(
    store, table, monkeypatch, dies
):
    class Stop(dies):
        pass

    async def stop(*_):
        raise Stop

    with monkeypatch.context() as patch:
        patch.setattr(transfers, "_list", stop)
        with pytest.raises(Stop):
            await put(store, file_of(table))
    assert table.records[0].id not in await store.campaigns()
    assert await put(store, file_of(table)) == ["added"]
    assert await stored_log(store, table) == table.records


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE events SET gm_entry = event WHERE position = 6 AND campaign = '{}'",
        "UPDATE events SET position = -7 WHERE position = 7 AND campaign = '{}'",
        "UPDATE events SET position = 7000000000 WHERE position = 7 AND campaign = '{}'",
        "DELETE FROM subjects WHERE position = 2 AND campaign = '{}'",
        "DELETE FROM tokens WHERE campaign = '{}'",
        "DELETE FROM campaigns WHERE id = '{}'",
    ],
)
async def test_a_replace_mends_any_damage(store, database, table, damage):
    await put(store, file_of(table))
    async with store.database.transaction() as change, store.transfers._guard.lifted(change):
        if not database:
            await change.fetch(raw("DROP TRIGGER events_no_update"))
        await change.fetch(raw(damage.format(table.records[0].id)))
    with pytest.raises(Refusal, match="is damaged here"):
        await put(store, file_of(table))
    assert await put(store, file_of(table), replace=True) == ["replaced"]
    assert (await stored_log(store, table))[:-1] == table.records
    assert await store.tokens(table.records[0].id) == sorted(table.tokens)


async def test_a_replace_that_starts_over_drops_no_roll_of_another_node(
    postgres_url, opened, table
):
    store, other = await opened(postgres_url), await opened(postgres_url)
    campaign, roll = table.records[0].id, records_after(table.head, {})
    await put(store, file_of(table))
    sql(postgres_url, "UPDATE tokens SET seat = 'altered'")

    async def beaten_by_a_roll(*_):
        del store.transfers.rewrite
        assert await other.append(campaign, table.head, roll)
        raise Duplicate

    store.transfers.rewrite = beaten_by_a_roll
    with pytest.raises(Refusal, match="changed here"):
        await put(store, file_of(table), replace=True)
    assert await other.head(campaign) == roll[0].head


async def test_a_forged_file_with_a_right_checksum_is_refused(opened, table):
    store, (*earlier, last) = await opened(None), table.records[:2]

    def forged(**changes):
        record = replace(last, **changes)
        hashed = event_hash(earlier[-1].hash, record.event, record.gm_entry)
        return file_of(table, records=[*earlier, replace(record, hash=hashed)])

    renamed = canonical(json.loads(last.table_entry) | {"name": "Eve"})
    for content in (
        forged(table_entry=renamed),
        forged(public_head=earlier[-1].public_head),
        forged(gm_entry=b"[]"),
        forged(seat_entries={"a": b'{"type":"roll.made"}'}),
        forged(event=last.event.replace(b"seat.added", b"seat.eaten")),
        forged(id="another"),
        forged(subjects=()),
        file_of(table, campaign="../../elsewhere"),
        file_of(table, campaign=last.id),
    ):
        with pytest.raises(Refusal, match="damaged at line"):
            await put(store, content)
    assert await store.campaigns() == []
    assert await put(store, forged()) == ["added"]


async def test_erasing_leaves_no_row_and_the_guard_in_place(store, database, table, tmp_path):
    campaign, other = table.records[0].id, await Log.create(store)
    await other.add({"subjects": ["it"]})
    await put(store, file_of(table))
    await store.indexer.reach(campaign, len(table.records))
    await store.announce(campaign, ["gm"])
    older_key = f"INSERT INTO indexed VALUES ('{campaign} older', 1, '', '', 0)"
    run_sql(database, tmp_path, older_key)
    await erase_campaign(CampaignRegistry(store), Config(), campaign)
    for name, kept in metadata.tables.items():
        query = f"SELECT 1 FROM {name} WHERE {kept.columns.keys()[0]} LIKE '%{campaign}%'"
        assert not run_sql(database, tmp_path, query), name
    assert await other.stored() == other.records
    replica = database and f"{database}?session_replication_role=replica"
    for statement in CHANGES:
        with pytest.raises((asyncpg.RaiseError, sqlite3.IntegrityError), match="append-only"):
            run_sql(replica, tmp_path, statement)


async def test_the_restricted_role_adds_and_updates_and_no_more(postgres_url, opened, table):
    role, campaign = f"node_{secrets.token_hex(4)}", table.records[0].id
    await opened(postgres_url)
    sql(postgres_url, f"CREATE ROLE {role} LOGIN PASSWORD 'pw'")
    sql(postgres_url, f"GRANT SELECT, INSERT ON ALL TABLES IN SCHEMA public TO {role}")
    sql(postgres_url, f"GRANT UPDATE, DELETE ON joins, presence, indexed TO {role}")
    try:
        store = await opened(as_role(postgres_url, f"{role}:pw"))
        assert await put(store, file_of(table, 30)) == ["added"]
        assert await put(store, file_of(table), replace=True) == ["updated"]
        with pytest.raises(Refusal, match="arkadia restore FILE --replace"):
            await put(store, file_of(table, 30), replace=True)
        with pytest.raises(Refusal, match=f"arkadia erase {campaign}"):
            await erase_campaign(CampaignRegistry(store), Config(), campaign)
        config, command = Config(backups="/srv/our saves"), f"arkadia erase {campaign} --backups"
        with pytest.raises(Refusal, match=f"ARKADIA_BACKUPS='/srv/our saves' {command}"):
            await erase_campaign(CampaignRegistry(store), config, campaign, backups=True)
        assert await stored_log(store, table) == table.records
    finally:
        sql(postgres_url, f"DROP OWNED BY {role}")
        sql(postgres_url, f"DROP ROLE {role}")
