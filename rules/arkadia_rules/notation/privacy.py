"""Noticing that a text asks for privacy, so that no public roll is made or offered for it."""

import re
from difflib import get_close_matches

from arkadia_rules.notation import words
from arkadia_rules.text import fold

# None of these says who is to see the roll: the roller, the GM, or both.
_VAGUE = (
    "cache", "cachee", "cachette", "masque", "hidden", "hide", "whisper", "whispered", "chuchote",
    "murmure", "discretement", "quietly", "confidential", "confidentiel", "invisible",
    "gm", "mj", "dm", "self", "myself", "me", "moi", "only", "seul", "paravent", "ecran", "screen",
    "nobody", "unseen", "sight", "personne", "vue", "nous", "shh", "chut",
)  # fmt: skip
_WORDS = (*_VAGUE, *words.AUDIENCES)
_GUARDED_PREFIXES = {prefix[1:] for prefix, who in words.PREFIXES.items() if who != "public"}
_AROUND_THEM = {
    "a", "an", "au", "de", "du", "en", "entre", "hors", "derriere", "l", "la", "le", "pour", "un",
    "jet", "seulement", "uniquement", "svp", "stp", "behind", "eyes", "for", "in", "of", "out",
    "the", "to", "roll", "sees", "please", "top", "aux", "joueurs", "from", "players", "table",
}  # fmt: skip
# Alone, these name what is rolled for, as in `OBS # vue`.
_ALSO_SUBJECTS = {"vue", "sight", "personne", "ecran", "screen"}
# Slips for the other words are honest labels: `hache`, `chute`, `prise`.
_OFTEN_MISTYPED = ("secret", "private", "aveugle", "hidden")


def asks_for_privacy(text: str) -> bool:
    """Even through a slip of the finger."""
    found = re.findall("[a-z]+", fold(text))
    return any(get_close_matches(word, _WORDS, 1, 0.8 if len(word) > 3 else 1) for word in found)


def only_asks_for_privacy(label: str) -> bool:
    """True of `secret` and `pour le MJ`, but not of `porte secrète`."""
    found = re.findall("[a-z]+", fold(label))
    meant = [word for word in found if word not in _AROUND_THEM]
    is_a_subject = {*found} - {"l", "la", "le", "the"} <= _ALSO_SUBJECTS
    return bool(meant and not is_a_subject) and all(
        word in (*_WORDS, *_GUARDED_PREFIXES) or get_close_matches(word, _OFTEN_MISTYPED, 1, 0.8)
        for word in meant
    )
