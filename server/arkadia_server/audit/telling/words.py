"""The vocabulary of a roll, and the handling of people's text."""

import re
from collections.abc import Iterable

from arkadia_rules.messages import Language, Message

Words = Message | str  # a plain string is the same in both languages

SESSION = Message("Session", "Séance")
KINDS = {
    "test": Message("Test", "Test"),
    "opposed": Message("Opposed test", "Test en opposition"),
    "damage": Message("Damage", "Dégâts"),
    "wear": Message("Wear", "Usure"),
    "free": Message("Free roll", "Jet libre"),
}
VISIBILITIES = {
    "public": Message("public", "public"),
    "private": Message("private", "privé"),
    "blind": Message("blind", "à l’aveugle"),
    "secret": Message("secret", "secret"),
}
EDGES = {
    "advantage": Message("advantage", "avantage"),
    "disadvantage": Message("disadvantage", "désavantage"),
}
SEVERITIES = {
    "fatigue": Message("Fatigue", "Fatigue"),
    "severe": Message("Severe wound", "Blessure sévère"),
    "critical": Message("Critical wound", "Blessure critique"),
}
ROLES = {
    "gm": Message("GM", "MJ"),
    "player": Message("player", "joueur"),
    "display": Message("display", "écran"),
}

# Controls, line and paragraph separators, and whatever reorders or annotates the text around it.
_BREAKS = re.compile(r"[\t-\r\x85\u2028\u2029]+")
_UNSAFE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f\ud800-\udfff\ufff9-\ufffb]"
)


def inert(text: str) -> str:
    """One line that can neither drive a terminal nor reorder its neighbours."""
    return _UNSAFE.sub("\ufffd", _BREAKS.sub(" ", text))


def say(words: Words, language: Language) -> str:
    return inert(words if isinstance(words, str) else words.in_(language))


def joined(parts: Iterable[Words], separator: str = ", ") -> Message:
    messages = [Message(part, part) if isinstance(part, str) else part for part in parts]
    return Message(
        separator.join(each.en for each in messages), separator.join(each.fr for each in messages)
    )


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def die_name(sides: int) -> Words:
    return f"D{sides}" if sides else Message("spent", "épuisé")
