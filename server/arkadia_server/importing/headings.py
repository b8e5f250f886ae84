"""Matching a heading to a field of the sheet."""

import re
from typing import Literal

from arkadia_rules.codes import Code
from arkadia_rules.names import CODE_BY_NAME, closest_name, name_key

Field = Code | Literal["name"]

_LONGEST = 60
_NAME_HEADINGS = (
    "name", "names", "character", "character name", "pc", "npc",
    "nom", "noms", "personnage", "perso", "nom du personnage", "nom personnage", "pj", "pnj",
)  # fmt: skip
# Top-left cells of a table. One counts as the names' heading only if there is no other.
_CORNERS = {
    "", "skill", "skills", "stat", "stats", "attribute", "attributes", "characters", "field",
    "competence", "competences", "caracteristique", "caracteristiques", "carac", "caracs",
    "personnages", "code",
}  # fmt: skip
_SUMMARIES = {"total", "totals", "totaux", "sum", "somme", "average", "moyenne"}
_FIELDS: dict[str, Field] = {**CODE_BY_NAME, **dict.fromkeys(_NAME_HEADINGS, "name")}
_PIECES = re.compile(r"[()\[\]/:.*]| [-–—] ")


def field_of(heading: str) -> Field | None:
    """`Force (FOR)` is FOR. `Intelligence (INT)` is nothing, since every piece must agree."""
    if len(heading) > _LONGEST:
        return None
    keys = map(name_key, _PIECES.split(heading))
    fields = {_FIELDS.get(key) for key in keys if key}
    return fields.pop() if len(fields) == 1 else None


def is_corner(heading: str) -> bool:
    return name_key(heading) in _CORNERS


def is_summary(text: str) -> bool:
    return name_key(text).rstrip(" :") in _SUMMARIES


def closest_heading(heading: str) -> str | None:
    return closest_name(name_key(_PIECES.split(heading)[0]), {"name": "Name", "nom": "Nom"})
