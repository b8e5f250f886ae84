"""A device's live checks of its own rolls, of seals and of its dice key. No I/O."""

import secrets
from collections.abc import Callable
from typing import Literal, NamedTuple

from arkadia_client.asking import Asked
from arkadia_client.protocol.entries import Entry, RollEntry, is_roll
from arkadia_client.protocol.rolls import OpenRoll
from arkadia_client.protocol.state import SeatView, StateView
from arkadia_client.ticking import Unchecked, tick
from arkadia_client.unsent import Unsent, UnsentRolls
from arkadia_client.verifying.deriving import has_the_visibility_of
from arkadia_client.verifying.findings import Checked, Finding, Flaw, Unproved
from arkadia_client.verifying.held import Held, held_after, held_in
from arkadia_client.verifying.hidden_dc import SealedDcs, shows_a_dc
from arkadia_client.verifying.proofs import commitments_in, opens
from arkadia_rules.messages import Message

AlarmKind = Literal["history", "link", "dice", "seal", "renewal", "redraw"]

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
        "A roll is not the one that was asked for, with the dice that the server had committed "
        "to: its dice, modifiers, DC or verdict are wrong.",
        "Un jet n’est pas celui qui a été demandé, avec les dés auxquels le serveur s’était "
        "engagé\u00a0: ses dés, ses modificateurs, sa DC ou son verdict sont faux.",
    ),
    "redraw": Message(
        "A roll that this device did not send used your dice key, after you had asked for one "
        "with it. Your other device does this, and so does a host who wants another result.",
        "Un jet que cet appareil n’a pas envoyé a utilisé votre clé de dés, après votre demande "
        "de jet. Votre autre appareil a cet effet, un hôte qui veut un autre résultat aussi.",
    ),
    "renewal": Message(
        "Your dice key was replaced after you asked for a roll that was never made. Restoring a "
        "backup does this, and so does a host who wants another result: ask the host.",
        "Votre clé de dés a été remplacée après une demande de jet restée sans suite. Restaurer "
        "une sauvegarde a cet effet, vouloir un autre résultat aussi\u00a0: interrogez l’hôte.",
    ),
    "seal": Message(
        "A revealed roll, or its DC, is not the one that was sealed.",
        "Un jet révélé, ou sa DC, n’est pas ce qui avait été scellé.",
    ),
}
UNSENT = Message(
    "Your seat made a roll that this device did not send. If it was not your other device, "
    "ask the host.",
    "Votre place a fait un jet que cet appareil n’a pas envoyé. Si ce n’est pas votre autre "
    "appareil, interrogez l’hôte.",
)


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
    def __init__(
        self,
        mark: Mark | None,
        on_alarm: Callable[[Alarm], None],
        on_unsent: Callable[[str], None] | None = None,
    ) -> None:
        self.mark = mark
        self.alarms: list[Alarm] = []
        self.unsent: list[str] = []  # the rolls of our seat that came from elsewhere
        self.commands = UnsentRolls()  # to be told of each one sent, and of its answer
        self._on_alarm, self._on_unsent = on_alarm, on_unsent
        self._held, self._dcs = Held(), SealedDcs()
        self._held_at: dict[str, Held] = {}  # by roll of ours, just before it
        self._first: dict[str, RollEntry] = {}  # by roll of ours, the entry that showed it whole
        self._shown_dcs: dict[str, list[Finding]] = {}  # by roll of ours, unless a seal was broken
        self._commitment = ""  # our seat's, as of the last entry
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

    def hold(self, state: StateView | None) -> None:
        """The state that the entries observed have led to, or None after a gap in them."""
        self._held = held_in(state) if state else Held()
        for request in self._held.requests.values():
            self._dcs.hold(request)

    def observe(self, entry: Entry) -> None:
        """Take in each entry once, in order."""
        self._latest = entry["id"]
        if self._seat and not self._key_moved_by and self._seat["id"] in commitments_in(entry):
            self._key_moved_by = entry
        if "hash" in entry:
            self.mark = Mark(entry["id"], entry["hash"])
        if self._seat:
            if entry["type"] == "roll.made" and entry["seat"] == self._seat["id"]:
                self._made_by_our_seat(entry)
            self._commitment = commitments_in(entry).get(self._seat["id"], self._commitment)
        self._held = held_after(self._held, entry)
        try:
            found = self._dcs.take(entry)
            if found and is_roll(entry) and entry["roll"]["id"] in self._held_at:
                self._shown_dcs[entry["roll"]["id"]] = found
        except Flaw:
            self.alarm("seal", entry["roll"]["id"] if is_roll(entry) else entry["id"])
        if not is_roll(entry):
            return
        roll = entry["roll"]["id"]
        if roll in self._held_at and not entry["roll"]["masked"]:
            self._first.setdefault(roll, entry)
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
        self._seat, self._key_moved_by, self._commitment = seat, None, seat["commitment"]
        self.report_unsent()
        if old is None or old["commitment"] == seat["commitment"]:
            return
        if self._nonces.pop(old["commitment"], None) and not (cause and is_roll(cause)):
            self.alarm("renewal", cause["id"] if cause else self._latest)

    def report_unsent(self) -> None:
        for roll, spent_our_key in self.commands.take():
            self.unsent.append(roll)
            if spent_our_key:
                self.alarm("redraw", roll)
            elif self._on_unsent:
                self._on_unsent(roll)

    def settle(self, entry: Entry, pledge: Pledge) -> None:
        """Check the answer to one of our rolls against the pledge that was sent with it."""
        self._nonces.pop(pledge.commitment, None)
        self._pledges[pledge.commitment, pledge.nonce] = pledge
        if entry["type"] != "roll.made":
            self.alarm("dice", entry["id"])
        elif entry["roll"]["masked"] and "seal" in entry and self._is_as_asked(entry, pledge.asked):
            self._blind[entry["roll"]["id"]] = pledge
        elif not (entry["roll"]["visibility"] == "secret" and pledge.asked.may_be_secret):
            self._judge(entry, pledge)

    def ticks(self, entry: Entry) -> bool:
        """Whether this is the roll that we asked for, with a result the server could not choose."""
        return self.unchecked(entry) is not None

    def unchecked(self, entry: Entry) -> Unchecked | None:
        """What this entry's tick does not cover, or None if it has no tick."""
        if not is_roll(entry):
            return None
        found = self._shown_dcs.get(entry["roll"]["id"], [])
        if found and shows_a_dc(entry):
            entry = self._first[entry["roll"]["id"]]  # a tick is about the roll as first made
        if not (roll := _as_made(entry)) or not (sent := self._pledge(roll)):
            return None
        held = self._held_at.get(roll["id"], Held())
        gaps = tick(held, sent.asked, roll, opened=roll is not entry["roll"])
        if gaps and Checked.DCS in found:
            return tuple(gap for gap in gaps if gap is not Unproved.HIDDEN_DC)
        return gaps

    def _is_as_asked(self, masked: RollEntry, asked: Asked) -> bool:
        held = self._held_at.get(masked["roll"]["id"], Held())
        request = held.requests.get(str(asked.fields.get("request", masked.get("request"))))
        return asked.is_met_by(masked["roll"]) and has_the_visibility_of(request, masked["roll"])

    def _made_by_our_seat(self, entry: RollEntry) -> None:
        is_offered = "next_commitment" in entry and self._commitment in self._nonces
        if is_offered:
            self._held_at[entry["roll"]["id"]] = self._held
        self.commands.see(Unsent(entry["id"], is_offered))

    def _judge(self, entry: RollEntry, pledge: Pledge) -> None:
        roll = _as_made(entry)
        if not (roll and self._pledge(roll) == pledge and self.ticks(entry)):
            self.alarm("dice", entry["roll"]["id"])

    def _pledge(self, roll: OpenRoll) -> Pledge | None:
        if "proof" not in roll or roll["visibility"] == "secret":
            return None
        return self._pledges.get((roll["proof"]["commitment"], roll["proof"]["nonce"]))


def _as_made(entry: RollEntry) -> OpenRoll | None:
    """The roll before any correction, if this entry shows it."""
    roll = entry["roll"]
    if roll["masked"]:
        return None
    if entry["type"] == "roll.revealed" and opens(entry, None):
        return entry["opening"]["roll"]
    return roll if entry["type"] in ("roll.made", "roll.revealed") else None
