"""The vocabulary, as patterns over the plain form of the text."""

import re
from collections.abc import Iterable

from arkadia_rules.dice import Edge
from arkadia_rules.names import CODE_BY_NAME
from arkadia_rules.visibility import Visibility

PREFIXES: dict[str, Visibility] = {
    "/r": "public",
    "/roll": "public",
    "/gr": "private",
    "/gmr": "private",
    "/gmroll": "private",
    "/br": "blind",
    "/blindroll": "blind",
    "/gor": "blind",
    "/sr": "secret",
}
EDGES: dict[str, Edge] = {
    "avantage": "advantage",
    "advantage": "advantage",
    "av": "advantage",
    "adv": "advantage",
    "desavantage": "disadvantage",
    "disadvantage": "disadvantage",
    "desav": "disadvantage",
    "disadv": "disadvantage",
    "dis": "disadvantage",
}
DIFFICULTY_WORDS = ("dc", "dd", "difficulte", "difficulty")
DAMAGE_WORDS = ("degats", "degat", "damage")
WEAR_WORDS = ("usure", "wear")

# A word may touch the next only where no slip could have made it: `FORDC12`, but not `OBSAV`.
_WORD_END = r"(?=[^a-z]|$|d[0-9%]|(?:dc|dd|difficult[ey]) *[0-9]|(?:des|dis)?ad?vantage)"


def _any_of(words: Iterable[str]) -> str:
    longest_first = sorted(words, key=len, reverse=True)
    return f"(?:{'|'.join(longest_first).replace(' ', '[ _-]+')}){_WORD_END}"


PREFIX = re.compile(_any_of(PREFIXES))
EDGE = re.compile(_any_of(EDGES))
LAST_EDGE = re.compile(f" +({_any_of(EDGES)})$")
DAMAGE = re.compile(_any_of(DAMAGE_WORDS))
WEAR = re.compile(_any_of(WEAR_WORDS))
VALUE = re.compile(_any_of(CODE_BY_NAME))
DIFFICULTY = re.compile(f"(?:{_any_of(DIFFICULTY_WORDS)}(?: *(?:>=|[:=]))?|>=)")
SIGN = re.compile(r"\+ *-|[+-]")
NUMBER = re.compile("[0-9]+")
SIGNED_NUMBER = re.compile("[+-]? *[0-9]+")
DICE = re.compile(
    "(?:(?P<count>[0-9]+) *)?d *(?P<sides>[0-9]+|%)"
    f"(?: *(?P<which>kh|kl|k){_WORD_END}(?: *(?P<keep>[0-9]+))?)?"
)
BROKEN_DIE = re.compile("de?(?![a-z])")  # the rest of `2d` or `2dé6`
QUOTED = re.compile(r'"((?:[^"]|"")*)"|«([^»]*)»|“([^”]*)”')
END = re.compile("#|$")
