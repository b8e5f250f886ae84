"""A new roll, derived again from what the seat held just before it.

Each check is pure. It raises a `Flaw`, or lists what it checked and what it could not.
"""

from collections.abc import Collection, Iterator
from typing import cast

from arkadia_client.protocol.kinds.test import TestRoll
from arkadia_client.protocol.kinds.views import CheckView, ModifierView
from arkadia_client.protocol.kinds.wear import WearRoll
from arkadia_client.protocol.rolls import OpenRoll, RollView
from arkadia_client.protocol.state import CharacterView, RequestView
from arkadia_client.verifying.findings import Checked, Finding, Unproved, require
from arkadia_client.verifying.held import Held
from arkadia_rules.checks import ModifierKind
from arkadia_rules.codes import ROLLABLE, Derived, Skill
from arkadia_rules.messages import Message
from arkadia_rules.wear import usable_die

WRONG_SKILL = Message(
    "the skill’s modifier is not the sheet’s",
    "le modificateur de compétence n’est pas celui de la fiche",
)
WRONG_TRAIT = Message(
    "a talent or condition that is always on is missing from the roll, or changed",
    "un talent ou un état toujours actif manque au jet, ou a été modifié",
)
WRONG_WEAPON = Message(
    "the roll’s weapon or spell is not the sheet’s",
    "l’arme ou le sort du jet n’est pas celui de la fiche",
)
WRONG_DIE = Message(
    "the wear test’s die or threshold is not its track’s",
    "le dé ou le seuil du test d’usure n’est pas celui de sa jauge",
)
WRONG_DEFENCE = Message(
    "the DC is not the defence on the target’s sheet",
    "la DC n’est pas la défense inscrite sur la fiche de la cible",
)
NOT_AS_REQUESTED = Message(
    "the roll is not the one that its request awaited, with that skill, DC and visibility",
    "le jet n’est pas celui qu’attendait sa demande, avec cette compétence, cette DC et "
    "cette visibilité",
)
DC_HIDDEN = Message(
    "the DC of a player’s own roll is hidden, which only the GM may do",
    "la DC du jet d’un joueur est cachée, ce qui est réservé au MJ",
)


def derive_again(held: Held, roll: OpenRoll, sent_by: str | None, *, opened: bool) -> list[Finding]:
    """`sent_by` is the sender's role, if known. An `opened` roll is as the table would see it."""
    found: list[Finding] = []
    for character, check in checks_of(roll).values():
        found += check_modifiers(held, character, check["modifiers"], check, _may_be_text(roll))
    if roll["kind"] == "free":
        found += check_modifiers(held, roll["character"], roll["modifiers"], None, True)
    elif roll["kind"] == "wear":
        found += check_track(held, roll)
    elif roll["kind"] == "test":
        check_weapon(held, roll)
        found += check_request(held, roll) + check_dc(held, roll, sent_by, opened=opened)
    return found


def checks_of(roll: OpenRoll) -> dict[str, tuple[str | None, CheckView]]:
    """Each D20 that the roll throws itself, and whose it is: by side, or under "" for a test."""
    if roll["kind"] == "opposed":
        sides = {"first": roll["first"], "second": roll["second"]}
        return {name: (side["character"], side) for name, side in sides.items() if not side["roll"]}
    return {"": (roll["character"], roll)} if roll["kind"] == "test" else {}


def score(sheet: CharacterView, code: str, using: Skill | None = None) -> int:
    """`using` is the skill chosen for an EVASION, which an override ignores."""
    if using and code == "EVASION" and code not in sheet["overrides"]:
        code = using
    return sheet["derived"].get(cast(Derived, code), sheet["skills"].get(cast(Skill, code), 0))


def scores(sheet: CharacterView, code: str) -> set[int]:
    """A record does not say which skill an EVASION used."""
    return {score(sheet, code), score(sheet, code, "DEX"), score(sheet, code, "FOR")}


def always_on(sheet: CharacterView, codes: Collection[str]) -> Iterator[ModifierView]:
    kinds: tuple[ModifierKind, ...] = "talent", "circumstance"
    for kind, traits in zip(kinds, (sheet["talents"], sheet["conditions"]), strict=True):
        for trait in traits:
            if trait["always"] and (not trait["skills"] or {*codes} & {*trait["skills"]}):
                yield {"kind": kind, "label": trait["label"], "value": trait["value"]}


def skills_in(modifiers: list[ModifierView]) -> list[ModifierView]:
    return [each for each in modifiers if each["kind"] == "skill"]


def _may_be_text(roll: OpenRoll) -> bool:
    """Typed text names no weapon, spell or side, and has a defence only from a request."""
    named = roll.keys() & {"weapon", "spell", "first"}
    return not named and ("against" not in roll or "request" in roll)


def check_modifiers(
    held: Held,
    character: str | None,
    modifiers: list[ModifierView],
    check: CheckView | None,
    may_be_text: bool,
) -> list[Finding]:
    """One finding for each. A free roll has no `check`, and takes no talent or condition."""
    skills = skills_in(modifiers)
    codes = [each["label"] for each in skills]
    require(all(character and code in ROLLABLE for code in codes), WRONG_SKILL)
    require(check is None or check["skill"] == next(iter(codes), None), WRONG_SKILL)
    sheet = held.sheets.get(character or "")
    if sheet is None:
        return [Unproved.NO_SHEET if character else Unproved.TYPED] * len(modifiers)
    typed = list(modifiers)
    for skill in skills:
        possible = scores(sheet, skill["label"])
        if skill["value"] in possible:
            typed.remove(skill)
        else:  # "d20 - FOR" subtracts it
            require(may_be_text and -skill["value"] in possible, WRONG_SKILL)
    for trait in always_on(sheet, codes) if check else ():
        require(trait in typed, WRONG_TRAIT)
        typed.remove(trait)
    found: list[Finding] = [Checked.MODIFIERS] * (len(modifiers) - len(typed))
    return found + [Unproved.TYPED] * len(typed)


def check_weapon(held: Held, roll: TestRoll) -> None:
    if (sheet := held.sheets.get(roll["character"] or "")) is None:
        return
    die = roll["weapon"]["die"] if "weapon" in roll else None
    if "spell" in roll:
        known = [(spell["name"], spell["die"]) for spell in sheet.get("spells", [])]
        require((roll["spell"], die) in known and roll["skill"] == "ARCANE", WRONG_WEAPON)
    elif "weapon" in roll:
        carried = [(weapon["name"], weapon["die"]) for weapon in sheet["weapons"]]
        require((roll["weapon"]["name"], die) in carried, WRONG_WEAPON)


def check_track(held: Held, roll: WearRoll) -> list[Finding]:
    if (track := held.tracks.get(roll["track"])) is None:
        return [Unproved.NO_TRACK]
    due = usable_die(track.die, roll["wear_ends"]), track.threshold
    require((roll["die"], roll["threshold"]) == due, WRONG_DIE)
    return [Checked.TRACKS]


def has_the_visibility_of(request: RequestView | None, answer: RollView) -> bool:
    """Both show theirs even when masked. An answer that was turned blind may never be revealed."""
    return request is None or request["visibility"] == answer["visibility"]


def check_request(held: Held, roll: TestRoll) -> list[Finding]:
    if "request" not in roll:
        return []
    request = held.requests.get(roll["request"])
    require(request is None or roll["character"] in request["awaited"], NOT_AS_REQUESTED)
    require(request is None or roll.get("day") == request.get("day"), NOT_AS_REQUESTED)
    require(has_the_visibility_of(request, roll), NOT_AS_REQUESTED)
    if request is None or request["masked"]:
        return [Unproved.NO_REQUEST]
    asked = request.get("skill"), _defence_in(request)
    require((roll["skill"], _defence_in(roll)) == asked, NOT_AS_REQUESTED)
    if "against" in request:  # a defence is read when each one rolls
        return []
    # Only the GM holds a hidden DC, and never needs an opening to read a roll.
    require(roll["dc"] == request.get("dc"), NOT_AS_REQUESTED)
    require(roll.get("hide_dc", False) == request.get("hide_dc", False), NOT_AS_REQUESTED)
    return [] if roll["dc"] is None else [Checked.DCS]


def check_dc(held: Held, roll: TestRoll, sent_by: str | None, *, opened: bool) -> list[Finding]:
    may_hide = sent_by != "player" or "request" in roll
    require(may_hide or not roll.get("hide_dc"), DC_HIDDEN)
    if "against" not in roll:
        require(may_hide or roll["dc"] is not None, DC_HIDDEN)
        return []
    require(may_hide or "characters" not in roll["against"], DC_HIDDEN)
    target = held.sheets.get(roll["against"].get("character", ""))
    if roll["dc"] is None:
        require(may_hide or opened or target is None, DC_HIDDEN)
        return []
    if target is None:
        return [Unproved.NO_SHEET]
    require(roll["dc"] == target["derived"].get(roll["against"]["defence"]), WRONG_DEFENCE)
    return [Checked.DCS]


def _defence_in(asked: RequestView | TestRoll) -> tuple[str, str | None] | None:
    against = asked.get("against")
    return (against["defence"], against.get("character")) if against else None
