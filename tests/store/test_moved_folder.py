"""No confirmed append is lost when the data folder is moved, deleted or replaced."""

import shutil
import tempfile

import pytest

from arkadia_server.store.interface import DataMoved, StoreError
from arkadia_server.store.sqlite import database
from arkadia_server.store.sqlite import store as sqlite_store
from arkadia_server.store.sqlite.folder import FILE, LOCK
from tests.support.logs import Log
from tests.support.processes import eventually


def replace_folder(data, older):
    data.rename(data.with_name("away"))
    older.rename(data)


ACCIDENTS = {
    "folder deleted": lambda data, _: shutil.rmtree(data),
    "folder replaced": replace_folder,
    "file deleted": lambda data, _: (data / FILE).unlink(),
    "file replaced": lambda data, older: (older / FILE).replace(data / FILE),
    "journal deleted": lambda data, _: (data / f"{FILE}-wal").unlink(),
    "lock deleted": lambda data, _: (data / LOCK).unlink(),
}


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
async def log(opened, data):
    """With an older copy of its folder beside it."""
    first = await Log.create(await opened(None))
    await first.store.close()
    shutil.copytree(data, data.with_name("older"))
    first.store = await opened(None)
    await first.add()
    return first


async def reopened(log, opened, data):
    await log.store.close()
    log.store = await opened(None, data)
    return await log.stored()


@pytest.mark.parametrize("accident", ACCIDENTS)
async def test_play_goes_on_in_the_file_that_a_start_would_open(log, opened, data, accident):
    ACCIDENTS[accident](data, data.with_name("older"))
    await log.add()
    crashed = shutil.copytree(data, data.with_name("crashed"))
    assert await (await opened(None, crashed)).records(log.id, 0, 9) == log.records
    with pytest.raises(StoreError, match="Another Arkadia process"):
        await opened(None)
    await log.add()
    assert await log.stored() == log.records == await reopened(log, opened, data)


async def test_a_replacement_in_the_midst_of_a_commit(log, opened, data, monkeypatch):
    def racing(*given):
        monkeypatch.undo()
        replace_folder(data, data.with_name("older"))
        return sqlite_store._append_all(*given)

    monkeypatch.setattr(sqlite_store, "_append_all", racing)
    await log.add()
    [aside] = data.glob("arkadia.replaced-*")
    assert await (await opened(None, aside)).records(log.id, 0, 9) == log.records[:1]
    assert await reopened(log, opened, data) == log.records


async def test_an_older_file_copied_into_the_open_one(log, opened, data):
    await log.add(*[{}] * 200)
    await reopened(log, opened, data)  # which moves them from the journal to the file
    await log.add()
    shutil.copyfile(data.with_name("older") / FILE, data / FILE)
    later = await Log.create(log.store)
    await later.add()
    assert await reopened(later, opened, data) == later.records
    assert (await later.store.scan(later.id)).fault is None


async def test_a_deleted_folder_is_written_back_unasked(log, data, monkeypatch, opened):
    monkeypatch.setattr(database, "LOOK_SECONDS", 0.01)
    await reopened(log, opened, data)
    shutil.rmtree(data)
    await eventually((data / FILE).exists, "the file to be back")
    assert await reopened(log, opened, data) == log.records


async def test_a_stop_writes_a_deleted_folder_back(log, opened, data):
    shutil.rmtree(data)
    assert await reopened(log, opened, data) == log.records


async def test_a_moved_folder_takes_nothing_until_it_is_back(log, opened, data, caplog):
    away = data.rename(data.with_name("away"))
    for attempt in (log.add, log.store.ping):
        with pytest.raises(DataMoved):
            await attempt()
    assert caplog.text.count("Move it back") == 1
    away.rename(data)
    await log.store.ping()
    await log.add()
    assert await reopened(log, opened, data) == log.records


async def test_a_file_moved_without_its_journal_is_left_whole(log, opened, data):
    (away := data.with_name("away")).mkdir()
    (data / FILE).rename(away / FILE)
    assert await reopened(log, opened, away) == log.records


async def test_a_folder_that_another_server_took_is_left_to_it(
    log, opened, data, tmp_path, monkeypatch
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    shutil.rmtree(data)
    other = await Log.create(await opened(None))
    for attempt in (log.add, log.stored):
        with pytest.raises(DataMoved):
            await attempt()
    await log.store.close()
    [rescued] = tmp_path.glob("arkadia-rescued-*")
    assert await reopened(log, opened, rescued) == log.records
    await other.add()
    assert await reopened(other, opened, data) == other.records
