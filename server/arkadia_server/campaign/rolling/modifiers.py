"""The three kinds of modifier, read off a sheet or given with the roll."""

from collections.abc import Collection, Sequence
from typing import cast

from arkadia_client.protocol.kinds.views import ModifierView
from arkadia_client.protocol.roll_commands import ModifierInput
from arkadia_rules.checks import Modifier, ModifierKind
from arkadia_rules.codes import SKILLS, Derived, Rollable
from arkadia_rules.messages import Message
from arkadia_rules.sheet import EscapeSkill
from arkadia_server.campaign.decision import MISPLACED
from arkadia_server.campaign.state import Character, Trait

BUT_FOR_EVASION = Message("but for EVASION", "en dehors d’une Évasion")


def skill(character: Character, code: Rollable, using: EscapeSkill | None = None) -> Modifier:
    if using and code != "EVASION":
        raise MISPLACED(field="using", context=BUT_FOR_EVASION)
    read = using if using and "EVASION" not in character.overrides else code
    if read in SKILLS:
        return Modifier("skill", code, character.skills.get(read, 0))
    return Modifier("skill", code, character.derived[cast(Derived, read)])


def lasting(character: Character, codes: Collection[Rollable]) -> list[Modifier]:
    """The talents and conditions that are always on, and that touch one of these skills."""
    traits: dict[ModifierKind, tuple[Trait, ...]] = {
        "talent": character.talents,
        "circumstance": character.conditions,
    }
    return [
        Modifier(kind, trait.label, trait.value)
        for kind, held in traits.items()
        for trait in held
        if trait.always and (not trait.skills or any(code in codes for code in trait.skills))
    ]


def given(modifiers: Sequence[ModifierInput] | None) -> list[Modifier]:
    return [Modifier(item.kind, item.label, item.value) for item in modifiers or ()]


def for_test(
    character: Character,
    code: Rollable,
    using: EscapeSkill | None,
    modifiers: Sequence[ModifierInput] | None,
) -> list[Modifier]:
    return [skill(character, code, using), *lasting(character, [code]), *given(modifiers)]


def views(modifiers: Sequence[Modifier]) -> list[ModifierView]:
    return [{"kind": item.kind, "label": item.label, "value": item.value} for item in modifiers]
