"""Saying what is wrong with text that the grammar does not know, and what to type instead."""

import re
import unicodedata
from difflib import get_close_matches

from arkadia_rules.names import closest_name
from arkadia_rules.notation import reasons, words
from arkadia_rules.notation.source import NotationError, Source

_COMPARISON = re.compile("[<>=≤](?: *[<>=])*")
_PREFIX = re.compile("/[a-z]+")
_WORD = re.compile(r"[a-z_]+")
_PROSE = re.compile(r"[a-z'’ ,.!?]*[a-z.!?](?= *(?:#|$))")
_A_NAME = re.compile(" +[a-z]")
_DIGITS = re.compile(r"\d+")

_KEYWORDS = {
    word: word for word in (*words.EDGES, *words.DAMAGE_WORDS, *words.WEAR_WORDS) if len(word) > 3
} | {"difficulte": "DC", "difficulty": "DC"}
_HABITS = {"vs": "DC", "contre": "DC", "cd": "DC", "nd": "DC", "dmg": "damage", "de": "d"}


def not_understood(source: Source, *, could_end: bool) -> NotationError:
    """The refusal of whatever comes next. `could_end` if what came before is a roll already."""
    if found := source.peek(_COMPARISON):
        why = reasons.BARE_GREATER if found[0] == ">" else reasons.BAD_COMPARISON
        return source.error(why, found.span(), ">=")
    if found := source.peek(words.PREFIX):
        return source.error(reasons.LATE_PREFIX, found.span())
    if found := source.peek(_PREFIX):
        close = get_close_matches(found[0], words.PREFIXES, 1)
        return source.error(reasons.UNKNOWN_PREFIX, found.span(), close[0] if close else None)
    if found := source.peek(_WORD):
        return _unknown_word(source, found, could_end=could_end)
    if found := source.peek(_DIGITS):
        return source.error(reasons.FOREIGN_DIGITS, found.span(), str(int(found[0])))
    is_dash = unicodedata.category(source.plain[source.at]) == "Pd"
    return source.error(reasons.UNKNOWN_SIGN, (source.at, source.at + 1), "-" if is_dash else None)


def _unknown_word(source: Source, word: re.Match[str], *, could_end: bool) -> NotationError:
    if word[0] == "d":
        if digits := _DIGITS.match(source.plain, word.end()):
            return source.error(reasons.FOREIGN_DIGITS, digits.span(), str(int(digits[0])))
        return source.error(reasons.NO_SIDES, word.span(), "d20")
    if _HABITS.get(word[0]) == "DC" and _A_NAME.match(source.plain, word.end()):
        return source.error(reasons.NO_TARGET, word.span())
    suggestion = _HABITS.get(word[0]) or closest_name(word[0], _KEYWORDS)
    if not could_end or word[0] in _HABITS or suggestion in _KEYWORDS.values():
        return source.error(reasons.UNKNOWN_WORD, word.span(), suggestion)
    prose = source.peek(_PROSE)
    # As a label, `avec avantage` would claim an advantage and throw one die.
    if prose and (edge := words.LAST_EDGE.search(prose[0])) and len(edge[1]) > len("dis"):
        span = (prose.start(), prose.start() + edge.start())
        return source.error(reasons.UNKNOWN_WORD, span)
    if prose and (not suggestion or prose.end() > word.end()):
        label = source.original(*prose.span())
        return source.error(reasons.UNMARKED_LABEL, prose.span(), f"# {label}")
    return source.error(reasons.UNKNOWN_WORD, word.span(), suggestion and f"+{suggestion}")
