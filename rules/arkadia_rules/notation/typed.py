"""What a typed roll asks for."""

from dataclasses import dataclass

from arkadia_rules.codes import Rollable
from arkadia_rules.dice import Die, Edge
from arkadia_rules.free import DiceGroup
from arkadia_rules.visibility import Visibility


@dataclass(frozen=True, slots=True)
class Term:
    """A flat number, or one of the character's values, and then `value` is its sign."""

    code: Rollable | None
    value: int


@dataclass(frozen=True, slots=True, kw_only=True)
class _Roll:
    visibility: Visibility | None = None
    label: str | None = None
    edge: Edge = "plain"


@dataclass(frozen=True, slots=True)
class TypedTest(_Roll):
    terms: tuple[Term, ...]
    dc: int | None


@dataclass(frozen=True, slots=True)
class TypedFree(_Roll):
    """Its edge is always plain: the dice say it all, and `d20 avantage` is `2d20kh1`."""

    dice: tuple[DiceGroup, ...]
    terms: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class TypedDamage(_Roll):
    die: Die


@dataclass(frozen=True, slots=True)
class TypedWear(_Roll):
    track: str


Typed = TypedTest | TypedFree | TypedDamage | TypedWear
