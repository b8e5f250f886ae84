import asyncio

from arkadia_server.store.opening import open_store
from arkadia_server.store.sqlite.folder import FILE
from tests.support.damage import overwrite, tamper
from tests.support.gallery import Gallery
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

    overwrite(data / FILE, b"Cendre", b"Centre")  # the campaign's name
    ran = arkadia("check", "--data", data)
    assert ran.code == 1
    assert "no sound entry" in ran.out

    overwrite(data / FILE, b"SQLite format 3", b"SQLite farmat 3")
    ran = arkadia("check", "--data", data)
    assert ran.code == 1
    assert "arkadia restore" in ran.err


def test_check_backup_and_restore_each_tell_of_a_damaged_picture(arkadia, tmp_path):
    data, whole, lacking = tmp_path / "data", tmp_path / "whole", tmp_path / "lacking"

    async def fill():
        store = await open_store(None, data)
        whole.write_bytes(await Gallery(store).show(1))
        await store.close()

    asyncio.run(fill())
    tamper(None, data, "UPDATE pictures SET content = x'00'")
    ran = arkadia("check", "--data", data)
    assert (ran.code, "pictures that are altered or missing: 1." in ran.out) == (1, True)
    ran = arkadia("backup", whole, "--data", data)
    assert (ran.code, "holds a picture" in ran.err) == (1, True)
    ran = arkadia("backup", lacking, "--data", data)
    assert (ran.code, "without its damaged pictures: 1." in ran.err) == (0, True)
    assert "has them: 1." in arkadia("restore", lacking, "--data", tmp_path / "new").out
