"""An opposed test: two tests, and the higher wins. A dodge or a block is one."""

from collections.abc import Callable
from typing import Literal, NotRequired

from arkadia_client.phrasing import Phrases, Words, joined, numeral
from arkadia_client.protocol.fields import Id
from arkadia_client.protocol.kinds.account import (
    Account,
    check_working,
    titled,
    versus,
)
from arkadia_client.protocol.kinds.inputs import Modifiers, NewRoll, Throw
from arkadia_client.protocol.kinds.judging import (
    AMENDABLE_IN_A_CHECK,
    DICE_CHANGED,
    IMPOSSIBLE_DICE,
    WRONG_VERDICT,
    expect,
    expect_check,
    less_amendable,
)
from arkadia_client.protocol.kinds.kind import (
    Fields,
    Kind,
    LeftOut,
    Thrown,
    given,
    without,
)
from arkadia_client.protocol.kinds.views import CheckView, WholeRoll
from arkadia_client.words import CODE_NAME
from arkadia_rules.checks import D20, Side, coin_side, is_natural, winner
from arkadia_rules.codes import Rollable
from arkadia_rules.dice import dice_thrown
from arkadia_rules.messages import Message
from arkadia_rules.sheet import EscapeSkill
from arkadia_rules.visibility import Purpose

COIN = 2


class OpposedSide(Throw):
    """A new test, or a `roll` already made."""

    character: Id | None = None
    skill: Rollable | None = None
    using: EscapeSkill | None = None
    modifiers: Modifiers | None = None
    roll: Id | None = None


class RollOpposed(NewRoll):
    type: Literal["roll.opposed"] = "roll.opposed"
    first: OpposedSide
    second: OpposedSide
    attacker: Side | None = None
    purpose: Purpose | None = None

    def has_faces(self) -> bool:
        return self.first.faces is not None or self.second.faces is not None


class SideView(CheckView):
    character: str | None
    character_name: str | None
    roll: str | None  # the test that it cites; then no die was thrown for it
    physical: bool
    critical: bool  # a natural 1 or 20, which decides nothing here


class OpposedRoll(WholeRoll):
    kind: Literal["opposed"]
    first: SideView
    second: SideView
    attacker: Side | None
    coin: bool
    outcome: Side
    purpose: NotRequired[Purpose]


class OpposedWords(Phrases):
    wins = Message("{name} wins", "{name} l’emporte")
    first = Message("The first", "Le premier")
    second = Message("The second", "Le second")
    dodged = Message("Dodged", "Esquive réussie")
    not_dodged = Message("Dodge failed", "Esquive ratée")
    blocked = Message("Blocked", "Blocage réussi")
    not_blocked = Message("Block failed", "Blocage raté")
    coin = Message("A tie, settled by a coin", "Égalité, jouée à pile ou face")
    tie = Message("A tie goes to the attacker", "L’égalité profite à l’attaquant")


# The verdicts of a parry: lost, then won.
_PARRIES = {
    "ESQUIVE": (OpposedWords.not_dodged, OpposedWords.dodged),
    "BLOCAGE": (OpposedWords.not_blocked, OpposedWords.blocked),
}
_OTHER: dict[Side, Side] = {"second": "first", "first": "second"}


def _sides(roll: OpposedRoll) -> tuple[SideView, SideView]:
    return roll["first"], roll["second"]


def _asked_of(side: OpposedSide) -> Fields:
    if side.roll is not None:
        return {"roll": side.roll}
    named = given(character=side.character, skill=side.skill)
    return named | {"roll": None, "physical": False, "edge": side.edge()}


def _contest(roll: OpposedRoll, actor: Side, subject: Words, verdict: Words) -> Account:
    own, other = roll[actor], roll[_OTHER[actor]]
    tied = own["total"] == other["total"] and not roll["overruled"]
    return Account(
        subject,
        verdict,
        figures=joined([numeral(own["total"]), versus(numeral(other["total"]))], " "),
        workings=[check_working(side, who=side["character_name"]) for side in (own, other)],
        remarks=[(OpposedWords.coin if roll["coin"] else OpposedWords.tie) if tied else None],
        actor=own["character_name"] or "",
        target=other["character_name"],
        purpose=roll.get("purpose"),
    )


def _defender(roll: OpposedRoll) -> Side | None:
    """The side that dodges or blocks. With no `attacker`, the attack is the test that is cited."""
    for side, other in _OTHER.items():
        attacks = roll["attacker"] == other if roll["attacker"] else roll[other]["roll"]
        if attacks and roll[side]["skill"] in _PARRIES and _thrower(roll) in (None, side):
            return side
    return None


def _thrower(roll: OpposedRoll) -> Side | None:
    """The side that threw, if the other is cited."""
    if bool(roll["first"]["roll"]) == bool(roll["second"]["roll"]):
        return None
    return "second" if roll["first"]["roll"] else "first"


def _parry(roll: OpposedRoll, side: Side) -> Account:
    defender, attacker = roll[side], roll[_OTHER[side]]
    skill, won = defender["skill"], roll["outcome"] == side
    assert skill
    subject = joined([CODE_NAME[skill], versus(attacker["character_name"])], " ")
    return _contest(roll, side, subject, _PARRIES[skill][won])._replace(
        tone="good" if won else "bad", foe=attacker["character"]
    )


class OpposedKind(Kind[OpposedRoll]):
    name = Message("Opposed test", "Test en opposition")
    is_test = True

    def asked(self, command: NewRoll) -> Fields | None:
        if not isinstance(command, RollOpposed):
            return None
        first, second = _asked_of(command.first), _asked_of(command.second)
        return {"first": first, "second": second, "attacker": command.attacker}

    def throws(self, roll: OpposedRoll) -> list[Thrown]:
        return [
            Thrown(
                dice_thrown(D20, side["edge"]), side["faces"], side["physical"], side["character"]
            )
            for side in _sides(roll)
            if not side["roll"]  # a cited test's dice belong to that test
        ]

    def follows_later_draws(self, roll: OpposedRoll, draw: Callable[[int], int]) -> bool:
        return not roll["coin"] or roll["outcome"] == coin_side(draw(COIN))

    def judge_again(self, roll: OpposedRoll) -> bool:
        for side in _sides(roll):
            expect_check(side)
            expect(side["critical"] == is_natural(side["kept"]), WRONG_VERDICT)
            expect(roll["physical"] or side["roll"] or not side["physical"], IMPOSSIBLE_DICE)
        best = winner(roll["first"]["total"], roll["second"]["total"], roll["attacker"])
        expect(roll["coin"] == (best is None), WRONG_VERDICT)
        expect(roll["overruled"] or best in (None, roll["outcome"]), WRONG_VERDICT)
        return True

    def unamendable(self, roll: OpposedRoll) -> Fields:
        first, second = (
            side if side["roll"] else less_amendable(side, *AMENDABLE_IN_A_CHECK)
            for side in _sides(roll)
        )
        return without(roll, "outcome", "coin") | {"first": first, "second": second}

    def check_amendment(self, before: OpposedRoll, after: OpposedRoll) -> bool:
        if not after["coin"]:
            return True
        tossed = before["coin"] and not before["overruled"]
        expect(not tossed or after["outcome"] == before["outcome"], DICE_CHANGED)
        return tossed

    def cited_checks(self, roll: OpposedRoll) -> list[tuple[str, CheckView]]:
        return [(side["roll"], side) for side in _sides(roll) if side["roll"] is not None]

    def account(self, roll: OpposedRoll) -> Account:
        if defender := _defender(roll):
            return _parry(roll, defender)
        best = roll[roll["outcome"]]["character_name"] or getattr(OpposedWords, roll["outcome"])
        subject = titled(self.name, roll.get("purpose"))
        return _contest(
            roll, _thrower(roll) or "first", subject, OpposedWords.wins.format(name=best)
        )

    def dodge(self, roll: OpposedRoll) -> tuple[str, str | None] | None:
        side = roll["outcome"]
        attack = roll[_OTHER[side]]["roll"]
        if attack and roll[side]["skill"] == "ESQUIVE" and _defender(roll) == side:
            return attack, roll[side]["character"]
        return None

    def trial(self, roll: OpposedRoll) -> LeftOut:
        return "opposed"

    def characters(self, roll: OpposedRoll) -> list[str | None]:
        return [side["character"] for side in _sides(roll)]
