"""Damage: one die, where low is worst for the target."""

from typing import Literal

from arkadia_client.phrasing import Phrases, joined
from arkadia_client.protocol.fields import Id
from arkadia_client.protocol.kinds.account import (
    Account,
    Tone,
    die_working,
    edge_text,
)
from arkadia_client.protocol.kinds.inputs import NewRoll, RollText, Throw
from arkadia_client.protocol.kinds.judging import (
    WRONG_SUM,
    WRONG_VERDICT,
    expect,
    expect_die,
    less_amendable,
)
from arkadia_client.protocol.kinds.kind import Fields, Kind, Thrown, given
from arkadia_client.protocol.kinds.views import WholeRoll
from arkadia_client.words import SEVERITY_NAME
from arkadia_rules.damage import Severity, judge_damage
from arkadia_rules.dice import Die, Edge, dice_thrown
from arkadia_rules.messages import Message
from arkadia_rules.notation import Typed, TypedDamage


class RollDamage(NewRoll, Throw):
    type: Literal["roll.damage"] = "roll.damage"
    die: Die
    character: Id | None = None
    target: Id | None = None
    cause: Id | None = None


class DamageRoll(WholeRoll):
    kind: Literal["damage"]
    die: int
    edge: Edge
    faces: list[int]
    kept: int
    outcome: Severity
    target: str | None
    target_name: str | None
    cause: str | None


class DamageWords(Phrases):
    on = Message("on {name}", "sur {name}")


_TONES: dict[Severity, Tone] = {"fatigue": "neutral", "severe": "bad", "critical": "dire"}


class DamageKind(Kind[DamageRoll]):
    name = Message("Damage", "Dégâts")
    name_fields = ("target_name",)

    def asked(self, command: NewRoll) -> Fields | None:
        if not isinstance(command, RollDamage):
            return None
        named = given(character=command.character, target=command.target)
        return named | {"edge": command.edge(), "die": command.die}

    def asked_in_text(self, command: RollText, typed: Typed) -> Fields | None:
        if not isinstance(typed, TypedDamage):
            return None
        return given(character=command.character, edge=command.edge(typed.edge), die=typed.die)

    def throws(self, roll: DamageRoll) -> list[Thrown]:
        dice = dice_thrown(roll["die"], roll["edge"]) if roll["die"] else ()
        return [Thrown(dice, roll["faces"], roll["physical"], roll["character"])]

    def judge_again(self, roll: DamageRoll) -> bool:
        expect_die(roll["die"], roll["edge"], roll["faces"])
        kept, severity = judge_damage(roll["faces"], roll["edge"])
        expect(roll["kept"] == kept, WRONG_SUM)
        expect(roll["overruled"] or roll["outcome"] == severity, WRONG_VERDICT)
        return True

    def unamendable(self, roll: DamageRoll) -> Fields:
        return less_amendable(roll, "outcome")

    def account(self, roll: DamageRoll) -> Account:
        die, target = roll["die"], roll["target_name"]
        return Account(
            joined([self.name, f"D{die}", target and DamageWords.on.format(name=target)], " "),
            SEVERITY_NAME[roll["outcome"]],
            _TONES[roll["outcome"]],
            figures=str(roll["kept"]),
            workings=[die_working(die, roll["edge"], roll["faces"], roll["kept"])],
            remarks=[edge_text(roll["edge"])],
            target=target,
        )

    def cited_rolls(self, roll: DamageRoll) -> list[str]:
        return [roll["cause"]] if roll["cause"] else []

    def characters(self, roll: DamageRoll) -> list[str | None]:
        return [roll["character"], roll["target"]]
