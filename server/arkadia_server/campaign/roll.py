"""A roll as the log records it: faces, modifiers and verdict, so that replay never judges."""

from msgspec import Struct, field

from arkadia_rules.checks import CheckOutcome, Modifier, Side
from arkadia_rules.codes import Defence, Rollable
from arkadia_rules.damage import Severity
from arkadia_rules.dice import Edge
from arkadia_rules.free import DiceGroup
from arkadia_rules.settings import WearEnd
from arkadia_rules.visibility import Purpose, Visibility
from arkadia_rules.wear import WearOutcome


class Named(Struct, frozen=True):
    """A character or a track, under the name that it had then."""

    id: str
    name: str


class Audience(Struct, frozen=True, omit_defaults=True):
    """Who sees a roll. It is fixed when the roll is made; only a reveal widens it."""

    visibility: Visibility
    readers: tuple[str, ...] = ()  # the seats that see a private roll whole
    revealed: bool = False

    @property
    def effective(self) -> Visibility:
        return "public" if self.revealed else self.visibility


class Check(Struct, frozen=True):
    skill: Rollable | None
    edge: Edge
    faces: tuple[int, ...]
    kept: int
    modifiers: tuple[Modifier, ...]
    total: int


class Defender(Struct, frozen=True):
    character: Named
    owner: str | None
    value: int


class Defences(Struct, frozen=True):
    defence: Defence
    defenders: tuple[Defender, ...]
    several: bool  # asked of a list, so the roll has no single outcome


class Wielded(Struct, frozen=True):
    name: str
    die: int


class Result(Struct, frozen=True, omit_defaults=True, tag_field="kind"):
    pass


class TestResult(Result, frozen=True, tag="test"):
    check: Check
    naturals_decide: bool
    dc: int | None = None
    outcome: CheckOutcome | None = None
    critical: bool = False
    hide_dc: bool = False
    against: Defences | None = None
    beats: tuple[str, ...] = ()
    purpose: Purpose | None = None
    request: str | None = None
    weapon: Wielded | None = None


class Contender(Struct, frozen=True, omit_defaults=True):
    character: Named | None
    check: Check
    physical: bool
    natural: bool
    cites: str | None = None


class OpposedResult(Result, frozen=True, tag="opposed"):
    first: Contender
    second: Contender
    attacker: Side | None
    outcome: Side
    coin: Side | None = None
    purpose: Purpose | None = None


class DamageResult(Result, frozen=True, tag="damage"):
    die: int
    edge: Edge
    faces: tuple[int, ...]
    kept: int
    outcome: Severity
    target: Named | None = None
    cause: str | None = None


class WearResult(Result, frozen=True, tag="wear"):
    track: Named
    die: int
    threshold: int
    ends: WearEnd
    edge: Edge
    faces: tuple[int, ...]
    kept: int | None
    die_after: int
    outcome: WearOutcome


class FreeResult(Result, frozen=True, tag="free"):
    formula: str
    dice: tuple[DiceGroup, ...]
    faces: tuple[int, ...]
    dropped: tuple[int, ...]
    modifiers: tuple[Modifier, ...]
    total: int


AnyResult = TestResult | OpposedResult | DamageResult | WearResult | FreeResult


class Proof(Struct, frozen=True):
    commitment: str
    key: str
    nonce: str


class Roll(Struct, frozen=True, omit_defaults=True):
    id: str
    at: str
    seat: str
    audience: Audience = field(name="reach")
    result: AnyResult
    session: str | None = None
    character: Named | None = None
    label: str | None = None
    note: str | None = None
    physical: bool = False
    proof: Proof | None = None
    salt: str | None = None  # of its seal, when the table sees it masked
    voided: bool = False
    overruled: bool = False

    def cited(self) -> list[str]:
        match self.result:
            case OpposedResult(first=first, second=second):
                return [side.cites for side in (first, second) if side.cites]
            case DamageResult(cause=str(cause)):
                return [cause]
        return []

    def characters(self) -> list[str]:
        """Everyone that it involves."""
        named = [self.character]
        match self.result:
            case TestResult(against=Defences(defenders=defenders)):
                named += [defender.character for defender in defenders]
            case OpposedResult(second=second):
                named.append(second.character)
            case DamageResult(target=target):
                named.append(target)
        return [character.id for character in named if character]
