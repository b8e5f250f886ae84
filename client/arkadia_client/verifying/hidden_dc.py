"""A request's hidden DC: sealed when the request opens, and opened when the GM shows it."""

from arkadia_client.protocol.entries import Entry, RollEntry, is_roll
from arkadia_client.protocol.kinds.judging import DICE_CHANGED
from arkadia_client.protocol.kinds.kind import Fields, without
from arkadia_client.protocol.kinds.test import TestRoll
from arkadia_client.protocol.proof import canonical, seal
from arkadia_client.protocol.rolls import RollView
from arkadia_client.protocol.state import RequestView
from arkadia_client.verifying.corrections import check_verdict
from arkadia_client.verifying.findings import Checked, Finding, Flaw, Unproved, require
from arkadia_rules.checks import judge
from arkadia_rules.messages import Message

OTHER_DC = Message(
    "the DC shown is not the one that was sealed with the request",
    "la DC montrée n’est pas celle qui a été scellée avec la demande",
)
OTHER_VERDICT = Message(
    "the roll was not judged against the DC that was sealed with its request",
    "le jet n’a pas été jugé face à la DC scellée avec sa demande",
)


def shows_a_dc(entry: RollEntry) -> bool:
    """Nothing is left to reveal afterwards, so only one reveal has `dc_shown`."""
    return entry["type"] == "roll.revealed" and "dc_shown" in entry["roll"]


def before_its_dc_was_shown(roll: RollView) -> list[Fields]:
    """As the table saw it, as the GM did, and as a seat that already knew the DC."""
    bare = without(roll, "dc_shown")
    return [bare | {"dc": None}, bare | {"hide_dc": True}, bare]


def check_shown_dc(entry: RollEntry, sealed: str | None, first: TestRoll | None) -> Finding:
    """`sealed` is its request's seal, and `first` the roll as first made, if the seat has them."""
    roll = entry["roll"]
    if roll["masked"] or roll["kind"] != "test" or roll.get("dc") is None:
        raise Flaw(OTHER_DC)
    # A device's tick passes on to this version of the roll.
    check_verdict(roll)
    require(not first or first["physical"] or roll["faces"] == first["faces"], DICE_CHANGED)
    if sealed is None or "against" in roll:
        return Unproved.UNSEALED_DC
    require("dc_opening" in entry, OTHER_DC)
    opening, shown = entry["dc_opening"], roll.get("dc")
    dc = opening.get("dc", shown)
    require(seal(opening["salt"], canonical(dc)) == sealed, OTHER_DC)
    if first and isinstance(dc, int):
        due = judge(first["kept"], first["total"], dc, naturals_decide=first["naturals_decide"])
        require((first["outcome"], first["critical"]) == due, OTHER_VERDICT)
    return Checked.DCS if dc == shown else Unproved.UNSEALED_DC


class SealedDcs:
    """Takes a seat's entries in order, for `verify` or for a live device."""

    def __init__(self) -> None:
        self._seals: dict[str, str] = {}  # by request
        self._first: dict[str, TestRoll] = {}  # the answers to those requests, as first made

    def hold(self, request: RequestView) -> None:
        if "seal" in request:
            self._seals.setdefault(request["id"], request["seal"])

    def take(self, entry: Entry) -> list[Finding]:
        if entry["type"] == "request.opened":
            self.hold(entry["request"])
        if not is_roll(entry):
            return []
        roll = entry["roll"]
        sealed = self._seals.get(str(roll.get("request")))
        made = entry["opening"]["roll"] if "opening" in entry else roll
        is_first = entry["type"] == "roll.made" or "opening" in entry
        if sealed and is_first and not made["masked"] and made["kind"] == "test":
            self._first[roll["id"]] = made
        if not shows_a_dc(entry):
            return []
        return [check_shown_dc(entry, sealed, self._first.pop(roll["id"], None))]
