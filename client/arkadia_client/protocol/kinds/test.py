"""A test: a d20 and its modifiers, against a DC or a defence."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from arkadia_client.phrasing import Phrases, Words, joined, numeral
from arkadia_client.protocol.fields import Id, Name
from arkadia_client.protocol.kinds.account import (
    Account,
    Tone,
    check_working,
    difficulty_text,
    edge_text,
    titled,
    versus,
)
from arkadia_client.protocol.kinds.inputs import Difficulty, Modifiers, NewRoll, RollText, Throw
from arkadia_client.protocol.kinds.judging import (
    AMENDABLE_IN_A_CHECK,
    WRONG_VERDICT,
    expect,
    expect_check,
    less_amendable,
)
from arkadia_client.protocol.kinds.kind import Fields, Kind, LeftOut, Notable, Thrown, Trial, given
from arkadia_client.protocol.kinds.views import AgainstView, CheckView, WholeRoll
from arkadia_client.words import CODE_NAME, CRITICAL_NAME, OUTCOME_NAME, weapon_name
from arkadia_rules.checks import D20, CheckOutcome, is_natural, judge
from arkadia_rules.codes import Rollable
from arkadia_rules.dice import dice_thrown
from arkadia_rules.messages import Message
from arkadia_rules.notation import Typed, TypedTest
from arkadia_rules.sheet import EscapeSkill
from arkadia_rules.visibility import Purpose


class RollTest(NewRoll, Throw, Difficulty):
    type: Literal["roll.test"] = "roll.test"
    character: Id | None = None
    skill: Rollable | None = None
    using: EscapeSkill | None = None
    modifiers: Modifiers | None = None
    request: Id | None = None
    weapon: Name | None = None  # by its name on the sheet; it gives the skill
    spell: Name | None = None  # the same, for a test of ARCANE that also pays its corruption
    may_cross: bool = False  # whether a spell's corruption may add a permanent point


class WeaponUsed(TypedDict):
    name: str
    die: int


class TestRoll(WholeRoll, CheckView):
    kind: Literal["test"]
    dc: int | None
    outcome: CheckOutcome | None  # null against several characters, and for a Scout or a Lookout
    critical: bool
    naturals_decide: bool  # the setting that it was judged by
    purpose: NotRequired[Purpose]
    against: NotRequired[AgainstView]
    request: NotRequired[str]
    weapon: NotRequired[WeaponUsed]  # or a spell that has a damage die
    spell: NotRequired[str]
    dc_shown: NotRequired[Literal[True]]  # it was hidden, until a reveal with `dc`
    hide_dc: NotRequired[bool]  # the GM's
    beats: NotRequired[list[str]]  # the GM's


class TestWords(Phrases):
    hit = Message("Hit", "Touché")
    miss = Message("Miss", "Manqué")
    natural = Message("Natural {face}", "{face} naturel")
    reached = Message("DC reached", "DC atteinte")
    not_reached = Message("DC not reached", "DC non atteinte")
    against_all = Message("Against the group", "Contre le groupe")
    for_points = Message("For travel points", "Pour les points de voyage")
    to_oppose = Message("To be opposed", "En opposition")
    surprised = Message("{count} surprised", "{count} surpris")
    nobody_surprised = Message("Nobody is surprised", "Personne n’est surpris")


def _against_armour(roll: TestRoll) -> bool:
    return "against" in roll and roll["against"]["defence"] == "RESISTANCE_PHYSIQUE"


def is_attack(roll: TestRoll) -> bool:
    """A test against several characters has no outcome, and is none even with a weapon."""
    return roll["outcome"] is not None and ("weapon" in roll or _against_armour(roll))


def _critical(roll: TestRoll) -> Message | None:
    if not roll["critical"]:
        return None
    return CRITICAL_NAME["success" if roll["kept"] == D20 else "failure"]


def _verdict(roll: TestRoll) -> tuple[Words, Tone]:
    outcome, purpose, critical = roll["outcome"], roll.get("purpose"), _critical(roll)
    if outcome is None and "against" not in roll:
        words = TestWords.to_oppose if roll["skill"] == "GUETTEUR" else TestWords.for_points
        return critical or words, "neutral"
    if outcome is None:
        if "beats" not in roll or purpose != "stealth":
            return TestWords.against_all, "neutral"
        count = len(roll["beats"])
        return (
            TestWords.surprised.format(count=count) if count else TestWords.nobody_surprised
        ), "neutral"
    success = outcome == "success"
    tone: Tone = ("triumph" if success else "dire") if critical else ("good" if success else "bad")
    if is_attack(roll):
        return TestWords.hit if success else TestWords.miss, tone
    if purpose != "danger":
        return critical or OUTCOME_NAME[outcome], tone
    # The rules do not say which outcome means danger, so neither is called a success.
    if critical:
        return TestWords.natural.format(face=roll["kept"]), "neutral"
    return TestWords.reached if success else TestWords.not_reached, "neutral"


def _total(roll: TestRoll) -> str:
    """Nothing where the verdict has just said it: "Natural 1, vs DC 12"."""
    natural = roll["critical"] and roll.get("purpose") == "danger" and not is_attack(roll)
    said = natural and roll["outcome"] and roll["total"] == roll["kept"]
    return "" if said else numeral(roll["total"])


def _bar(roll: TestRoll) -> Words:
    """What it had to reach. An attack's subject names its target, so a number is enough."""
    if is_attack(roll) and _against_armour(roll):
        return "" if roll["dc"] is None else versus(numeral(roll["dc"]))
    return difficulty_text(roll["dc"], roll.get("against"))


class TestKind(Kind[TestRoll]):
    name = Message("Test", "Test")
    is_test = True
    gm_only = "hide_dc", "beats"
    judged_by = ("naturals_decide",)

    def asked(self, command: NewRoll) -> Fields | None:
        if not isinstance(command, RollTest):
            return None
        named = given(character=command.character, skill=command.skill, request=command.request)
        return named | {"edge": command.edge()}

    def asked_in_text(self, command: RollText, typed: Typed) -> Fields | None:
        if not isinstance(typed, TypedTest):
            return None
        return given(character=command.character, edge=command.edge(typed.edge))

    def throws(self, roll: TestRoll) -> list[Thrown]:
        dice = dice_thrown(D20, roll["edge"])
        return [Thrown(dice, roll["faces"], roll["physical"], roll["character"])]

    def judge_again(self, roll: TestRoll) -> bool:
        expect_check(roll)
        if roll["overruled"]:
            return True
        kept, total, naturals = roll["kept"], roll["total"], roll["naturals_decide"]
        # A day of travel hides no DC, so a roll of it that shows none has none.
        has_none = "characters" in roll["against"] if "against" in roll else "day" in roll
        expect((roll["outcome"] is None) == (has_none and roll["dc"] is None), WRONG_VERDICT)
        if roll["outcome"] is None:
            expect(roll["critical"] == (naturals and is_natural(kept)), WRONG_VERDICT)
            return "against" not in roll  # whom it beats rests on defences out of sight
        # A DC that this seat may not know is either within reach or not.
        dcs = (total, total + 1) if roll["dc"] is None else (roll["dc"],)
        possible = [judge(kept, total, dc, naturals_decide=naturals) for dc in dcs]
        expect((roll["outcome"], roll["critical"]) in possible, WRONG_VERDICT)
        return roll["dc"] is not None

    def unamendable(self, roll: TestRoll) -> Fields:
        return less_amendable(roll, *AMENDABLE_IN_A_CHECK, "dc", "dc_shown", "outcome")

    def citable_check(self, roll: TestRoll) -> CheckView:
        return roll

    def account(self, roll: TestRoll) -> Account:
        against, skill, bar = roll.get("against"), roll["skill"], _bar(roll)
        target = against.get("character_name") if against else None
        what = roll.get("spell") or (
            weapon_name(roll["weapon"]["name"]) if "weapon" in roll else skill and CODE_NAME[skill]
        )
        return Account(
            joined([titled(what, roll.get("purpose")) or "D20", versus(target)], " "),
            *_verdict(roll),
            figures=joined([_total(roll), bar], " "),
            workings=[check_working(roll, bar, roll["dc"])],
            remarks=[_critical(roll) if is_attack(roll) else None, edge_text(roll["edge"])],
            target=target,
            foe=against.get("character") if against and is_attack(roll) else None,
            purpose=roll.get("purpose"),
            beats=roll.get("beats"),
            hidden_dc=roll.get("hide_dc", False),
        )

    def characters(self, roll: TestRoll) -> list[str | None]:
        return [roll["character"], roll["against"].get("character") if "against" in roll else None]

    def highlight(self, roll: TestRoll) -> Notable | None:
        return "critical" if roll["critical"] else None

    def trial(self, roll: TestRoll) -> Trial | LeftOut:
        if roll["overruled"] or roll["physical"]:
            return "overruled" if roll["overruled"] else "physical"
        if roll["dc"] is None:
            return "group" if roll["outcome"] is None else "hidden_dc"
        return Trial(
            roll["character"],
            roll["character_name"],
            roll["skill"],
            roll["dc"] - (roll["total"] - roll["kept"]),
            roll["edge"],
            roll["naturals_decide"],
            roll["outcome"] == "success",
        )
