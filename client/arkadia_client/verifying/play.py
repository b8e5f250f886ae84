"""What the entries tell, against the rules: all the checks that need no chain."""

from collections import Counter
from typing import IO, Any

import msgspec

from arkadia_client.export_format import Header
from arkadia_client.protocol.entries import Entry
from arkadia_client.verifying.findings import Tally, Unproved
from arkadia_client.verifying.following import Following
from arkadia_client.verifying.rollers import Rollers
from arkadia_client.verifying.rolls import Rolls
from arkadia_client.verifying.shapes import is_known


class _Line(msgspec.Struct):
    entry: Any


class Play:
    def __init__(self, tally: Tally, header: Header) -> None:
        self._tally, rollers = tally, Rollers(header)
        self._rolls = Rolls(tally, header, rollers)
        self._following = Following(tally, header, rollers)

    def take(self, entry: Entry) -> None:
        if is_known(entry):
            self._rolls.take(entry)
            self._following.take(entry)
        else:
            self._tally[Unproved.UNKNOWN] += 1


def check_play(file: IO[bytes]) -> Tally:
    """What `Verifier(file, play=False)` leaves out. It trusts the shapes, which that one checks."""
    lines = (line for line in file if not line.isspace())
    tally: Tally = Counter()
    play = Play(tally, msgspec.json.decode(next(lines), type=Header))
    for line in map(msgspec.json.Decoder(_Line).decode, lines):
        play.take(line.entry)
    return tally
