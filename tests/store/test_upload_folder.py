"""A backup waits on a disk while it is restored, since the temporary folder may be memory."""

import io
import tempfile

import pytest

from arkadia_server.store.backups.checking import checked_backup
from arkadia_server.store.backups.reading import chunks_of
from tests.support.backups import taken
from tests.support.histories import generated, stored


@pytest.mark.parametrize("unusable", ["temporary", "state"])
async def test_either_folder_is_enough(opened, tmp_path, monkeypatch, unusable):
    store, table = await opened(None), generated(1, 3)
    backup = await taken(store, await stored(store, table, table.state.campaign.id))
    (tmp_path / unusable).write_text("a file is in the way")
    if unusable == "temporary":
        monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / unusable))
    async with checked_backup(chunks_of(io.BytesIO(backup)), tmp_path / "state") as [campaign]:
        assert campaign.records(campaign.batches[0]) == table.records
