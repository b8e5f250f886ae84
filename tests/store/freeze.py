"""Makes a frozen backup, which every later release must open: `python -m tests.store.freeze NAME`.

Make one whenever the format of events or of backups changes, and never edit an old one.
"""

import gzip
import json
import sys
from pathlib import Path
from typing import get_args, get_origin

from websockets.sync.client import connect

from arkadia_server.campaign.events import AnyFact
from arkadia_server.cli.backup import backup
from arkadia_server.cli.restore import restore
from arkadia_server.config import Config
from tests.support.pictures import noise, upload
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
    play_the_rest(gm, seats[1], twin.party[0])
    return seats, COMMAND | {"character": twin.party[0]}


def play_the_rest(gm, player, character):
    """What the twins may leave out."""
    gm.request("POST", "invitation").raise_for_status()
    gm.send("scene.set", title="Le gué", picture=upload(gm, noise(1)))
    asked = gm.send("request.open", characters=[character], skill="OBS", dc=9, hide_dc=True)
    answer = player.send("roll.test", character=character, request=asked["id"])
    gm.send("roll.reveal", roll=answer["id"], dc=True)
    for type in "travel.day", "travel.end", "session.start", "session.end":
        gm.attempt(type)
    with connect(player.live_url, proxy=None, max_size=None) as socket:
        socket.send(json.dumps({"type": "hello", "token": player.token}))
        socket.send(
            json.dumps({"type": "withdraw", "command": COMMAND | {"id": "a-withdrawn-command"}})
        )
        while json.loads(socket.recv())["type"] != "reply":
            pass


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
    tags = ((get_origin(fact) or fact).__struct_config__.tag for fact in get_args(AnyFact))
    if missing := [tag for tag in tags if f'"type":"{tag}"'.encode() not in content]:
        sys.exit(f"The campaign has no {', '.join(missing)}: add it to `play`.")
    for suffix, data in (("backup", content), ("expected", json.dumps(expected).encode())):
        with (FROZEN / f"{name}.{suffix}.gz").open("xb") as output:
            output.write(gzip.compress(data, mtime=0))


if __name__ == "__main__":
    freeze(sys.argv[1])
