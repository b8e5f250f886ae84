"""A sheet in a JSON file: a `character.add` body, with what play has added to it."""

from typing import Literal

from arkadia_client.protocol.fields import Body, Count, Id, Name, Threshold
from arkadia_client.protocol.table_commands import CharacterAdd
from arkadia_rules.damage import Severity
from arkadia_rules.dice import Die
from arkadia_rules.visibility import Visibility

SheetsFormat = Literal["json", "csv", "xlsx"]


class SavedCorruption(Body):
    temporary: Count = 0
    permanent: Count = 0


class SavedTrack(Body):
    id: Id  # as the sheet's weapons cite it
    name: Name
    visibility: Visibility
    die: Die | Literal[0]  # 0 once spent
    full_die: Die
    threshold: Threshold
    archived: bool = False


class SavedSheet(CharacterAdd):
    character: Id | None = None  # its id where it was exported, which tells namesakes apart
    archived: bool = False
    copy_of: Id | None = None  # its model's `character`
    harm: dict[Severity, Count] | None = None
    corruption: SavedCorruption | None = None
    tracks: list[SavedTrack] | None = None  # bounded by the file's size
