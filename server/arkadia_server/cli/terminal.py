"""Writing for people: in their language, in their console's encoding, and never as markup."""

import locale
import os
import sys
from typing import TextIO

from anyascii import anyascii
from rich.console import Console, RenderableType
from rich.text import Text

from arkadia_client.phrasing import Words, say
from arkadia_rules.messages import Language
from arkadia_server.cli.failure import Failure


def language() -> Language:
    names = (os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None)
    if name is None and sys.platform == "win32":
        name = locale.getlocale()[0]
    return "fr" if (name or "").lower().startswith("fr") else "en"


def failure(words: Words) -> Failure:
    return Failure(Terminal(sys.stderr).spell(words))


class Terminal:
    def __init__(self, stream: TextIO | None = None) -> None:
        self.language = language()
        self._console = Console(
            file=stream or sys.stdout, markup=False, emoji=False, highlight=False
        )

    def spell(self, words: Words) -> str:
        """Without control characters, and in ASCII where the console lacks a letter."""
        letters = say(words, self.language)
        encoding = self._console.encoding
        return "".join(c if c.encode(encoding, "ignore") else anyascii(c) for c in letters)

    def text(self, words: Words, style: str = "") -> Text:
        return Text(self.spell(words), style)

    def line(self, *parts: Text) -> None:
        """One line whatever its length, flushed."""
        self._console.print(Text(" ").join(part for part in parts if part), soft_wrap=True)

    def say(self, words: Words, style: str = "") -> None:
        self.line(self.text(words, style))

    def show(self, block: RenderableType) -> None:
        self._console.print(block)
