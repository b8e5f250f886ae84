"""The building blocks of what a seat sends."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from arkadia_client.protocol import limits
from arkadia_rules.sheet import SKILL_LIMIT

# PostgreSQL's text cannot hold NUL.
TEXT = r"^[^\x00]*$"
NOT_BLANK = r"^\s*[^\x00\s][^\x00]*$"
COMMAND_ID = r"^[A-Za-z0-9_-]*$"
HEX = r"^[0-9a-f]*$"

Role = Literal["gm", "player", "display"]

# Any text may be tried as an id, so that a malformed one is unknown like any other.
Id = Annotated[str, Field(max_length=limits.NAME_LENGTH, pattern=TEXT)]
CommandId = Annotated[str, Field(min_length=16, max_length=64, pattern=COMMAND_ID)]
Hex = Annotated[str, Field(min_length=32, max_length=256, pattern=HEX)]
Name = Annotated[str, Field(max_length=limits.NAME_LENGTH, pattern=NOT_BLANK)]
Label = Annotated[str, Field(max_length=limits.LABEL_LENGTH, pattern=TEXT)]
Note = Annotated[str, Field(max_length=limits.NOTE_LENGTH, pattern=TEXT)]

Number = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]
Count = Annotated[int, Field(ge=0, le=limits.NUMBER)]
Score = Annotated[int, Field(ge=-SKILL_LIMIT, le=SKILL_LIMIT)]
Armour = Annotated[int, Field(ge=0, le=limits.MODIFIER_VALUE)]
Bonus = Annotated[int, Field(ge=-limits.MODIFIER_VALUE, le=limits.MODIFIER_VALUE)]
Threshold = Annotated[int, Field(ge=1, le=20)]
Faces = Annotated[list[int], Field(max_length=limits.DICE)]
Group = Annotated[list[Id], Field(min_length=1, max_length=limits.GROUP)]


class Body(BaseModel):
    """Unknown fields are refused, so that a misspelt `visibility` never goes public."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, defer_build=True)


class BaseCommand(Body):
    id: CommandId | None = None  # required, except inside a batch
