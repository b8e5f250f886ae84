"""The seats of a file: each one's commitment, and which rolls it may make without a proof."""

from typing import NamedTuple

from arkadia_client.export_format import Header
from arkadia_client.protocol.entries import Entry
from arkadia_client.protocol.rolls import OpenRoll
from arkadia_client.verifying.findings import require
from arkadia_client.verifying.proofs import commitments_in
from arkadia_rules.messages import Message

NO_ROLLER = Message(
    "the roll comes from no seat that can roll", "le jet ne vient d’aucune place qui puisse lancer"
)
PLAYERS_SECRET = Message(
    "a player’s roll is called secret, which only the GM’s may be",
    "le jet d’un joueur est dit secret, ce qui est réservé au MJ",
)
NOT_PHYSICAL = Message(
    "the roll is called physical, which its seat was not allowed",
    "le jet est dit physique, ce qui n’était pas permis à sa place",
)


class Roller(NamedTuple):
    """A field is None where a session's export does not give it."""

    role: str | None = None
    physical_dice: bool | None = None
    commitment: str | None = None

    def check(self, roll: OpenRoll) -> None:
        require(self.role != "display", NO_ROLLER)
        if self.role == "player":
            require(roll["visibility"] != "secret", PLAYERS_SECRET)
            allowed = self.physical_dice is not False and roll["visibility"] != "blind"
            require(allowed or not roll["physical"], NOT_PHYSICAL)


class Rollers:
    def __init__(self, header: Header) -> None:
        self._from_the_start = header.session is None
        self._seats: dict[str | None, Roller] = {header.seat: Roller(header.role)}

    def of(self, seat: str | None) -> Roller:
        require(seat is not None and (seat in self._seats or not self._from_the_start), NO_ROLLER)
        return self._seats.get(seat) or Roller()

    def take(self, entry: Entry) -> None:
        if entry["type"] == "seat.added" or entry["type"] == "seat.edited":
            held = self._seats.get(entry["subject"], Roller())
            self._seats[entry["subject"]] = Roller(
                held.role or entry["role"], entry["physical_dice"], held.commitment
            )
        for seat, commitment in commitments_in(entry).items():
            held = self._seats.get(seat) or Roller()
            # Adding a seat a second time must not give it another key.
            if entry["type"] != "seat.added" or held.commitment is None:
                self._seats[seat] = Roller(held.role, held.physical_dice, commitment)
