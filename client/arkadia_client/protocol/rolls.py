"""A roll as one seat sees it."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from arkadia_rules.checks import CheckOutcome, ModifierKind, Side
from arkadia_rules.codes import Defence, Rollable
from arkadia_rules.damage import Severity
from arkadia_rules.dice import Edge
from arkadia_rules.settings import WearEnd
from arkadia_rules.visibility import Purpose, Visibility
from arkadia_rules.wear import WearOutcome

RollKind = Literal["test", "opposed", "damage", "wear", "free"]


class RollHeading(TypedDict):
    id: str
    visibility: Visibility
    character: str | None
    voided: bool


class MaskedRoll(RollHeading):
    kind: RollKind
    masked: Literal[True]


class ProofView(TypedDict):
    commitment: str
    key: str
    nonce: str


class WholeRoll(RollHeading):
    masked: Literal[False]
    at: str
    seat: str  # who sent it
    session: str | None
    character_name: str | None  # names are as they were when it was made
    label: str | None
    physical: bool
    revealed: bool
    overruled: bool
    proof: NotRequired[ProofView]
    note: NotRequired[str]  # the GM's


class ModifierView(TypedDict):
    kind: ModifierKind
    label: str  # a skill's is its code
    value: int


class CheckView(TypedDict):
    skill: Rollable | None
    edge: Edge
    faces: list[int]
    kept: int
    modifiers: list[ModifierView]
    total: int


class AgainstView(TypedDict):
    defence: Defence
    character: NotRequired[str]
    character_name: NotRequired[str]
    characters: NotRequired[list[str]]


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


class WearRoll(WholeRoll):
    kind: Literal["wear"]
    track: str
    track_name: str
    die: int  # 0, with no faces, when a blind track was already spent
    threshold: int
    edge: Edge
    faces: list[int]
    kept: int | None
    die_after: int
    outcome: WearOutcome
    wear_ends: WearEnd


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


OpenRoll = TestRoll | OpposedRoll | DamageRoll | WearRoll | FreeRoll
RollView = OpenRoll | MaskedRoll
