"""How text is cut up, the same way for the index and for a search."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from arkadia_rules.text import MINUS_SIGNS, fold

_BETWEEN_TERMS = re.compile(r" (?!\d+(?: |$))")
_TOKEN = re.compile(r"[^\W_]+|\S")
_PLAIN_MINUS = str.maketrans(dict.fromkeys(MINUS_SIGNS, "-"))


def terms(text: str) -> tuple[str, ...]:
    """Each word with the numbers after it, folded and spaced: "l’Épée 2" gives "l ' epee 2"."""
    found = _BETWEEN_TERMS.split(fold(text).translate(_PLAIN_MINUS))
    return tuple(" ".join(_TOKEN.findall(term)) for term in found if term)


def searchable(texts: Iterable[str]) -> str:
    """Each term once, between spaces, so that " hit" is a word's start and " hit " a whole word."""
    return "".join(dict.fromkeys(chain.from_iterable(map(_spaced_terms, texts)))) + " "


@lru_cache(maxsize=8192)
def _spaced_terms(text: str) -> list[str]:
    # A second space keeps a number from joining the word before it, which is from another text.
    return [f"  {term}" if term[0].isdigit() else f" {term}" for term in terms(text)]


def face_word(face: int) -> str:
    """Marks a die's face apart from other numbers. No typed text gives it: `terms` spaces it."""
    return f"={face} "
