"""Reading a typed roll into its parts, each with its place."""

import re
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from arkadia_rules import limits
from arkadia_rules.codes import DEFENCES, NAMES, ROLLABLE, Code
from arkadia_rules.dice import Edge
from arkadia_rules.free import DiceGroup
from arkadia_rules.names import CODE_BY_NAME, name_key
from arkadia_rules.notation import reasons, words
from arkadia_rules.notation.mistakes import not_understood
from arkadia_rules.notation.source import NotationError, Source, Span
from arkadia_rules.notation.typed import Term
from arkadia_rules.visibility import Visibility

T = TypeVar("T")

_ROLLED_INSTEAD: dict[Code, str] = {
    "PERCEPTION": "OBS",
    "ARMURE": "BLOCAGE",
    "RESISTANCE_PHYSIQUE": "CON",
    "RESISTANCE_MENTALE": "VOL",
}

LARGEST_USUAL_BONUS = 5


@dataclass(frozen=True, slots=True)
class Part(Generic[T]):
    value: T
    span: Span


@dataclass(slots=True)
class Parts:
    visibility: Visibility | None = None
    dice: list[Part[DiceGroup]] = field(default_factory=list)
    terms: list[Part[Term]] = field(default_factory=list)
    edges: list[Part[Edge]] = field(default_factory=list)
    dc: Part[int] | None = None
    damage: Span | None = None
    track: str | None = None
    label: str | None = None

    @property
    def has_sum(self) -> bool:
        return bool(self.dice or self.terms)


def read_parts(source: Source) -> Parts:
    parts = Parts()
    if prefix := source.take(words.PREFIX):
        parts.visibility = words.PREFIXES[prefix[0]]
    while not source.peek(words.END):
        if found := source.take(words.EDGE):
            parts.edges.append(Part(words.EDGES[found[0]], found.span()))
        elif found := source.take(words.DIFFICULTY):
            _read_difficulty(source, parts, found)
        elif found := source.take(words.DAMAGE):
            if parts.damage:
                raise source.error(reasons.SAID_TWICE, found.span())
            parts.damage = found.span()
        elif found := source.take(words.WEAR):
            _read_track(source, parts, found.span())
        else:
            _read_addend(source, parts)
    parts.label = _read_label(source)
    return parts


def _read_addend(source: Source, parts: Parts) -> None:
    sign = source.take(words.SIGN)
    found = source.take(words.DICE) or source.take(words.NUMBER) or source.take(words.VALUE)
    if not found:
        if sign and _starts_another_part(source):
            raise source.error(reasons.LOOSE_SIGN, sign.span())
        raise not_understood(source, could_end=parts.has_sum and not sign)
    if found.re is words.NUMBER and source.peek(words.BROKEN_DIE):
        raise not_understood(source, could_end=False)
    if parts.has_sum and not sign:
        why = reasons.LOOSE_NUMBER if found.re is words.NUMBER else reasons.NO_SIGN
        # `force 15` means a difficulty, and `force 2` a bonus.
        is_dc = found.re is words.NUMBER and int(found[0]) > LARGEST_USUAL_BONUS
        joint = "DC " if is_dc and any(term.value.code for term in parts.terms) else "+"
        raise source.error(why, found.span(), joint + source.original(*found.span()))
    direction = -1 if sign and sign[0].endswith("-") else 1
    if found.re is words.DICE:
        parts.dice.append(Part(_dice_group(source, found, direction), found.span()))
        if sum(group.value.count for group in parts.dice) > limits.DICE:
            raise source.error(reasons.TOO_MANY_DICE, found.span())
    else:
        parts.terms.append(Part(_term(source, found, direction), found.span()))
        if len(parts.terms) > limits.MODIFIERS:
            raise source.error(reasons.TOO_MANY_MODIFIERS, found.span())


def _starts_another_part(source: Source) -> bool:
    others = (words.END, words.SIGN, words.EDGE, words.DIFFICULTY, words.DAMAGE, words.WEAR)
    return any(source.peek(pattern) for pattern in others)


def _dice_group(source: Source, found: re.Match[str], sign: int) -> DiceGroup:
    count = int(found["count"] or 1)
    sides = 100 if found["sides"] == "%" else int(found["sides"])
    keep = int(found["keep"] or 1) if found["which"] else count
    if count == 0:
        raise source.error(reasons.NO_DICE, found.span("count"), "1")
    if not 1 <= sides <= limits.SIDES:
        percentile = "100" if found["sides"] == "00" else None
        raise source.error(reasons.BAD_SIDES, found.span("sides"), percentile)
    if not 1 <= keep <= count:
        raise source.error(reasons.BAD_KEEP, found.span())
    return DiceGroup(count, sides, keep, highest=found["which"] != "kl" or keep == count, sign=sign)


def _term(source: Source, found: re.Match[str], sign: int) -> Term:
    if found.re is words.NUMBER:
        if int(found[0]) > limits.MODIFIER_VALUE:
            raise source.error(reasons.MODIFIER_TOO_LARGE, found.span())
        return Term(None, sign * int(found[0]))
    code = CODE_BY_NAME[name_key(found[0])]
    if code in ROLLABLE:
        return Term(code, sign)
    why = reasons.A_DEFENCE if code in DEFENCES else reasons.NEVER_ROLLED
    raise source.error(why.format(name=NAMES[code]), found.span(), _ROLLED_INSTEAD.get(code))


def _read_difficulty(source: Source, parts: Parts, word: re.Match[str]) -> None:
    dice = source.peek(words.DICE)
    number = source.take(words.SIGNED_NUMBER)
    # `DC 1d20` is not a difficulty of 1 and a d20.
    if not number or (dice and source.at == number.end()):
        if not dice and source.plain[source.at : source.at + 1] in ("<", ">"):
            raise not_understood(source, could_end=False)
        raise source.error(reasons.NO_DC, dice.span() if dice else word.span())
    span = (word.start(), number.end())
    if parts.dc:
        raise source.error(reasons.TWO_DCS, span)
    dc = int(number[0].replace(" ", ""))
    if abs(dc) > limits.NUMBER:
        raise source.error(reasons.DC_TOO_LARGE, span)
    if sign := source.peek(words.SIGN):
        raise source.error(reasons.SUM_AFTER_DC, sign.span())
    parts.dc = Part(dc, span)


def _read_track(source: Source, parts: Parts, word: Span) -> None:
    """The name is the rest of the roll, less any last words of advantage, unless it is quoted."""
    if parts.has_sum or parts.dc or parts.damage:
        raise source.error(reasons.WEAR_ALONE, word)
    start = source.at
    quoted = source.peek(words.QUOTED)
    end = source.plain.find("#", quoted.end() if quoted else start)
    source.move_to(len(source.plain) if end < 0 else end)
    name = source.plain[start : source.at].rstrip(" ")
    while edge := words.LAST_EDGE.search(name):
        span = (start + edge.start(1), start + edge.end(1))
        parts.edges.append(Part(words.EDGES[edge[1]], span))
        name = name[: edge.start()]
    parts.track = source.original(start, start + len(name))
    if quoted and quoted[0] == name:
        inside = parts.track[1:-1]
        parts.track = (inside.replace('""', '"') if name[0] == '"' else inside).strip()
    if not parts.track:
        raise source.error(reasons.NO_TRACK, word)


def _read_label(source: Source) -> str | None:
    rest = source.original(source.at, len(source.plain))
    label, *others = rest[1:].splitlines() or [""]
    if any(line.strip() for line in others):
        extra = rest[1 + len(label) :].lstrip()
        position = len(source.text) - len(extra)
        raise NotationError(reasons.SECOND_LINE, source.text, position, len(extra))
    return label.strip() or None
