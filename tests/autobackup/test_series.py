"""When a backup is due, and which files a campaign's series keeps."""

import asyncio
import logging
import os
import shutil
import stat
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from arkadia_server.autobackup import saving, scheduler, thinning
from arkadia_server.autobackup.files import SavedFile, saved_files
from arkadia_server.autobackup.scheduler import BackupScheduler
from arkadia_server.config import Config
from arkadia_server.store.backups.reading import read_heads
from arkadia_server.store.opening import open_store
from tests.support.damage import overwrite
from tests.support.logs import Log
from tests.support.processes import eventually


class Node:
    """A store with one campaign, and its scheduler, whose turns the test takes itself."""

    def __init__(self, log, root):
        self.log = log
        self.config = Config(data=root / "data", backups=root / "backups")
        self.scheduler = BackupScheduler(log.store, self.config)
        self.folder = root / "backups" / log.id

    async def play_and_save(self, times=1):
        for _ in range(times):
            await self.log.add()
            await self.scheduler.back_up(self.log.id, eager=True)
            assert not self.scheduler.failures

    async def check(self):
        await self.scheduler.back_up(self.log.id)

    @property
    def files(self):
        return saved_files(self.folder)

    async def heads(self):
        return [(await read_heads(file.path))[self.log.id] for file in self.files]

    def redate_last(self, by):
        last = self.files[-1]
        old, new = (f"{at:%Y%m%dT%H%M%S}" for at in (last.at, last.at + by))
        last.path.rename(last.path.with_name(last.path.name.replace(old, new)))


@pytest.fixture
async def node(tmp_path):
    store = await open_store(None, tmp_path / "data")
    yield Node(await Log.create(store), tmp_path)
    await store.close()


def series_after(count, size):
    series = []
    for number in range(1, count + 1):
        file = SavedFile(Path(str(number)), datetime.now(UTC), size, 0, number, number, str(number))
        series = thinning.wanted([*series, file])[::-1]
    return [file.number for file in series]


def test_the_series_thins_with_age_and_is_bounded():
    assert series_after(100, 1) == [64, 80, 88, 96, 97, 98, 99, 100]
    assert len(series_after(4095, 1)) == thinning.MOST_FILES
    assert series_after(100, thinning.MOST_BYTES // 3) == [98, 99, 100]
    assert series_after(100, thinning.MOST_BYTES * 2) == [99, 100]


async def test_files_are_private_and_others_in_the_folder_are_left_alone(node):
    await node.play_and_save()
    first = node.files[0].path
    others = {"replaced-20200101T000000Z-0123abcd.backup", "mine.backup", "new.backup.x.partial"}
    for name in [*others, "old.backup.x.partial"]:
        shutil.copy(first, node.folder / name)
    os.utime(node.folder / "old.backup.x.partial", (0, 0))
    await node.play_and_save(19)
    series = [file for file in node.files if file.is_automatic]
    assert [file.number for file in series] == [8, 16, 17, 18, 19, 20]
    assert set(os.listdir(node.folder)) == others | {file.path.name for file in series}
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (node.folder, series[-1].path)]
    assert modes == [0o700, 0o600]


@pytest.mark.parametrize(
    ("hours", "is_due"), [(-1, False), (-25, True), (-24 * 365 * 40, True), (24 * 365, True)]
)
async def test_a_change_is_saved_after_a_day_or_if_the_clock_was_wrong(node, hours, is_due):
    await node.play_and_save()
    node.redate_last(timedelta(hours=hours))
    await node.check()
    assert len(node.files) == 1  # nothing changed
    await node.log.add()
    await node.check()
    assert ((await node.heads())[-1] == node.log.head) == is_due


async def test_a_running_server_sweeps_again_and_again(node, monkeypatch):
    monkeypatch.setattr(scheduler, "TICK_SECONDS", 0.01)
    monkeypatch.setattr(scheduler, "SWEEP_SECONDS", 0.02)
    monkeypatch.setattr(scheduler, "DAY", timedelta())
    node.scheduler.start()
    for count in 1, 2, 3:
        await eventually(lambda count=count: len(node.files) == count, "a backup")
        await node.log.add()
    await node.scheduler.stop()
    assert (await node.heads())[-1] == node.log.head


@pytest.mark.parametrize("harm", ["cut", "altered"])
async def test_a_damaged_last_file_is_made_again(node, harm):
    await node.play_and_save(2)
    last = node.files[-1].path
    if harm == "cut":
        last.write_bytes(last.read_bytes()[:-90])
    else:
        overwrite(last, b"fight.ended", b"fight.endef")
    await node.check()
    assert await node.heads() == [record.head for record in node.log.records[1:]]


async def test_only_a_sound_file_displaces_another(node, monkeypatch):
    await node.play_and_save(5)
    for file in node.files[2:]:
        overwrite(file.path, b"fight.ended", b"fight.endef")
    monkeypatch.setattr(thinning, "MOST_FILES", 2)
    await thinning.thin(node.folder)
    assert [file.number for file in node.files] == [2, 3, 4, 5]


@pytest.mark.parametrize("lost", [2, 30])
async def test_a_history_that_the_store_lost_keeps_its_last_file(node, tmp_path, lost):
    """Two stores share the start of a campaign, as after a rollback."""
    store = await open_store(None, tmp_path / "other")
    twin = Log(store)
    twin.id, twin.records = node.log.id, list(node.log.records)
    await store.create(twin.id, b"seed", twin.records, [])
    await node.log.add(*[{}] * lost)
    await node.play_and_save(3)
    other = Node(twin, tmp_path)
    await other.play_and_save(17)
    await store.close()
    assert [file.number for file in node.files] == [3, 8, 16, 17, 18, 19, 20]
    assert (await node.heads())[0] == node.log.head


async def test_processes_that_share_the_folder_keep_one_file_of_each_head(node):
    rivals = [BackupScheduler(node.log.store, node.config) for _ in range(4)]
    for _ in range(8):
        await node.log.add()
        await asyncio.gather(*(each.back_up(node.log.id, eager=True) for each in rivals))
        heads = await node.heads()
        assert heads[-1] == node.log.head
        assert len(heads) == len(set(heads))
    assert not any(each.failures for each in rivals)


async def test_a_backup_leaves_room_for_play_and_logs_its_failure_once(node, monkeypatch, caplog):
    await node.play_and_save()
    await node.log.add()
    with monkeypatch.context() as patch, caplog.at_level(logging.ERROR):
        patch.setattr(saving, "ROOM_FOR_PLAY", 2**62)
        for _ in range(2):
            await node.scheduler.back_up(node.log.id, eager=True)
    assert node.scheduler.failures[node.log.id].cause.en.endswith("is full.")
    assert caplog.text.count("is full") == 1
    assert len(os.listdir(node.folder)) == 1
    await node.play_and_save()
