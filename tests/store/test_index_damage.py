"""No change to the stored index changes an answer, whenever it is made."""

from functools import cache

import pytest

from arkadia_server.records import GM, TABLE
from arkadia_server.store.database import Corrupt
from arkadia_server.store.index import building, loading
from arkadia_server.store.index.format import index_key
from arkadia_server.store.index.reading import Term
from arkadia_server.store.index.topics import SESSIONS, Name
from arkadia_server.store.interface import DiskFull
from tests.support.damage import tamper
from tests.support.histories import generated, stored
from tests.support.logs import Log


@cache
def played():
    return generated(3, 40)


async def answers(index):
    until = played().head.position
    return (
        await index.rolls({}, 0, until, until),
        await index.rolls({}, 0, until, until, [Term(["e"], [])]),
        sorted(map(str, await index.tally(("session", "dice"), {}, 0, until))),
        await index.marks("seats", 0, until),
        await index.values(Name, until),
    )


async def test_an_altered_index_changes_no_answer(store, database, tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(building, "BACKLOG", 20)
    monkeypatch.setattr(building, "BATCH", 20)
    id, until = await stored(store, played()), played().head.position

    async def asked():
        return [await answers(await store.index(id, who, until)) for who in (GM, TABLE)]

    right = await asked()
    assert all(right[0])
    assert not caplog.records
    own = f"WHERE campaign = '{index_key(id)}'"
    one, last = f"{own} AND position = 40", f"{own} AND position = {until}"
    of_another = await stored(store, generated(4, 10))
    await store.indexer.reach(of_another, 20)
    statements = (
        f"UPDATE indexed SET content = substr(content, 2) {one}",
        f"UPDATE indexed SET ids = '' {one}",
        f"UPDATE indexed SET checksum = NULL {last}",
        f"UPDATE indexed SET position = -5 {one}",
        f"UPDATE indexed SET position = 9999 {last}",
        f"UPDATE indexed SET position = 5 {last}",
        f"DELETE FROM indexed {one}",
        f"DELETE FROM indexed {own} AND position = 20",
        f"INSERT INTO indexed (campaign, position, ids, content, checksum)"
        f" SELECT '{index_key(id)}', 1, ids, content, checksum FROM indexed"
        f" WHERE campaign = '{index_key(of_another)}' AND position = 20",
    )
    for statement in statements:
        under_way = await store.index(id, GM, until)
        tamper(database, tmp_path / "data", statement)
        assert await asked() == right, statement
        store.indexes.close()  # as after a restart
        assert await asked() == right, statement
        assert await answers(under_way) == right[0], statement
    assert len(caplog.records) == len(statements)

    tamper(database, tmp_path / "data", f"DELETE FROM indexed {own} AND position > 20")
    store.indexes.close()
    assert await asked() == right


async def test_an_index_whose_log_went_another_way_is_rebuilt(store, database, tmp_path):
    log = await Log.create(store)
    await log.add({}, {})
    await store.indexer.reach(log.id, 3)
    tamper(database, tmp_path / "data", f"DELETE FROM events WHERE id = '{log.records.pop().id}'")
    await log.add({"gm": b'{"id":"last","type":"session.ended"}'}, {})
    with pytest.raises(Corrupt):
        await store.indexer.reach(log.id, 4)
    assert await (await store.index(log.id, TABLE, 4)).marks(SESSIONS, 0, 4) == [3]


async def test_a_store_that_takes_no_write_still_answers(store, database, tmp_path, monkeypatch):
    id, until = await stored(store, played()), played().head.position
    right = await answers(await store.index(id, GM, until))
    await store.indexer.reach(id, until)
    tamper(
        database,
        tmp_path / "data",
        f"UPDATE indexed SET ids = '' WHERE campaign = '{index_key(id)}'",
    )
    store.indexes.close()

    def refuse(**_):
        raise DiskFull("no space left")

    monkeypatch.setattr(building, "BACKLOG", 20)
    monkeypatch.setattr(store.database, "transaction", refuse)
    assert await answers(await store.index(id, GM, until)) == right


async def test_the_least_used_indexes_leave_memory(store, monkeypatch):
    monkeypatch.setattr(loading, "MOST_EVENTS", loading.LEAST_WEIGHT)
    first, second, third = [await stored(store, played()) for _ in range(3)]
    kept = {id: await store.indexes.up_to(id, 5) for id in (first, second, third)}
    assert await store.indexes.up_to(second, 5) is kept[second]
    assert await store.indexes.up_to(first, 5) is not kept[first]
