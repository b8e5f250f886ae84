"""Comparing what people type."""

import unicodedata

_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "’": "'"})


def fold(text: str) -> str:
    """The same string whatever the case, accents, ligatures, apostrophes and spacing."""
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text).casefold()
        bare = "".join(letter for letter in decomposed if not unicodedata.combining(letter))
        text = bare.translate(_LIGATURES)
    return " ".join(text.lower().split())
