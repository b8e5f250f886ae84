"""The parts that the commands of several kinds of roll share."""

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
    Note,
    Number,
)
from arkadia_rules import notation
from arkadia_rules.codes import Defence
from arkadia_rules.dice import Edge, net_edge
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

    def edge(self, typed: Edge = "plain") -> Edge:
        """`typed` is the edge that a typed roll's text adds."""
        return net_edge(
            self.advantages + (typed == "advantage"), self.disadvantages + (typed == "disadvantage")
        )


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

    def has_faces(self) -> bool:
        """Whether it gives the faces of physical dice."""
        return isinstance(self, Throw) and self.faces is not None


class RollText(NewRoll, Throw):
    type: Literal["roll.text"] = "roll.text"
    text: Label
    character: Id | None = None
    hide_dc: bool = False
    purpose: Purpose | None = None

    def parsed(self) -> notation.Typed:
        return notation.parse(self.text, hidden=self.visibility not in (None, "public"))
