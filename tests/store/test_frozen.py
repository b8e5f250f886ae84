import gzip
import json
import subprocess
from hashlib import sha256

import msgspec
import pytest

from arkadia_server.cli.restore import restore
from arkadia_server.config import Config
from arkadia_server.records import Head
from arkadia_server.store.chains import follows
from arkadia_server.store.dictionary import DICTIONARY
from arkadia_server.store.statements import ADD_EVENT
from tests.store.freeze import FROZEN
from tests.store.freeze_rows import CAMPAIGN
from tests.support.exports import verified
from tests.support.offline import assert_the_page_agrees
from tests.support.servers import ARKADIA, Seat, environment


def known_part(value, like):
    """A later release may add fields."""
    if isinstance(like, dict) and isinstance(value, dict):
        return {name: known_part(value[name], like[name]) for name in like if name in value}
    return value


# The second holds what the first release allowed and a blow no longer does: two dodges and two
# damage rolls for one attack, damage after a miss, and attacks corrected under their damage.
@pytest.mark.parametrize(
    ("name", "version"), [("format-1", 1), ("format-1-loose-blows", 1), ("format-2", 2)]
)
def test_a_frozen_backup_still_opens(name, version, server, tmp_path):
    def thawed(suffix):
        return gzip.decompress((FROZEN / f"{name}.{suffix}.gz").read_bytes())

    (tmp_path / "backup").write_bytes(thawed("backup"))
    restore(tmp_path / "backup", Config(database=server.database))
    expected = json.loads(thawed("expected"))
    last = expected["answer"]["entry"]
    seats = []
    for saved in expected["seats"]:
        seats.append(Seat(server.http, expected["campaign"], saved["id"], saved["token"], ""))
        state = seats[-1].get("state", at=last["id"])
        assert known_part(state, saved["state"]) == saved["state"]
    gm, player, *_ = seats
    assert player.request("POST", "commands", json=expected["command"]).json() == expected["answer"]
    assert player.get("rolls", before="end", limit=1)["rolls"] == [last["roll"]]
    records = [seat.request("GET", "export").content for seat in seats]
    assert_the_page_agrees(records)
    for seat, record in zip(seats, records, strict=True):
        assert verified(record).header.version == version
        for format in "csv", "html":
            assert seat.request("GET", f"export?format={format}").status_code == 200
    gm.send("roll.void", roll=last["id"])

    (tmp_path / "export").write_bytes(gm.request("GET", "export?format=jsonl").content)
    verify = [*ARKADIA, "verify", tmp_path / "export", "--head", last["hash"]]
    run = subprocess.run(verify, env=environment(), capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr


async def test_frozen_rows_give_back_the_bytes_that_were_hashed(own_database, opened):
    store = await opened(own_database)
    rows = msgspec.msgpack.decode(gzip.decompress((FROZEN / "schema-0002.rows.gz").read_bytes()))
    async with store.database.transaction() as transaction:
        await transaction.insert(ADD_EVENT, rows)
    records = await store.records(CAMPAIGN, 0, len(rows))
    assert len(records) == len(rows)
    assert all(map(follows, records, [Head(), *(record.head for record in records)]))
    [events] = [chunk async for chunk in store.events(CAMPAIGN, 0, len(rows))]
    assert events == [record.event for record in records]


def test_the_dictionary_is_as_released():
    """The frozen rows do not refer to every byte of it, but someone's rows may."""
    assert sha256(DICTIONARY).hexdigest().startswith("7fbe2b330508a749")
