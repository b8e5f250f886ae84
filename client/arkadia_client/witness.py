"""What a device remembers, so that it need not trust the server. No I/O."""

import secrets
from collections.abc import Callable
from typing import Literal, NamedTuple, TypeGuard, get_args

from arkadia_client.protocol.entries import Entry, RollEntry
from arkadia_client.protocol.proof import canonical, seal
from arkadia_client.protocol.rolls import OpenRoll
from arkadia_client.throws import follows_from, unchangeable
from arkadia_rules.messages import Message

AlarmKind = Literal["history", "dice", "seal"]

_ROLL_TYPES = frozenset(get_args(RollEntry.__annotations__["type"]))

_MESSAGES: dict[AlarmKind, Message] = {
    "history": Message(
        "The campaign's past is no longer what this device saw: it was restored from a backup, "
        "or rewritten.",
        "Le passé de la campagne n’est plus celui que cet appareil a vu : il a été restauré "
        "d’une sauvegarde, ou réécrit.",
    ),
    "dice": Message(
        "A roll's dice are not the ones that the server had committed to.",
        "Les dés d’un jet ne sont pas ceux auxquels le serveur s’était engagé.",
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
    entry: str  # the roll, or the entry that is gone or changed

    @property
    def message(self) -> Message:
        return _MESSAGES[self.kind]


class Pledge(NamedTuple):
    commitment: str
    nonce: str


def is_roll(entry: Entry) -> TypeGuard[RollEntry]:
    return entry["type"] in _ROLL_TYPES


class Witness:
    def __init__(self, mark: Mark | None, on_alarm: Callable[[Alarm], None]) -> None:
        self.mark = mark
        self.alarms: list[Alarm] = []
        self._on_alarm = on_alarm
        self._nonces: dict[str, str] = {}  # by commitment, until a roll uses it
        self._pledges: set[Pledge] = set()
        self._seals: dict[str, str] = {}  # by roll
        self._blind: dict[str, Pledge] = {}  # our rolls that only a reveal can settle

    def pledge(self, commitment: str) -> Pledge:
        """One nonce for each commitment, or a server could refuse until it liked the result.

        But a server that offers a used commitment again does not get its known faces again.
        """
        pledge = Pledge(commitment, self._nonces.setdefault(commitment, secrets.token_hex(16)))
        self._pledges.add(pledge)
        return pledge

    def alarm(self, kind: AlarmKind, entry: str) -> None:
        self.alarms.append(alarm := Alarm(kind, entry))
        self._on_alarm(alarm)

    def observe(self, entry: Entry) -> None:
        """Take in each entry once, in order."""
        if "hash" in entry:
            self.mark = Mark(entry["id"], entry["hash"])
        if not is_roll(entry):
            return
        roll = entry["roll"]["id"]
        if "seal" in entry:
            self._seals[roll] = entry["seal"]
        if entry["type"] == "roll.revealed":
            if (sealed := self._seals.pop(roll, None)) and not _opens(entry, sealed):
                self.alarm("seal", roll)
            if pledge := self._blind.pop(roll, None):
                self.settle(entry, pledge)

    def settle(self, entry: Entry, pledge: Pledge) -> None:
        """Hold the answer to one of our rolls to the pledge that it was sent with."""
        if not is_roll(entry):
            return
        roll = _as_made(entry)
        if roll is None or _owes_proof(roll):
            self._nonces.pop(pledge.commitment, None)
        if roll is None:
            self._blind[entry["roll"]["id"]] = pledge
        elif _owes_proof(roll) and self._pledge_kept(roll) != pledge:
            self.alarm("dice", roll["id"])

    def ticks(self, entry: Entry) -> bool:
        """Whether this is a roll of ours, whose dice the server could not have chosen."""
        roll = _as_made(entry) if is_roll(entry) else None
        return roll is not None and self._pledge_kept(roll) is not None

    def _pledge_kept(self, roll: OpenRoll) -> Pledge | None:
        proof = roll.get("proof")
        if proof is None:
            return None
        pledge = Pledge(proof["commitment"], proof["nonce"])
        return pledge if pledge in self._pledges and follows_from(roll, proof) else None


def _as_made(entry: RollEntry) -> OpenRoll | None:
    """The roll before any correction, if this entry shows it."""
    roll = entry["roll"]
    if roll["masked"]:
        return None
    if entry["type"] == "roll.revealed" and "opening" in entry:
        made = entry["opening"]["roll"]
        return made if unchangeable(made) == unchangeable(roll) else roll
    return roll if entry["type"] in ("roll.made", "roll.revealed") else None


def _opens(entry: RollEntry, sealed: str) -> bool:
    opening, shown = entry.get("opening"), entry["roll"]
    if opening is None or shown["masked"]:
        return False
    same_dice = unchangeable(opening["roll"]) == unchangeable(shown)
    return same_dice and seal(opening["salt"], canonical(opening["roll"])) == sealed


def _owes_proof(roll: OpenRoll) -> bool:
    return roll["visibility"] != "secret" and not roll["physical"]
