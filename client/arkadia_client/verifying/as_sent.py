"""A roll against the command that asked for it, which only the device that sent it knows.

With `deriving`, this is what a tick adds to the dice. Each check is pure, and raises a `Flaw`.
"""

from collections.abc import Sequence

from arkadia_client.protocol.kinds.inputs import NewRoll, RollText
from arkadia_client.protocol.kinds.opposed import OpposedSide, RollOpposed
from arkadia_client.protocol.kinds.test import RollTest, TestRoll
from arkadia_client.protocol.kinds.views import ModifierView
from arkadia_client.protocol.rolls import OpenRoll
from arkadia_client.protocol.state import CharacterView
from arkadia_client.verifying.deriving import WRONG_DIE, always_on, checks_of, score
from arkadia_client.verifying.findings import require
from arkadia_client.verifying.held import Held
from arkadia_rules.messages import Message
from arkadia_rules.notation import TypedFree, TypedTest, TypedWear
from arkadia_rules.text import fold

OTHER_MODIFIERS = Message(
    "the modifiers are not the sheet’s and those that were sent",
    "les modificateurs ne sont pas ceux de la fiche et ceux qui ont été envoyés",
)
OTHER_DC = Message(
    "the DC is not the one that was asked for", "la DC n’est pas celle qui a été demandée"
)


def check_as_sent(held: Held, command: NewRoll, roll: OpenRoll) -> None:
    """`roll` is of the command's kind, and has passed `derive_again`."""
    if isinstance(command, RollText):
        typed = command.parsed()
        if isinstance(typed, TypedTest | TypedFree):
            check_typed_modifiers(held, typed, roll)
        if isinstance(typed, TypedWear) and roll["kind"] == "wear":
            require(fold(roll["track_name"]) == fold(typed.track), WRONG_DIE)
        elif isinstance(typed, TypedTest) and roll["kind"] == "test":
            require(not roll.keys() & {"weapon", "spell"}, OTHER_MODIFIERS)
            # A typed test of a requested skill answers that request, and takes its DC.
            if "request" in roll:
                require(roll["request"] in held.requests or not held.settings, OTHER_DC)
            else:
                meant = RollTest.model_construct(dc=typed.dc, hide_dc=command.hide_dc)
                check_sent_dc(held, meant, roll)
    elif isinstance(command, RollTest) and roll["kind"] == "test":
        check_sent_modifiers(held, command, roll, "")
        check_sent_skill(held, command, roll)
        if command.request is None:
            check_sent_dc(held, command, roll)
    elif isinstance(command, RollOpposed):
        for name in checks_of(roll):
            check_sent_modifiers(held, getattr(command, name), roll, name)


def check_sent_modifiers(
    held: Held, sent: RollTest | OpposedSide, roll: OpenRoll, side: str
) -> None:
    character, check = checks_of(roll)[side]
    due: list[ModifierView] = [
        {"kind": each.kind, "label": each.label, "value": each.value}
        for each in sent.modifiers or ()
    ]
    sheet, code = held.sheets.get(character or ""), check["skill"]
    if sheet and code:
        skill: ModifierView = {
            "kind": "skill",
            "label": code,
            "value": score(sheet, code, sent.using),
        }
        due = [skill, *always_on(sheet, [code]), *due]
    _require_modifiers(check["modifiers"], due, character, sheet)


def check_typed_modifiers(held: Held, typed: TypedTest | TypedFree, roll: OpenRoll) -> None:
    sheet = held.sheets.get(roll["character"] or "")
    due: list[ModifierView] = []
    for term in typed.terms:
        if term.code is None:
            due.append({"kind": "circumstance", "label": "", "value": term.value})
        elif sheet:
            value = term.value * score(sheet, term.code)
            due.append({"kind": "skill", "label": term.code, "value": value})
        else:  # a seat that holds the state holds the sheet of whoever it may roll for
            require(roll["character"] and not held.settings, OTHER_MODIFIERS)
    if sheet and isinstance(typed, TypedTest):
        due += always_on(sheet, [term.code for term in typed.terms if term.code])
    shown = roll["modifiers"] if roll["kind"] == "test" or roll["kind"] == "free" else []
    _require_modifiers(shown, due, roll["character"], sheet)


def check_sent_skill(held: Held, command: RollTest, roll: TestRoll) -> None:
    """Where the command names no skill, its weapon or its spell gives one."""
    require(fold(roll.get("spell", "")) == fold(command.spell or ""), OTHER_MODIFIERS)
    wielded = roll["weapon"]["name"] if "weapon" in roll else ""
    require(command.spell or fold(wielded) == fold(command.weapon or ""), OTHER_MODIFIERS)
    sheet = held.sheets.get(roll["character"] or "")
    if sheet and command.weapon and not command.skill:
        named = (each for each in sheet["weapons"] if fold(each["name"]) == fold(command.weapon))
        require(roll["skill"] in [each["skill"] for each in named], OTHER_MODIFIERS)


def check_sent_dc(held: Held, command: RollTest, roll: TestRoll) -> None:
    require("request" not in roll, OTHER_DC)
    require(roll.get("hide_dc", False) <= command.hide_dc, OTHER_DC)
    require(("against" in roll) == (command.against is not None), OTHER_DC)
    if against := command.against:
        shown = roll["against"]
        asked = against.defence or "PERCEPTION", against.character
        require((shown["defence"], shown.get("character")) == asked, OTHER_DC)
    elif command.dc is not None:
        require(roll["dc"] == command.dc, OTHER_DC)
    elif held.settings:
        require(roll["dc"] == held.settings["default_dc"], OTHER_DC)


def _require_modifiers(
    shown: Sequence[ModifierView],
    due: list[ModifierView],
    character: str | None,
    sheet: CharacterView | None,
) -> None:
    """Without the character's sheet, the roll must at least have those that were sent."""
    is_whole = sheet is not None or character is None
    require(shown == due if is_whole else all(each in shown for each in due), OTHER_MODIFIERS)
