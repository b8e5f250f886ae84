"""A free roll: any dice, summed, with no outcome."""

from dataclasses import asdict
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from arkadia_client.phrasing import joined, numeral
from arkadia_client.protocol.kinds.account import (
    Account,
    Face,
    Working,
    difficulty_text,
    sum_text,
)
from arkadia_client.protocol.kinds.inputs import NewRoll, RollText
from arkadia_client.protocol.kinds.judging import (
    IMPOSSIBLE_DICE,
    WRONG_SUM,
    WRONG_VERDICT,
    bonus_of,
    expect,
    expect_faces,
    less_amendable,
)
from arkadia_client.protocol.kinds.kind import Fields, Kind, Thrown, given
from arkadia_client.protocol.kinds.test import TestWords
from arkadia_client.protocol.kinds.views import ModifierView, WholeRoll
from arkadia_rules import limits
from arkadia_rules.free import DiceGroup, dice_of, sum_dice
from arkadia_rules.messages import Message
from arkadia_rules.notation import Typed, TypedFree


class DiceGroupView(TypedDict):
    """One term of a free roll. Its dice are the next `count` of the roll's `faces`."""

    count: int
    sides: int
    sign: int  # 1 or -1
    keep: int  # how many of them count
    highest: bool  # which end is kept


class FreeRoll(WholeRoll):
    kind: Literal["free"]
    formula: str
    dice: list[DiceGroupView]
    faces: list[int]
    dropped: list[int]  # indexes into `faces`
    modifiers: list[ModifierView]
    total: int
    outcome: None
    dc: NotRequired[int]  # of a day's danger roll


def _groups(roll: FreeRoll) -> list[DiceGroup]:
    return [
        DiceGroup(each["count"], each["sides"], each["keep"], each["highest"], each["sign"])
        for each in roll["dice"]
    ]


class FreeKind(Kind[FreeRoll]):
    name = Message("Free roll", "Jet libre")

    def asked(self, command: NewRoll) -> None:
        return None

    def asked_in_text(self, command: RollText, typed: Typed) -> Fields | None:
        if not isinstance(typed, TypedFree):
            return None
        return given(character=command.character, dice=[asdict(group) for group in typed.dice])

    def throws(self, roll: FreeRoll) -> list[Thrown]:
        return [Thrown(dice_of(_groups(roll)), roll["faces"], roll["physical"], roll["character"])]

    def judge_again(self, roll: FreeRoll) -> bool:
        expect("dc" not in roll or roll["visibility"] == "secret", WRONG_VERDICT)  # a danger roll
        groups = _groups(roll)
        for group in groups:
            fits = 0 <= group.keep <= group.count and 1 <= group.sides <= limits.SIDES
            expect(fits and group.sign in (1, -1), IMPOSSIBLE_DICE)
        expect(sum(group.count for group in groups) <= limits.DICE, IMPOSSIBLE_DICE)
        expect_faces(roll["faces"], dice_of(groups))
        total, dropped = sum_dice(groups, roll["faces"])
        total += bonus_of(roll["modifiers"])
        expect((roll["total"], roll["dropped"]) == (total, list(dropped)), WRONG_SUM)
        return True

    def unamendable(self, roll: FreeRoll) -> Fields:
        return less_amendable(roll, "modifiers", "total")

    def account(self, roll: FreeRoll) -> Account:
        formula, modifiers, total = roll["formula"], roll["modifiers"], roll["total"]
        thrown = enumerate(zip(dice_of(_groups(roll)), roll["faces"], strict=True))
        faces = [Face(sides, face, index not in roll["dropped"]) for index, (sides, face) in thrown]
        dc = roll.get("dc")
        bar = difficulty_text(dc, None)
        sums = joined([sum_text(modifiers, total), bar], " ")
        working = Working(formula, faces, sums, modifiers=modifiers, total=total, dc=dc)
        if dc is None:
            return Account(formula, numeral(total), workings=[working])
        verdict = TestWords.reached if total >= dc else TestWords.not_reached
        figures = joined([numeral(total), bar], " ")
        return Account(formula, verdict, figures=figures, workings=[working])
