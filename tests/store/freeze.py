"""Makes a frozen backup, which every later release must open: `python -m tests.store.freeze NAME`.

Make one whenever the format of events or of backups changes, and never edit an old one.
"""

import gzip
import json
import sys
from pathlib import Path
from typing import get_args

from arkadia_server.campaign.events import AnyFact
from arkadia_server.cli.backup import backup
from arkadia_server.cli.restore import restore
from arkadia_server.config import Config
from tests.support.servers import Server
from tests.support.twins import Twin, Voice

FROZEN = Path(__file__).with_name("frozen")
COMMAND = {"id": "a-command-to-repeat", "type": "roll.text", "text": "FOR av DC 12 # Porte"}


def play(gm):
    seats = [gm, gm.add_seat("Ana"), gm.add_seat("Bob"), gm.add_seat("TV", "display")]
    guest = gm.add_seat("Invité")
    gm.request("POST", f"seats/{guest.id}/link").raise_for_status()
    gm.request("DELETE", f"seats/{guest.id}").raise_for_status()
    twin = Twin(Voice(gm), [Voice(seat) for seat in seats[1:3]], lambda: gm.get("state"), 1, 0)
    twin.play(220)
    return seats, COMMAND | {"character": twin.party[0]}


def freeze(name):
    with Server() as first, Server() as server:
        seats, command = play(first.start().create_campaign())
        file = server.folder / "backup"
        backup(file, Config(data=first.data))
        restore(file, Config(data=server.data))  # so that the log holds a renewal of the keys too
        server.start()
        seats = [seat.on(server) for seat in seats]
        answer = seats[1].request("POST", "commands", json=command).raise_for_status().json()
        expected = {
            "campaign": seats[0].campaign,
            "seats": [{"id": s.id, "token": s.token, "state": s.get("state")} for s in seats],
            "command": command,
            "answer": answer,
        }
        backup(file, Config(data=server.data))
        content = file.read_bytes()
    tags = (fact.__struct_config__.tag for fact in get_args(AnyFact))
    if missing := [tag for tag in tags if f'"type":"{tag}"'.encode() not in content]:
        sys.exit(f"The campaign has no {', '.join(missing)}: add it to `play`.")
    for suffix, data in (("backup", content), ("expected", json.dumps(expected).encode())):
        with (FROZEN / f"{name}.{suffix}.gz").open("xb") as output:
            output.write(gzip.compress(data, mtime=0))


if __name__ == "__main__":
    freeze(sys.argv[1])
