"""Altered bytes are never read as sound, and a scan says how far a campaign is."""

import sqlite3
from contextlib import closing
from functools import cache, partial
from pathlib import Path

import pytest

from arkadia_server.records import GM, ROSTER, Head, Receipt
from arkadia_server.store.chains import follows
from arkadia_server.store.index.format import index_key
from arkadia_server.store.interface import CampaignDamaged
from arkadia_server.store.rows import to_row
from arkadia_server.store.sqlite.folder import FILE
from arkadia_server.store.statements import ADD_EVENT
from tests.support.backups import put, taken
from tests.support.damage import overwrite, replaced, row_of_0001, store_as_0001, tamper, wreck_page
from tests.support.histories import generated, stored
from tests.support.logs import Log, records_after
from tests.support.postgres import fresh_database, sql


@pytest.fixture(scope="module")
def shared_url(cluster_url):
    """Not the one that other modules share, since these tests leave it damaged."""
    with fresh_database(cluster_url) as url:
        yield url


@cache
def played():
    return generated(3, 40)


def with_own_entry():
    return next(r for r in played().records if r.seat_entries and r.table_entry and r.subjects)


def altered_as_0001(database):
    columns = "event", "gm_entry", "table_entry", "seat_entries"
    return [
        *(replaced(database, each, '"at":"2', '"at":"1') for each in columns),
        "table_entry = NULL",
    ]


def altered_as_now(database):
    record = with_own_entry()
    return [
        replaced(database, "event", record.id[9:17], "x" * 8),
        replaced(database, "gm_entry", record.public_head[9:17], "x" * 8),
        "gm_entry = substr(gm_entry, 1, 20)",
        "table_entry = event",
        "seat_entries = event",
    ]


def faults(altered, position):
    """Statements that each damage the row at a position, for a campaign `{id}`."""
    at = f"WHERE campaign = '{{id}}' AND position = {position}"
    changes = [
        *altered,
        *(f"{column} = 'x' || {column}" for column in ("id", "hash", "public_head")),
        "seat = 'nobody', command = 'c', digest = 'd', size = 1",
        "position = 9999",
    ]
    return [f"DELETE FROM events {at}", *(f"UPDATE events SET {each} {at}" for each in changes)]


async def replay(store, campaign):
    return [chunk async for chunk in store.events(campaign, 0, played().head.position)]


async def test_no_read_gives_an_altered_or_missing_row(store, database, tmp_path):
    record, sound = with_own_entry(), await stored(store, played())
    at = f"WHERE campaign = '{{id}}' AND position = {record.position}"
    unchained = f"UPDATE events SET subjects = '' {at}"
    for statement in (*faults(altered_as_now(database), record.position), unchained):
        id = await stored(store, played())
        tamper(database, tmp_path / "data", statement.replace("{id}", id))
        reads = [
            partial(store.records, id, 0, 999),
            partial(store.records, id, record.position - 1, 1),
            partial(store.head, id, record.position),
            partial(store.entries, id, GM, 0, played().head.position, 999, latest=True),
            partial(store.entries_at, id, "table", [record.position]),
            partial(store.about, id, record.subjects[0]),
            partial(store.index, id, GM, played().head.position),
            partial(store.append, id, played().head, records_after(played().head, {})),
        ]
        if "DELETE" in statement or "SET event " in statement:
            reads.append(partial(replay, store, id))
        for read in reads:
            with pytest.raises(CampaignDamaged):
                await read()
        scan = await store.scan(id)
        assert scan.fault, statement
        assert scan.head == played().records[record.position - 2].head
        assert scan.entry == played().records[record.position - 2].id
    assert (await store.scan(sound)).fault is None


async def test_a_scan_finds_what_lies_beside_the_log(store, database, tmp_path):
    own = "WHERE campaign = '{id}'"
    extra = "campaign, {}, 'x', hash, public_head, '', gm_entry, event, checksum"
    columns = "campaign, position, id, hash, public_head, subjects, gm_entry, event, checksum"
    for statement in (
        f"DELETE FROM subjects {own} AND position = 1",
        "INSERT INTO subjects VALUES ('{id}', 'roster', 9999)",
        f"UPDATE tokens SET seat = 'other' {own}",
        f"UPDATE tokens SET hash = 'x' || hash {own}",
        f"DELETE FROM tokens {own}",
        "UPDATE campaigns SET seed = substr(seed, 2) WHERE id = '{id}'",
        "DELETE FROM campaigns WHERE id = '{id}'",
        *(
            f"INSERT INTO events ({columns}) SELECT {extra.format(at)} FROM events {own} LIMIT 1"
            for at in (0, played().head.position + 1, 9999)
        ),
    ):
        id = await stored(store, played())
        tamper(database, tmp_path / "data", statement.replace("{id}", id))
        scan = await store.scan(id)
        assert (scan.head, bool(scan.fault)) == (played().head, True), statement
        assert id in await store.campaigns()


async def test_an_altered_token_or_seed_is_not_taken_for_another(store, database, tmp_path):
    id, token = await stored(store, played()), played().tokens[0]
    tamper(
        database, tmp_path / "data", f"UPDATE tokens SET hash = 'x' || hash WHERE campaign = '{id}'"
    )
    tamper(database, tmp_path / "data", f"DELETE FROM campaigns WHERE id = '{id}'")
    for read in (partial(store.token, id, token.hash), partial(store.seed, id)):
        with pytest.raises(CampaignDamaged):
            await read()


async def test_a_lost_subject_row_hides_no_event(store, database, tmp_path):
    id = await stored(store, played())
    roster = await store.about(id, ROSTER)
    tamper(database, tmp_path / "data", f"DELETE FROM subjects WHERE campaign = '{id}'")
    assert await store.about(id, ROSTER) == roster


async def test_a_repeat_whose_receipt_was_altered_does_not_count_twice(log, database, tmp_path):
    command = {"receipt": Receipt("ana", "go", "digest", 1)}
    await log.add(command)
    altering = f"UPDATE events SET command = 'gp' WHERE campaign = '{log.id}' AND position = 2"
    tamper(database, tmp_path / "data", altering)
    with pytest.raises(CampaignDamaged):
        await log.add(command)


async def test_the_last_sound_entry_ends_a_command(store, log, database, tmp_path):
    await log.add({"receipt": Receipt("ana", "go", "digest", 3)}, {}, {})
    tamper(database, tmp_path / "data", f"DELETE FROM events WHERE id = '{log.records[-1].id}'")
    scan = await store.scan(log.id)
    assert (scan.head, bool(scan.fault)) == (log.records[0].head, True)
    with pytest.raises(CampaignDamaged):
        await store.answer(log.id, "ana", "go")


async def test_a_migration_neither_blesses_damage_nor_stops_at_it(own_database, opened, tmp_path):
    database = own_database
    record, data = with_own_entry(), tmp_path / "data"
    seat = next(iter(record.seat_entries))
    renaming = replaced(database, "seat_entries", seat, seat[::-1])
    statements = [
        *faults(altered_as_0001(database), record.position),
        f"UPDATE events SET {renaming} WHERE campaign = '{{id}}' AND position = {record.position}",
    ]
    tokens = [token._replace(hash=f"{n:064}") for n, token in enumerate(played().tokens)]
    ids = ["sound", "token", *map(str, range(len(statements)))]
    await store_as_0001(database, data, dict.fromkeys(ids, (played().records, tokens)))
    for id, statement in enumerate(statements):
        tamper(database, data, statement.replace("{id}", str(id)))
    tamper(database, data, f"UPDATE tokens SET seat = '{seat}' WHERE campaign = 'token'")

    store = await opened(database)
    assert await store.records("sound", 0, 999) == played().records
    assert (await store.scan("sound")).fault is None
    assert (await store.scan("token")).fault
    for id, statement in enumerate(statements):
        scan = await store.scan(str(id))
        assert (scan.head.position, bool(scan.fault)) == (record.position - 1, True), statement

    # No chain holds a receipt's command: from now on its checksum does.
    tamper(database, data, "UPDATE events SET command = id WHERE campaign = 'sound'")
    assert (await store.scan("sound")).fault


async def test_rows_that_an_older_node_still_writes_are_checked(store, database, tmp_path):
    id, data, record = await stored(store, played()), tmp_path / "data", with_own_entry()
    own = f"WHERE campaign = '{id}' AND position"
    tamper(database, data, f"DELETE FROM events {own} <= {record.position}")
    async with store.database.transaction() as transaction:
        older = played().records[: record.position]
        await transaction.insert(ADD_EVENT, [(*row_of_0001(id, each), None) for each in older])
    assert await store.records(id, 3, 999) == played().records[3:]
    tamper(database, data, f"UPDATE events SET table_entry = NULL {own} = {record.position}")
    with pytest.raises(CampaignDamaged):
        await store.records(id, 3, 999)


async def test_a_compressed_row_that_lost_its_checksum_is_checked(store, database, tmp_path):
    id, data = await stored(store, played()), tmp_path / "data"
    own = f"WHERE campaign = '{id}' AND position = 5"
    tamper(database, data, f"UPDATE events SET checksum = NULL {own}")
    assert await store.records(id, 3, 999) == played().records[3:]
    tamper(database, data, f"UPDATE events SET gm_entry = substr(gm_entry, 2) {own}")
    with pytest.raises(CampaignDamaged):
        await store.records(id, 3, 999)


@pytest.mark.chaos
@pytest.mark.parametrize("seed", range(10))
def test_no_honest_record_fails_the_check_by_chains(seed):
    head = Head()
    for record in generated(seed, 300).records:
        assert follows(record, head), record
        head = record.head


async def test_text_that_is_not_utf8_damages_one_campaign(opened, tmp_path):
    store = await opened(None)
    log, other = await Log.create(store), await Log.create(store)
    await log.add({"receipt": Receipt("ana", "go", "a digest", 1)})
    await store.close()
    overwrite(tmp_path / "data" / FILE, b"a digest", b"a d\xffgest")
    log.store = other.store = await opened(None)
    with pytest.raises(CampaignDamaged):
        await log.stored()
    await other.add()


@pytest.mark.parametrize("back", [1, 30], ids=["the last page", "an earlier page"])
async def test_a_corrupt_page_stops_neither_the_others_nor_the_restore(opened, tmp_path, back):
    store, file = await opened(None), tmp_path / "data" / FILE
    other = await Log.create(store)
    id = await stored(store, played(), played().state.campaign.id)
    backup = await taken(store, id)
    await store.close()
    wreck_page(file, to_row(id, played().records[-back])[-2][-200:])

    other.store = store = await opened(None)
    await other.add()
    assert (await store.scan(id)).fault
    await other.add()
    scan = await store.scan(id)
    assert scan.fault
    assert 0 < scan.head.position <= played().head.position - back
    assert await other.stored() == other.records
    assert await put(store, backup, replace=True) == ["replaced"]
    assert (await store.scan(id)).fault is None
    await store.close()
    with closing(sqlite3.connect(file)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            connection.execute("DELETE FROM events")


@pytest.mark.chaos
@pytest.mark.parametrize("fault", ["not UTF-8", "a wrecked page"])
async def test_damage_in_postgresql_s_own_files(cluster, opened, fault):
    store = await opened(cluster.url)
    log = await Log.create(store)
    await log.add(*[{}] * 60, {"receipt": Receipt("ana", "go", "a digest", 1)}, *[{}] * 60)
    other = await Log.create(store)
    [(file,)] = sql(
        cluster.url,
        "SELECT current_setting('data_directory') || '/' || pg_relation_filepath('events')",
    )
    await store.close()
    cluster.stop()
    if fault == "not UTF-8":
        overwrite(Path(file), b"a digest", b"a d\xffgest")
    else:
        wreck_page(Path(file), b"a digest", size=8192)
    cluster.start()
    log.store = other.store = await opened(cluster.url)
    with pytest.raises(CampaignDamaged):
        await log.stored()
    assert 1 < (await log.store.scan(log.id)).head.position < 62
    await other.add()
    assert (await log.store.scan(other.id)).fault is None


async def test_a_corrupt_page_of_the_index_is_no_error(opened, tmp_path):
    store, until = await opened(None), played().head.position
    id = await stored(store, played())
    await store.indexer.reach(id, until)
    right = await (await store.index(id, GM, until)).rolls({}, 0, until, until)
    await store.close()
    wreck_page(tmp_path / "data" / FILE, index_key(id).encode())
    store = await opened(None)
    assert await (await store.index(id, GM, until)).rolls({}, 0, until, until) == right
    assert (await store.scan(id)).fault is None
