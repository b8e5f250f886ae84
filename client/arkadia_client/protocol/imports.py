"""Importing sheets.

`POST C/characters/import` takes the file as its body and an `ImportQuery`, and answers `Imported`.
A page previews with `skip_unknown`, shows the warnings, then sends the same without `preview`.

`GET /api/import-template` takes a `TemplateQuery` and no token, so a plain link downloads it.
"""

from typing import Literal

from pydantic import BaseModel, ConfigDict
from typing_extensions import TypedDict

from arkadia_rules.codes import Derived, Skill
from arkadia_rules.messages import Language


class ImportQuery(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    preview: bool = False  # store nothing, and refuse exactly what the import would
    hidden: bool | None = None  # for new characters only; by default, the GM's are hidden
    skip_unknown: bool = False  # a column that is not understood is a warning, not a refusal


class TemplateQuery(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    format: Literal["csv", "xlsx"] = "xlsx"
    language: Language = "fr"


class ImportedSheet(TypedDict):
    """A character as the import leaves it."""

    name: str
    action: Literal["add", "update"]
    hidden: bool
    skills: dict[Skill, int]
    armour: int
    overrides: dict[Derived, int]


class ImportWarning(TypedDict):
    detail: str
    detail_fr: str


class Imported(TypedDict):
    characters: list[str]  # one id for each of `sheets`; empty in a preview
    sheets: list[ImportedSheet]  # in the file's order
    warnings: list[ImportWarning]
