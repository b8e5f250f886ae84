"""Commands that ask for, make and correct rolls."""

from typing import Annotated, Literal

from pydantic import Field

from arkadia_client.protocol import limits
from arkadia_client.protocol.fields import (
    BaseCommand,
    Body,
    Bonus,
    Count,
    Faces,
    Group,
    Hex,
    Id,
    Label,
    Name,
    Note,
    Number,
)
from arkadia_rules.checks import CheckOutcome, Side
from arkadia_rules.codes import Defence, Rollable
from arkadia_rules.damage import Severity
from arkadia_rules.dice import Die
from arkadia_rules.sheet import EscapeSkill
from arkadia_rules.visibility import Purpose, Visibility


class ModifierInput(Body):
    kind: Literal["talent", "circumstance"]
    label: Label = ""
    value: Bonus


Modifiers = Annotated[list[ModifierInput], Field(max_length=limits.MODIFIERS)]


class Against(Body):
    """One character's defence or, for the GM, the same defence of several."""

    character: Id | None = None
    characters: Group | None = None
    defence: Defence | None = None  # PERCEPTION by default, with `characters`


class Throw(Body):
    advantages: Count = 0
    disadvantages: Count = 0
    faces: Faces | None = None  # physical dice, one number a die thrown


class Difficulty(Body):
    dc: Number | None = None
    against: Against | None = None
    hide_dc: bool = False
    purpose: Purpose | None = None


class NewRoll(BaseCommand):
    visibility: Visibility | None = None
    label: Label | None = None
    note: Note | None = None
    commitment: Hex | None = None
    nonce: Hex | None = None


class RollTest(NewRoll, Throw, Difficulty):
    type: Literal["roll.test"] = "roll.test"
    character: Id | None = None
    skill: Rollable | None = None
    using: EscapeSkill | None = None
    modifiers: Modifiers | None = None
    request: Id | None = None
    weapon: Name | None = None  # by its name on the sheet; it gives the skill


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


class RollDamage(NewRoll, Throw):
    type: Literal["roll.damage"] = "roll.damage"
    die: Die
    character: Id | None = None
    target: Id | None = None
    cause: Id | None = None


class RollWear(NewRoll, Throw):
    type: Literal["roll.wear"] = "roll.wear"
    track: Id
    seen: Id | None = None


class RollText(NewRoll, Throw):
    type: Literal["roll.text"] = "roll.text"
    text: Label
    character: Id | None = None
    hide_dc: bool = False
    purpose: Purpose | None = None


class RequestOpen(BaseCommand, Difficulty):
    type: Literal["request.open"] = "request.open"
    characters: Group
    skill: Rollable
    visibility: Visibility | None = None
    label: Label | None = None


class RequestCancel(BaseCommand):
    type: Literal["request.cancel"] = "request.cancel"
    request: Id


class Correction(BaseCommand):
    roll: Id
    note: Note | None = None


class RollReveal(Correction):
    type: Literal["roll.reveal"] = "roll.reveal"


class Revision(Correction):
    cascade: bool = False  # also undo the roll's dependants, which otherwise make it a conflict


class RollVoid(Revision):
    type: Literal["roll.void"] = "roll.void"


class RollAmend(Revision):
    type: Literal["roll.amend"] = "roll.amend"
    dc: Number | None = None
    modifiers: Modifiers | None = None
    skill: Rollable | None = None
    faces: Faces | None = None
    side: Side | None = None  # which test of an opposed roll


class RollOverrule(Revision):
    type: Literal["roll.overrule"] = "roll.overrule"
    outcome: Literal[CheckOutcome, Side, Severity]
