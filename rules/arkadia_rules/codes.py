"""The codes of everything on a sheet, and their names."""

from typing import Literal, get_args

from arkadia_rules.messages import Message

PhysicalSkill = Literal["REF", "FOR", "DEX", "CON"]
MentalSkill = Literal["SAV", "OBS", "VOL", "RUS", "VIG"]
SocialSkill = Literal["CHA", "MAN", "INT", "PER", "HUM"]
Skill = Literal[PhysicalSkill, MentalSkill, SocialSkill]

RolledValue = Literal[
    "CAC", "TIR", "FINESSE", "ARCANE", "ESQUIVE", "EVASION", "BLOCAGE",
    "ECLAIREUR", "GUIDE", "CHASSEUR", "GUETTEUR", "SURVIE", "SOIN",
]  # fmt: skip
Defence = Literal["RESISTANCE_PHYSIQUE", "RESISTANCE_SOCIALE", "RESISTANCE_MENTALE", "PERCEPTION"]
FixedValue = Literal[
    "ARMURE", "VITESSE", "INITIATIVE", "SEUIL_CORRUPTION", "RESISTANCE_CORRUPTION", Defence
]
Derived = Literal[RolledValue, FixedValue]
Rollable = Literal[Skill, RolledValue]
Code = Literal[Skill, Derived]

SKILLS: tuple[Skill, ...] = get_args(Skill)
DERIVED: tuple[Derived, ...] = get_args(Derived)
ROLLABLE: tuple[Rollable, ...] = get_args(Rollable)
DEFENCES: tuple[Defence, ...] = get_args(Defence)

NAMES: dict[Code, Message] = {
    "REF": Message("Reflex", "Réflexe"),
    "FOR": Message("Strength", "Force"),
    "DEX": Message("Dexterity", "Dextérité"),
    "CON": Message("Constitution", "Constitution"),
    "SAV": Message("Knowledge", "Savoir"),
    "OBS": Message("Observation", "Observation"),
    "VOL": Message("Willpower", "Volonté"),
    "RUS": Message("Cunning", "Ruse"),
    "VIG": Message("Vigilance", "Vigilance"),
    "CHA": Message("Charisma", "Charisme"),
    "MAN": Message("Manipulation", "Manipulation"),
    "INT": Message("Intimidation", "Intimidation"),
    "PER": Message("Persuasion", "Persuasion"),
    "HUM": Message("Humiliation", "Humiliation"),
    "CAC": Message("Melee", "Corps à corps"),
    "TIR": Message("Shooting", "Tir"),
    "FINESSE": Message("Finesse", "Finesse"),
    "ARCANE": Message("Arcana", "Arcane"),
    "ESQUIVE": Message("Dodge", "Esquive"),
    "EVASION": Message("Escape", "Évasion"),
    "BLOCAGE": Message("Block", "Blocage"),
    "ECLAIREUR": Message("Scout", "Éclaireur"),
    "GUIDE": Message("Guide", "Guide"),
    "CHASSEUR": Message("Hunter", "Chasseur"),
    "GUETTEUR": Message("Lookout", "Guetteur"),
    "SURVIE": Message("Survival", "Survie"),
    "SOIN": Message("Healing", "Soin"),
    "ARMURE": Message("Armour", "Armure"),
    "VITESSE": Message("Speed", "Vitesse"),
    "INITIATIVE": Message("Initiative", "Initiative"),
    "SEUIL_CORRUPTION": Message("Corruption threshold", "Seuil de corruption"),
    "RESISTANCE_CORRUPTION": Message("Corruption resistance", "Résistance à la corruption"),
    "RESISTANCE_PHYSIQUE": Message("Physical resistance", "Résistance physique"),
    "RESISTANCE_SOCIALE": Message("Social resistance", "Résistance sociale"),
    "RESISTANCE_MENTALE": Message("Mental resistance", "Résistance mentale"),
    "PERCEPTION": Message("Perception", "Perception"),
}
