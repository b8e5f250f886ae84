import gzip
import json
import subprocess

import pytest

from arkadia_server.cli.backup import restore
from tests.store.freeze import FROZEN
from tests.support.servers import ARKADIA, Seat, environment


def known_part(value, like):
    """A later release may add fields."""
    if isinstance(like, dict) and isinstance(value, dict):
        return {name: known_part(value[name], like[name]) for name in like if name in value}
    return value


@pytest.mark.parametrize("name", ["format-1"])
def test_a_frozen_backup_still_opens(name, server, tmp_path):
    def thawed(suffix):
        return gzip.decompress((FROZEN / f"{name}.{suffix}.gz").read_bytes())

    (tmp_path / "backup").write_bytes(thawed("backup"))
    restore(tmp_path / "backup", server.database, tmp_path)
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
    gm.send("roll.void", roll=last["id"])

    (tmp_path / "export").write_bytes(gm.request("GET", "export?format=jsonl").content)
    verify = [*ARKADIA, "verify", tmp_path / "export", "--head", last["hash"]]
    verified = subprocess.run(verify, env=environment(), capture_output=True, text=True)
    assert verified.returncode == 0, verified.stdout + verified.stderr
