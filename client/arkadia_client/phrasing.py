"""Putting phrases together in both languages at once, and keeping people's text harmless."""

import re
from collections.abc import Iterable, Sequence

from arkadia_rules.messages import Language, Message

Words = Message | str  # a plain string is the same in both languages

_AND = Message("{others} and {last}", "{others} et {last}")
_COMMA_AND = Message("{others}, and {last}", "{others} et {last}")
# Controls, line and paragraph separators, and whatever reorders or annotates the text around it.
_BREAKS = re.compile(r"[\t-\r\x85\u2028\u2029]+")
_UNSAFE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f\ud800-\udfff\ufff9-\ufffb]"
)


class Phrases:
    """A subclass's messages are also generated for the pages: `TestWords` as `testWords`."""


def inert(text: str) -> str:
    """One line that can neither drive a terminal nor reorder its neighbours."""
    if text.isprintable():
        return text
    return _UNSAFE.sub("\ufffd", _BREAKS.sub(" ", text))


def say(words: Words, language: Language) -> str:
    return inert(words if isinstance(words, str) else words.in_(language))


def joined(parts: Iterable[Words | None], separator: str = ", ") -> Words:
    """Empty parts are left out. With none left, the result is empty too."""
    en, fr = [], []
    for part in filter(None, parts):
        if isinstance(part, str):
            en.append(part)
            fr.append(part)
        else:
            en.append(part.en)
            fr.append(part.fr)
    return separator.join(en) if en == fr else Message(separator.join(en), separator.join(fr))


def listed(names: Sequence[str]) -> Words:
    """As a browser's `Intl.ListFormat` puts it: "A, B, and C"."""
    if len(names) < 2:
        return "".join(names)
    pattern = _AND if len(names) == 2 else _COMMA_AND
    return pattern.format(others=", ".join(names[:-1]), last=names[-1])


def lowered(message: Message) -> Message:
    return Message(message.en.lower(), message.fr.lower())


def numeral(number: int) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
