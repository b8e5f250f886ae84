"""A test: a d20 and its modifiers, against a DC or a defence."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from arkadia_client.protocol.fields import Id, Name
from arkadia_client.protocol.kinds.inputs import Difficulty, Modifiers, NewRoll, RollText, Throw
from arkadia_client.protocol.kinds.judging import (
    AMENDABLE_IN_A_CHECK,
    WRONG_VERDICT,
    expect,
    expect_check,
    less_amendable,
)
from arkadia_client.protocol.kinds.kind import Fields, Kind, Notable, Thrown, Trial, given
from arkadia_client.protocol.kinds.views import AgainstView, CheckView, WholeRoll
from arkadia_rules.checks import D20, CheckOutcome, is_natural, judge
from arkadia_rules.codes import Rollable
from arkadia_rules.dice import dice_thrown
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


class WeaponUsed(TypedDict):
    name: str
    die: int


class TestRoll(WholeRoll, CheckView):
    kind: Literal["test"]
    dc: int | None
    outcome: CheckOutcome | None  # null against several characters
    critical: bool
    naturals_decide: bool  # the setting that it was judged by
    purpose: NotRequired[Purpose]
    against: NotRequired[AgainstView]
    request: NotRequired[str]
    weapon: NotRequired[WeaponUsed]
    hide_dc: NotRequired[bool]  # the GM's
    beats: NotRequired[list[str]]  # the GM's


class TestKind(Kind[TestRoll]):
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
        if roll["outcome"] is None:
            expect(roll["dc"] is None and "characters" in roll.get("against", {}), WRONG_VERDICT)
            expect(roll["critical"] == (naturals and is_natural(kept)), WRONG_VERDICT)
            return False
        # A DC that this seat may not know is either within reach or not.
        dcs = (total, total + 1) if roll["dc"] is None else (roll["dc"],)
        possible = [judge(kept, total, dc, naturals_decide=naturals) for dc in dcs]
        expect((roll["outcome"], roll["critical"]) in possible, WRONG_VERDICT)
        return roll["dc"] is not None

    def unamendable(self, roll: TestRoll) -> Fields:
        return less_amendable(roll, *AMENDABLE_IN_A_CHECK, "dc", "outcome")

    def citable_check(self, roll: TestRoll) -> CheckView:
        return roll

    def characters(self, roll: TestRoll) -> list[str | None]:
        return [roll["character"], roll["against"].get("character") if "against" in roll else None]

    def highlight(self, roll: TestRoll) -> Notable | None:
        return "critical" if roll["critical"] else None

    def trial(self, roll: TestRoll) -> Trial | None:
        if roll["dc"] is None or roll["voided"] or roll["overruled"] or roll["physical"]:
            return None
        return Trial(
            roll["character"],
            roll["character_name"],
            roll["skill"],
            roll["dc"] - (roll["total"] - roll["kept"]),
            roll["edge"],
            roll["naturals_decide"],
            roll["outcome"] == "success",
        )
