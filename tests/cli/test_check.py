import asyncio

from arkadia_server.store.opening import open_store
from arkadia_server.store.sqlite.folder import FILE
from tests.support.damage import overwrite
from tests.support.histories import generated, stored


def test_check_passes_a_sound_store_and_fails_one_changed_letter(arkadia, tmp_path):
    table, data = generated(1, 10), tmp_path / "data"

    async def fill():
        store = await open_store(None, data)
        await stored(store, table)
        await store.close()

    asyncio.run(fill())
    ran = arkadia("check", "--data", data)
    assert ran.code == 0
    assert f"1 campaign ({table.head.position} events)" in ran.out

    overwrite(data / FILE, b'"campaign.created"', b'"campaign.creates"')
    ran = arkadia("check", "--data", data)
    assert ran.code == 1
    assert "no sound entry" in ran.out

    overwrite(data / FILE, b"SQLite format 3", b"SQLite farmat 3")
    ran = arkadia("check", "--data", data)
    assert ran.code == 1
    assert "arkadia restore" in ran.err
