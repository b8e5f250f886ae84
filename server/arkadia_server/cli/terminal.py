"""Writing for people: in their language, in their console's encoding, and never as markup."""

import locale
import os
import sys
import unicodedata
from typing import TextIO

from rich.console import Console, RenderableType
from rich.text import Text

from arkadia_rules.messages import Language
from arkadia_server.audit.telling.words import Words, say
from arkadia_server.cli.failure import Failure

_PLAINER = {"→": "->", "−": "-", "–": "-", "’": "'", "œ": "oe", "Œ": "Oe", "✓": "*", "·": "-"}
_PLAINER |= dict.fromkeys("“”«»", '"')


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
        """Inert, and with what the console cannot show replaced by the nearest that it can."""
        text = say(words, self.language)
        return text if self._shows(text) else "".join(map(self._nearest, text))

    def text(self, words: Words, style: str = "") -> Text:
        return Text(self.spell(words), style)

    def line(self, *parts: Text) -> None:
        """One line whatever its length, flushed."""
        self._console.print(Text(" ").join(part for part in parts if part), soft_wrap=True)

    def say(self, words: Words, style: str = "") -> None:
        self.line(self.text(words, style))

    def show(self, block: RenderableType) -> None:
        self._console.print(block)

    def _shows(self, text: str) -> bool:
        try:
            text.encode(self._console.encoding)
        except UnicodeEncodeError:
            return False
        return True

    def _nearest(self, letter: str) -> str:
        if self._shows(letter):
            return letter
        bare = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
        return _PLAINER.get(letter, bare or ("" if unicodedata.combining(letter) else "?"))
