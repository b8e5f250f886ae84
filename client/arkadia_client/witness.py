"""A device's live checks of its own rolls, of seals and of its dice key. No I/O."""

import secrets
from collections.abc import Callable
from typing import Literal, NamedTuple

from arkadia_client.asking import Asked
from arkadia_client.protocol.entries import Entry, RollEntry, is_roll
from arkadia_client.protocol.rolls import OpenRoll
from arkadia_client.protocol.state import SeatView
from arkadia_client.throws import follows_from
from arkadia_client.verifying.proofs import commitments_in, opens
from arkadia_rules.messages import Message

AlarmKind = Literal["history", "link", "dice", "seal", "renewal"]

_MESSAGES: dict[AlarmKind, Message] = {
    "history": Message(
        "The campaign's past is no longer what this device saw: it was restored from a backup, "
        "or rewritten.",
        "Le passé de la campagne n’est plus celui que cet appareil a vu : il a été restauré "
        "d’une sauvegarde, ou réécrit.",
    ),
    "link": Message(
        "An entry shown on this device is not the one that the public record holds.",
        "Une entrée affichée sur cet appareil n’est pas celle que contient le registre public.",
    ),
    "dice": Message(
        "A roll is not the one that was asked for, with the dice that the server had committed to.",
        "Un jet n’est pas celui qui a été demandé, avec les dés auxquels le serveur s’était "
        "engagé.",
    ),
    "renewal": Message(
        "Your dice key was replaced after you asked for a roll that was never made. Restoring a "
        "backup does this, and so does a host who wants another result: ask the host.",
        "Votre clé de dés a été remplacée après une demande de jet restée sans suite. Restaurer "
        "une sauvegarde a cet effet, vouloir un autre résultat aussi\u00a0: interrogez l’hôte.",
    ),
    "seal": Message(
        "A revealed roll is not the one that was sealed.",
        "Un jet révélé n’est pas celui qui avait été scellé.",
    ),
}


class Mark(NamedTuple):
    """A head of the public chain, and the entry that carried it."""

    entry: str
    head: str


class Alarm(NamedTuple):
    """Something that an honest server with an intact database never does."""

    kind: AlarmKind
    entry: str  # the roll, or the entry that is gone, changed or renewed the key

    @property
    def message(self) -> Message:
        return _MESSAGES[self.kind]


class Pledge(NamedTuple):
    """What a roll was sent with, and must therefore match."""

    commitment: str
    nonce: str
    asked: Asked

    @property
    def fields(self) -> dict[str, str]:
        """What the command carries."""
        return {"commitment": self.commitment, "nonce": self.nonce}


class Witness:
    def __init__(self, mark: Mark | None, on_alarm: Callable[[Alarm], None]) -> None:
        self.mark = mark
        self.alarms: list[Alarm] = []
        self._on_alarm = on_alarm
        self._nonces: dict[str, str] = {}  # by commitment, until a roll uses it
        self._pledges: dict[tuple[str, str], Pledge] = {}  # by commitment and nonce
        self._seat: SeatView | None = None  # as it was last followed
        self._key_moved_by: Entry | None = None  # since then
        self._latest = ""
        self._seals: dict[str, str] = {}  # by roll
        self._blind: dict[str, Pledge] = {}  # our rolls that only a reveal can settle

    def pledge(self, commitment: str, asked: Asked) -> Pledge:
        """Keep one nonce for each commitment, or a server could refuse until it liked the result.

        Once a roll has used it, draw another, or a server could replay the faces that it knows.
        """
        nonce = self._nonces.setdefault(commitment, secrets.token_hex(16))
        pledge = self._pledges[commitment, nonce] = Pledge(commitment, nonce, asked)
        return pledge

    def alarm(self, kind: AlarmKind, entry: str) -> None:
        self.alarms.append(alarm := Alarm(kind, entry))
        self._on_alarm(alarm)

    def observe(self, entry: Entry) -> None:
        """Take in each entry once, in order."""
        self._latest = entry["id"]
        if self._seat and not self._key_moved_by and self._seat["id"] in commitments_in(entry):
            self._key_moved_by = entry
        if "hash" in entry:
            self.mark = Mark(entry["id"], entry["hash"])
        if not is_roll(entry):
            return
        roll = entry["roll"]["id"]
        if "seal" in entry:
            self._seals[roll] = entry["seal"]
        if entry["type"] == "roll.revealed":
            if (sealed := self._seals.pop(roll, None)) and not opens(entry, sealed):
                self.alarm("seal", roll)
            if pledge := self._blind.pop(roll, None):
                self._judge(entry, pledge)

    def follow(self, seat: SeatView) -> None:
        """Warn if our key was replaced while a nonce for it was unused: that redraws a roll.

        Call it after observing the entries that led to this state of our seat.
        """
        old, cause = self._seat, self._key_moved_by
        self._seat, self._key_moved_by = seat, None
        if old is None or old["commitment"] == seat["commitment"]:
            return
        if self._nonces.pop(old["commitment"], None) and not (cause and is_roll(cause)):
            self.alarm("renewal", cause["id"] if cause else self._latest)

    def settle(self, entry: Entry, pledge: Pledge) -> None:
        """Check the answer to one of our rolls against the pledge that was sent with it."""
        self._nonces.pop(pledge.commitment, None)
        self._pledges[pledge.commitment, pledge.nonce] = pledge
        if entry["type"] != "roll.made":
            self.alarm("dice", entry["id"])
        elif entry["roll"]["masked"] and "seal" in entry and pledge.asked.is_met_by(entry["roll"]):
            self._blind[entry["roll"]["id"]] = pledge
        elif not (entry["roll"]["visibility"] == "secret" and pledge.asked.may_be_secret):
            self._judge(entry, pledge)

    def ticks(self, entry: Entry) -> bool:
        """Whether this is the roll that we asked for, with dice the server could not choose."""
        return is_roll(entry) and self._pledge_kept(entry) is not None

    def _judge(self, entry: RollEntry, pledge: Pledge) -> None:
        if self._pledge_kept(entry) != pledge:
            self.alarm("dice", entry["roll"]["id"])

    def _pledge_kept(self, entry: RollEntry) -> Pledge | None:
        roll = _as_made(entry)
        if roll is None or "proof" not in roll or roll["visibility"] == "secret":
            return None
        proof = roll["proof"]
        pledge = self._pledges.get((proof["commitment"], proof["nonce"]))
        is_kept = pledge and pledge.asked.is_met_by(roll) and follows_from(roll, proof)
        return pledge if is_kept else None


def _as_made(entry: RollEntry) -> OpenRoll | None:
    """The roll before any correction, if this entry shows it."""
    roll = entry["roll"]
    if roll["masked"]:
        return None
    if entry["type"] == "roll.revealed" and opens(entry, None):
        return entry["opening"]["roll"]
    return roll if entry["type"] in ("roll.made", "roll.revealed") else None
