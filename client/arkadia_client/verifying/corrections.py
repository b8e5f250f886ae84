"""A roll's verdict, and what voiding, amending or overruling it may change."""

from arkadia_client.protocol.entries import RollEntry
from arkadia_client.protocol.kinds.judging import DICE_CHANGED
from arkadia_client.protocol.kinds.kind import without
from arkadia_client.protocol.rolls import OpenRoll, changes_only_the_label, kind_of
from arkadia_client.throws import unchangeable
from arkadia_client.verifying.findings import Checked, Flaw, Tally, Unproved, require
from arkadia_rules.messages import Message, RuleError

OVERREACH = Message(
    "it changes more of the roll than its type allows",
    "elle change davantage le jet que son type ne le permet",
)


def check_verdict(roll: OpenRoll) -> Checked | Unproved:
    """Raises a flaw, or says how far the verdict could be checked."""
    try:
        is_exact = kind_of(roll).judge_again(roll)
    except RuleError as error:
        raise Flaw(error.message) from None
    if roll["overruled"]:
        return Unproved.OVERRULED
    return Checked.VERDICTS if is_exact else Unproved.HIDDEN_DC


def check_correction(entry: RollEntry, tally: Tally) -> object:
    """Returns the version that must have come before."""
    roll = entry["roll"]
    if entry["type"] == "roll.voided":
        require(roll["voided"], OVERREACH)
        return {**roll, "voided": False}
    before = entry.get("before")
    if before is None or before["masked"] or roll["masked"]:
        raise Flaw(OVERREACH)
    if entry["type"] == "roll.amended" and changes_only_the_label(before, roll):
        return before
    require(kind_of(roll).correctable, OVERREACH)
    check_verdict(before)
    require(unchangeable(before) == unchangeable(roll), DICE_CHANGED)
    if entry["type"] == "roll.overruled":
        decided = "outcome", "critical", "overruled"
        require(without(before, *decided) == without(roll, *decided), OVERREACH)
        require(roll["overruled"] and roll["outcome"], OVERREACH)
    else:
        status = roll["voided"], roll["revealed"], roll["overruled"]
        require(status == (before["voided"], before["revealed"], False), OVERREACH)
        kept = "note", "hide_dc", "dc_shown"
        require(all(before.get(key) == roll.get(key) for key in kept), OVERREACH)
        require((before.get("dc") is None) == (roll.get("dc") is None), OVERREACH)
        try:
            tally[Unproved.LATE_COIN] += not kind_of(roll).check_amendment(before, roll)
        except RuleError as error:
            raise Flaw(error.message) from None
    return before
