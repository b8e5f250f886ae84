"""The filled cells of a worksheet, whatever file they came from."""

from dataclasses import dataclass, field
from typing import NamedTuple

from arkadia_rules.messages import Message
from arkadia_rules.text import MINUS_SIGNS, quotable
from arkadia_server.refusals import Reason

CELLS = 100_000  # 200 for each of the most sheets that a file may hold
CELL_LENGTH = 200  # longer than any name, so only cells that would be refused are cut
_UNTIDY_LENGTH = 2000  # not worth tidying: splitting a huge cell takes many times its size

# A dash alone is how people and accounting formats write "nothing"; several make a ruled line.
_NOTHING = f"-—: {MINUS_SIGNS}"
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad\u202a\u202c"))

TOO_MANY_CELLS = Reason(
    "too_large",
    "An imported file holds at most {limit} filled cells.",
    "Un fichier importé compte au plus {limit} cellules remplies.",
)
PLACE = Message("row {row}, column {column}", "ligne {row}, colonne {column}")
IN_WORKSHEET = Message("{place} of “{title}”", "{place} de « {title} »")


class At(NamedTuple):
    """Counted from 0."""

    row: int
    column: int


@dataclass(slots=True)
class Grid:
    title: str | None = None  # given when the file has several worksheets
    cells: dict[At, str] = field(default_factory=dict)
    formulas: set[At] = field(default_factory=set)
    failed: set[At] = field(default_factory=set)  # formulas with an error, or no saved result
    hidden: set[At] = field(default_factory=set)  # in a hidden row or column
    cells_left: int = CELLS  # how many more cells the file may fill

    def put(self, at: At, text: str) -> None:
        """`text` has been through `tidy`."""
        if text:
            self.cells[at] = text
            self.cells_left -= 1
            if self.cells_left < 0:
                raise TOO_MANY_CELLS(limit=CELLS)

    def place(self, at: At) -> Message:
        place = PLACE.format(row=at.row + 1, column=column_letters(at.column))
        if self.title is None:
            return place
        return IN_WORKSHEET.format(place=place, title=quotable(self.title))


def tidy(text: str) -> str:
    if len(text) > _UNTIDY_LENGTH:
        return text[:CELL_LENGTH] + "…"
    text = " ".join((text if text.isascii() else text.translate(_INVISIBLE)).split())
    if len(text) > CELL_LENGTH:
        return text[:CELL_LENGTH] + "…"
    return text if text.strip(_NOTHING) else ""


def column_letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)
