"""No confirmed append is lost when an older copy is written over the open files."""

import shutil
import stat

import pytest

from arkadia_server.store.sqlite import store as sqlite_store
from arkadia_server.store.sqlite.folder import FILE
from tests.support.logs import Log


def copy_over(source, target):
    shutil.copytree(source, target, dirs_exist_ok=True)


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def start(opened, tmp_path):
    return lambda: opened(None, state=tmp_path / "state")


@pytest.fixture
async def log(start, data, tmp_path):
    """Its folder was copied while `stopped`, and while `serving`. It has been played since."""
    first = await Log.create(await start())
    await first.store.close()
    copy_over(data, tmp_path / "stopped")
    first.store = await start()
    await first.add(*[{}] * 200)
    await first.store.close()
    first.store = await start()
    await first.add()
    copy_over(data, tmp_path / "serving")
    await first.add()
    return first


async def restarted(log, start):
    await log.store.close()
    log.store = await start()
    assert (await log.store.scan(log.id)).fault is None
    return await log.stored()


@pytest.mark.parametrize("copy", ["stopped", "serving"])
@pytest.mark.parametrize("then", ["add", "stored", None])
async def test_it_is_written_back_before_anything_else(log, start, data, tmp_path, copy, then):
    copy_over(tmp_path / copy, data)
    if then == "add":
        await log.add()
    if then:
        assert await log.stored() == log.records
    assert await restarted(log, start) == log.records


async def test_an_overwrite_in_the_midst_of_a_commit(log, start, data, tmp_path, monkeypatch):
    def racing(*given):
        monkeypatch.undo()
        appended = sqlite_store._append_all(*given)
        shutil.copyfile(tmp_path / "stopped" / FILE, data / FILE)
        return appended

    monkeypatch.setattr(sqlite_store, "_append_all", racing)
    await log.add()
    assert await restarted(log, start) == log.records


async def test_an_erased_campaign_stays_erased(log, data, tmp_path):
    await log.store.transfers.erase(log.id)
    await log.store.transfers.scrub()
    for file in (tmp_path / "state").glob("spare/*/*"):
        assert log.id.encode() not in file.read_bytes()
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
    copy_over(tmp_path / "serving", data)
    assert await log.store.campaigns() == []


async def test_after_a_stop_an_older_copy_stands(log, start, data, tmp_path):
    await log.store.close()
    assert not list((tmp_path / "state").glob("spare/*"))
    copy_over(tmp_path / "stopped", data)
    assert await restarted(log, start) == log.records[:1]


async def test_checkpoints_and_harmless_touches_set_nothing_aside(log, data):
    for _ in range(3):
        await log.add(*[{}] * 4000)
    (data / FILE).touch()
    await log.add()
    assert not list(data.glob("arkadia.replaced-*"))


def test_the_start_after_a_crash_writes_it_back(start_server, tmp_path):
    server = start_server()
    gm = server.create_campaign()
    copy_over(server.data, tmp_path / "older")
    rolled = gm.send("roll.text", text="1d20")
    server.kill()
    copy_over(tmp_path / "older", server.data)
    server.start()
    assert gm.get("feed")["entries"][-1] == rolled
    assert "was overwritten while in use" in server.output
