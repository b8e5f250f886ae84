"""Whole numbers, as French and English spreadsheets show them."""

import re

from arkadia_rules.text import MINUS_SIGNS

_MINUS = str.maketrans(dict.fromkeys(MINUS_SIGNS, "-"))
# The apostrophe is how one types "+2" into a spreadsheet without it becoming a formula.
_NUMBER = re.compile(r"'?([+-]?) ?([0-9]+)(?:[.,]([0-9]*))?")


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text.translate(_MINUS)) is not None


def whole_number(text: str) -> int | None:
    found = _NUMBER.fullmatch(text.translate(_MINUS))
    if not found or (found[3] or "").strip("0"):
        return None
    return int(found[1] + found[2])
