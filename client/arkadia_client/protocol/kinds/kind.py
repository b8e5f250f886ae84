"""What the client must know of a kind of roll."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from arkadia_client.protocol.kinds.account import (
    Account,
)
from arkadia_client.protocol.kinds.inputs import NewRoll, RollText
from arkadia_client.protocol.kinds.views import CheckView, WholeRoll
from arkadia_rules.codes import Rollable
from arkadia_rules.dice import Edge
from arkadia_rules.messages import Message
from arkadia_rules.notation import Typed

R = TypeVar("R", bound=WholeRoll)
Fields = dict[str, Any]
Notable = Literal["critical", "worn"]
# Why a test's odds are unknown or do not apply. group: made against several characters' defences.
LeftOut = Literal["masked", "voided", "overruled", "physical", "opposed", "group", "hidden_dc"]


class Thrown(NamedTuple):
    """Dice that one character threw together."""

    dice: tuple[int, ...]  # the size of each die that the rules call for
    faces: list[int]
    physical: bool
    character: str | None


class Trial(NamedTuple):
    """A test whose odds are known: they depend only on how far the DC is above the bonus."""

    character: str | None
    character_name: str | None
    skill: Rollable | None
    needed: int
    edge: Edge
    naturals_decide: bool
    succeeded: bool


class Kind(ABC, Generic[R]):
    """A default is what holds for a roll that stands alone and has one character."""

    name: ClassVar[Message]
    correctable: ClassVar[bool] = True  # whether the GM may amend or overrule it
    is_test: ClassVar[bool] = False  # whether the statistics owe an account of it
    gm_only: ClassVar[tuple[str, ...]] = ()  # its fields that even a reveal withholds
    name_fields: ClassVar[tuple[str, ...]] = ()  # its fields that name a character or a track
    judged_by: ClassVar[tuple[str, ...]] = ()  # its fields that copy a house rule

    # What a command binds the server to

    @abstractmethod
    def asked(self, command: NewRoll) -> Fields | None:
        """The fields that the roll must have. None if the command makes another kind."""

    def asked_in_text(self, command: RollText, typed: Typed) -> Fields | None:
        """The same, for a kind that can be typed."""
        return None

    # Checking it

    @abstractmethod
    def throws(self, roll: R) -> list[Thrown]:
        """In the order that a key gives them."""

    def follows_later_draws(self, roll: R, draw: Callable[[int], int]) -> bool:
        """Whether it agrees with what its key gives after its throws."""
        return True

    @abstractmethod
    def judge_again(self, roll: R) -> bool:
        """Raises RuleError unless the rules give this result. False if its DC is out of sight."""

    @abstractmethod
    def unamendable(self, roll: R) -> Fields:
        """The roll, less the fields that an amendment or an overruling may change."""

    def check_amendment(self, before: R, after: R) -> bool:
        """Raises RuleError if it redraws a settled result. False if it draws one with no key."""
        return True

    def citable_check(self, roll: R) -> CheckView | None:
        """What a later roll copies when it cites this one."""
        return None

    def cited_checks(self, roll: R) -> list[tuple[str, CheckView]]:
        """Each check that it copies, with the id of the roll that it is from."""
        return []

    # Telling it

    @abstractmethod
    def account(self, roll: R) -> Account: ...

    def dodge(self, roll: R) -> tuple[str, str | None] | None:
        """The ids of the attack that it avoids, and of the character who does."""
        return None

    # Search and statistics

    def cited_rolls(self, roll: R) -> list[str]:
        """The ids of the rolls that it rests on."""
        return [cited for cited, _ in self.cited_checks(roll)]

    def characters(self, roll: R) -> list[str | None]:
        """Whoever rolled it, or was its target."""
        return [roll["character"]]

    def highlight(self, roll: R) -> Notable | None:
        """Why a recap would mention it, unless it is voided."""
        return None

    def trial(self, roll: R) -> Trial | LeftOut | None:
        """What it adds to the successes counted against the odds, or why a test adds nothing."""
        return None


def without(fields: Mapping[str, object], *keys: str) -> Fields:
    kept = {**fields}
    for key in keys:
        kept.pop(key, None)
    return kept


def given(**fields: object) -> Fields:
    return {key: value for key, value in fields.items() if value is not None}
