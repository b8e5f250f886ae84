"""The values that a sheet derives from its skills and armour."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from arkadia_rules.codes import DERIVED, Derived, Skill
from arkadia_rules.messages import Message, RuleError
from arkadia_rules.settings import Settings

HUMAN_SKILL_LIMIT = 4
SKILL_LIMIT = 20
BASE_SPEED = 10

EscapeSkill = Literal["DEX", "FOR"]

TWO_THRESHOLDS = Message(
    "SEUIL_CORRUPTION and RESISTANCE_CORRUPTION are one value, so they cannot differ.",
    "SEUIL_CORRUPTION et RESISTANCE_CORRUPTION sont une seule valeur : "
    "elles ne peuvent pas différer.",
)


class Sum(NamedTuple):
    base: int
    skills: tuple[Skill, ...]


# EVASION, the three armour values and RESISTANCE_PHYSIQUE are not plain sums: see `derive`.
SUMS: dict[Derived, Sum] = {
    "CAC": Sum(0, ("FOR", "REF")),
    "TIR": Sum(0, ("DEX", "OBS")),
    "FINESSE": Sum(0, ("DEX", "RUS")),
    "ARCANE": Sum(0, ("VOL",)),
    "ESQUIVE": Sum(0, ("REF",)),
    "ECLAIREUR": Sum(0, ("OBS", "VIG")),
    "GUIDE": Sum(0, ("OBS", "SAV")),
    "CHASSEUR": Sum(0, ("OBS", "DEX")),
    "GUETTEUR": Sum(0, ("VIG",)),
    "SURVIE": Sum(0, ("SAV", "DEX")),
    "SOIN": Sum(0, ("SAV", "DEX")),
    "INITIATIVE": Sum(10, ("REF", "VIG")),
    "SEUIL_CORRUPTION": Sum(10, ("VOL",)),
    "RESISTANCE_CORRUPTION": Sum(10, ("VOL",)),
    "RESISTANCE_SOCIALE": Sum(10, ("VOL", "RUS")),
    "RESISTANCE_MENTALE": Sum(10, ("VOL", "VIG")),
    "PERCEPTION": Sum(10, ("OBS", "VIG")),
}

SECOND_NAME: dict[Derived, Derived] = {
    "SEUIL_CORRUPTION": "RESISTANCE_CORRUPTION",
    "RESISTANCE_CORRUPTION": "SEUIL_CORRUPTION",
}


def derive(
    skills: Mapping[Skill, int], armour: int, overrides: Mapping[Derived, int], settings: Settings
) -> dict[Derived, int]:
    """Every derived value. Speed and block follow an overridden ARMURE."""
    armour = overrides.get("ARMURE", armour)
    values = {
        code: base + sum(skills.get(skill, 0) for skill in terms)
        for code, (base, terms) in SUMS.items()
    }
    values["EVASION"] = max(skills.get("DEX", 0), skills.get("FOR", 0))
    values["ARMURE"] = values["BLOCAGE"] = armour
    values["VITESSE"] = max(0, BASE_SPEED - armour)
    values["RESISTANCE_PHYSIQUE"] = settings.physical_resistance_base + skills.get("CON", 0)
    for code, value in overrides.items():
        values[code] = values[SECOND_NAME.get(code, code)] = value
    return {code: values[code] for code in DERIVED}


def merge_overrides(
    overrides: Mapping[Derived, int], changes: Mapping[Derived, int | None]
) -> dict[Derived, int]:
    """Apply changes, where None gives a value back to its formula."""
    if len({changes.get(code) for code in SECOND_NAME} - {None}) > 1:
        raise RuleError(TWO_THRESHOLDS)
    replaced = {*changes, *(SECOND_NAME.get(code, code) for code in changes)}
    kept = {code: value for code, value in overrides.items() if code not in replaced}
    return kept | {code: value for code, value in changes.items() if value is not None}
