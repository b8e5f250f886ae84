"""Comparing what people type."""

import unicodedata

# The minus sign, and the hyphens and short dashes that phones and word processors put for it.
MINUS_SIGNS = "\u2212\u2010\u2011\u2012\u2013\ufe63\uff0d"

_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "’": "'"})


def fold(text: str) -> str:
    """The same string whatever the case, accents, ligatures, apostrophes and spacing."""
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text).casefold()
        bare = "".join(letter for letter in decomposed if not unicodedata.combining(letter))
        text = bare.translate(_LIGATURES)
    return " ".join(text.lower().split())


def quotable(text: str, length: int = 60) -> str:
    """People's text, short and with nothing invisible in it, to be quoted in a message."""
    shown = "".join(
        letter
        if letter.isprintable() or unicodedata.category(letter) == "Zs"
        else f"<U+{ord(letter):04X}>"
        for letter in text[:length]
    )
    return shown + "…" if len(text) > length else shown
