"""One roll against the rules: its faces, its sums and its verdict."""

from arkadia_client.protocol.rolls import (
    CheckView,
    FreeRoll,
    OpenRoll,
    OpposedRoll,
    TestRoll,
    WearRoll,
)
from arkadia_rules import limits
from arkadia_rules.checks import D20, is_natural, judge, winner
from arkadia_rules.damage import judge_damage
from arkadia_rules.dice import DICE, check_faces, dice_thrown, keep
from arkadia_rules.free import DiceGroup, dice_of, sum_dice
from arkadia_rules.messages import Message, RuleError
from arkadia_rules.wear import SPENT, judge_wear
from arkadia_server.audit.verifying.findings import Checked, Flaw, Unproved, require

IMPOSSIBLE_DICE = Message(
    "the roll’s faces cannot come from its dice", "les faces du jet ne peuvent venir de ses dés"
)
WRONG_SUM = Message(
    "the roll’s kept die or total does not follow from its faces",
    "le dé gardé ou le total du jet ne découle pas de ses faces",
)
WRONG_VERDICT = Message(
    "the roll’s verdict is not the one that the rules give",
    "le verdict du jet n’est pas celui que donnent les règles",
)


def check_verdict(roll: OpenRoll) -> Checked | Unproved:
    """Raises a flaw, or says how far the verdict could be checked."""
    match roll["kind"]:
        case "test":
            _test(roll)
            if roll["dc"] is None and not roll["overruled"]:
                return Unproved.HIDDEN_DC
        case "opposed":
            _opposed(roll)
        case "damage":
            require(roll["die"] in DICE, IMPOSSIBLE_DICE)
            _faces(roll["faces"], dice_thrown(roll["die"], roll["edge"]))
            kept, severity = judge_damage(roll["faces"], roll["edge"])
            require(roll["kept"] == kept, WRONG_SUM)
            require(roll["overruled"] or roll["outcome"] == severity, WRONG_VERDICT)
        case "wear":
            _wear(roll)
        case "free":
            _free(roll)
    return Unproved.OVERRULED if roll["overruled"] else Checked.VERDICTS


def _faces(faces: list[int], dice: tuple[int, ...]) -> None:
    try:
        check_faces(faces, dice)
    except RuleError:
        raise Flaw(IMPOSSIBLE_DICE) from None


def _check(check: CheckView) -> None:
    _faces(check["faces"], dice_thrown(D20, check["edge"]))
    kept = keep(check["faces"], check["edge"])
    total = kept + sum(modifier["value"] for modifier in check["modifiers"])
    require((check["kept"], check["total"]) == (kept, total), WRONG_SUM)


def _test(roll: TestRoll) -> None:
    _check(roll)
    if roll["overruled"]:
        return
    kept, total, naturals = roll["kept"], roll["total"], roll["naturals_decide"]
    if roll["outcome"] is None:
        require(roll["dc"] is None and "characters" in roll.get("against", {}), WRONG_VERDICT)
        require(roll["critical"] == (naturals and is_natural(kept)), WRONG_VERDICT)
        return
    # A DC that this seat may not know is either within reach or not.
    dcs = (total, total + 1) if roll["dc"] is None else (roll["dc"],)
    possible = [judge(kept, total, dc, naturals_decide=naturals) for dc in dcs]
    require((roll["outcome"], roll["critical"]) in possible, WRONG_VERDICT)


def _opposed(roll: OpposedRoll) -> None:
    for side in roll["first"], roll["second"]:
        _check(side)
        require(side["critical"] == is_natural(side["kept"]), WRONG_VERDICT)
        require(roll["physical"] or side["roll"] or not side["physical"], IMPOSSIBLE_DICE)
    best = winner(roll["first"]["total"], roll["second"]["total"], roll["attacker"])
    require(roll["coin"] == (best is None), WRONG_VERDICT)
    require(roll["overruled"] or best in (None, roll["outcome"]), WRONG_VERDICT)


def _wear(roll: WearRoll) -> None:
    shown = roll["kept"], roll["die_after"], roll["outcome"]
    if roll["die"] == SPENT:
        require(not roll["faces"] and shown == (None, SPENT, "spent"), WRONG_VERDICT)
        return
    require(roll["die"] in DICE, IMPOSSIBLE_DICE)
    _faces(roll["faces"], dice_thrown(roll["die"], roll["edge"]))
    due = judge_wear(roll["die"], roll["threshold"], roll["faces"], roll["edge"], roll["wear_ends"])
    require(shown == due, WRONG_VERDICT)


def _free(roll: FreeRoll) -> None:
    groups = [
        DiceGroup(each["count"], each["sides"], each["keep"], each["highest"], each["sign"])
        for each in roll["dice"]
    ]
    for group in groups:
        fits = 0 <= group.keep <= group.count and 1 <= group.sides <= limits.SIDES
        require(fits and group.sign in (1, -1), IMPOSSIBLE_DICE)
    require(sum(group.count for group in groups) <= limits.DICE, IMPOSSIBLE_DICE)
    _faces(roll["faces"], dice_of(groups))
    total, dropped = sum_dice(groups, roll["faces"])
    total += sum(modifier["value"] for modifier in roll["modifiers"])
    require((roll["total"], roll["dropped"]) == (total, list(dropped)), WRONG_SUM)
