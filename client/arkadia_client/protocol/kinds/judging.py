"""The steps of judging a roll again that several kinds share."""

from collections.abc import Mapping

from arkadia_client.protocol.kinds.kind import Fields, without
from arkadia_client.protocol.kinds.views import CheckView, ModifierView
from arkadia_rules.checks import D20
from arkadia_rules.dice import DICE, Edge, check_faces, dice_thrown, keep
from arkadia_rules.messages import Message, RuleError

IMPOSSIBLE_DICE = Message(
    "the roll’s faces cannot come from its dice", "les faces du jet ne peuvent venir de ses dés"
)
WRONG_SUM = Message(
    "the roll’s kept die or total does not follow from its faces",
    "le dé gardé ou le total du jet ne découle pas de ses faces",
)
WRONG_VERDICT = Message(
    "the roll’s verdict is not the one that the rules give",
    "le verdict du jet n’est pas celui que donnent les règles",
)
DICE_CHANGED = Message(
    "it changes what no correction may: whose roll it is, what was rolled, or a server die",
    "elle change ce qu’aucune correction ne peut changer\u00a0: l’auteur du jet, ce qui a été "
    "lancé, ou un dé du serveur",
)

AMENDABLE_IN_A_CHECK = "skill", "modifiers", "total", "critical"


def expect(condition: object, otherwise: Message) -> None:
    if not condition:
        raise RuleError(otherwise)


def expect_faces(faces: list[int], dice: tuple[int, ...]) -> None:
    try:
        check_faces(faces, dice)
    except RuleError:
        raise RuleError(IMPOSSIBLE_DICE) from None


def expect_die(die: int, edge: Edge, faces: list[int]) -> None:
    """One of the game's dice, thrown twice if it has an edge."""
    expect(die in DICE, IMPOSSIBLE_DICE)
    expect_faces(faces, dice_thrown(die, edge))


def bonus_of(modifiers: list[ModifierView]) -> int:
    return sum(modifier["value"] for modifier in modifiers)


def expect_check(check: CheckView) -> None:
    expect_die(D20, check["edge"], check["faces"])
    kept = keep(check["faces"], check["edge"])
    total = kept + bonus_of(check["modifiers"])
    expect((check["kept"], check["total"]) == (kept, total), WRONG_SUM)


def less_amendable(part: Mapping[str, object], *amendable: str) -> Fields:
    """The faces of physical dice may have been misread, so they can always be amended."""
    return without(part, *amendable, *(("faces", "kept", "dropped") if part["physical"] else ()))
