"""The sheets parsed from a file, before they are applied to a campaign."""

from dataclasses import dataclass, field

from arkadia_client.protocol import limits
from arkadia_client.protocol.imports import Encoding
from arkadia_client.protocol.table_commands import CharacterAdd
from arkadia_rules.codes import Derived
from arkadia_rules.messages import Message
from arkadia_rules.text import fold, quotable
from arkadia_server.refusals import Reason, Refusal

TOO_MANY_SHEETS = Reason(
    "too_large",
    "An imported file holds at most {limit} sheets.",
    "Un fichier importé compte au plus {limit} fiches.",
)
NAMED_TWICE = Reason(
    "invalid",
    "“{name}” has two sheets: {first}, and {second}. Give each its own name.",
    "« {name} » a deux fiches : {first}, et {second}. Donnez à chacune son propre nom.",
)
AT_PLACE = Message("At {place}: {why}", "En {place} : {why}")


@dataclass(frozen=True, slots=True)
class Sheet:
    place: Message
    body: CharacterAdd
    # From a spreadsheet's columns. They are overrides only where the formula disagrees.
    derived: dict[Derived, int] = field(default_factory=dict)


@dataclass(slots=True)
class ParsedFile:
    sheets: dict[str, Sheet] = field(default_factory=dict)  # by folded name
    warnings: list[Message] = field(default_factory=list)
    encoding: Encoding | None = None  # of a text file

    def add(self, sheet: Sheet) -> None:
        if len(self.sheets) == limits.IMPORT_SHEETS:
            raise TOO_MANY_SHEETS(limit=limits.IMPORT_SHEETS)
        first = self.sheets.setdefault(fold(sheet.body.name), sheet)
        if first is not sheet:
            raise NAMED_TWICE(name=quotable(sheet.body.name), first=first.place, second=sheet.place)


def at_place(place: Message, refusal: Refusal) -> Refusal:
    """The same refusal, saying which sheet of the file met it."""
    return Refusal(
        refusal.code, AT_PLACE.format(place=place, why=refusal.message), **refusal.members
    )
