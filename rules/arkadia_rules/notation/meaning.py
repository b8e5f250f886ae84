"""Which kind of roll the parts make."""

from dataclasses import replace

from arkadia_rules import limits
from arkadia_rules.checks import D20
from arkadia_rules.dice import DICE, Edge, net_edge
from arkadia_rules.free import DiceGroup
from arkadia_rules.notation import reasons, words
from arkadia_rules.notation.grammar import read_parts
from arkadia_rules.notation.parts import Parts
from arkadia_rules.notation.privacy import only_asks_for_privacy
from arkadia_rules.notation.source import NotationError, Source, Span
from arkadia_rules.notation.spelling import spell
from arkadia_rules.notation.typed import Typed, TypedDamage, TypedFree, TypedTest, TypedWear

_ONE_D20 = DiceGroup(1, D20, 1)


def parse(text: str, *, hidden: bool = False) -> Typed:
    """`hidden` if the roll is kept from the table by other means than its text."""
    if (excess := len(text) - limits.LABEL_LENGTH) > 0:
        raise NotationError(reasons.TOO_LONG, text, limits.LABEL_LENGTH, excess)
    source = Source(text)
    parts = read_parts(source)
    roll, label = _roll(source, parts), parts.label
    if label and not (parts.visibility or hidden) and only_asks_for_privacy(label):
        raise NotationError(reasons.LABEL_HIDES_NOTHING, text, text.rindex(label), len(label))
    return replace(roll, visibility=parts.visibility, label=label)


def _roll(source: Source, parts: Parts) -> Typed:
    if parts.track is not None:
        return TypedWear(parts.track, edge=_edge(parts))
    if parts.damage:
        return _damage(source, parts, parts.damage)
    names_a_value = any(term.value.code for term in parts.terms)
    if not parts.dice and not names_a_value:
        raise _nothing_to_roll(source, parts)
    if (names_a_value or parts.dc) and (not parts.dice or _keeps_one_d20(parts)):
        return _test(source, parts)
    return _free(source, parts)


def _edge(parts: Parts, *others: Edge) -> Edge:
    edges = [*(edge.value for edge in parts.edges), *others]
    return net_edge(edges.count("advantage"), edges.count("disadvantage"))


def _keeps_one_d20(parts: Parts) -> bool:
    kept = [(part.value.sign * part.value.keep, part.value.sides) for part in parts.dice]
    return kept == [(1, D20)]


def _d20_edge(source: Source, parts: Parts) -> Edge:
    """`2d20kh1` counts as one advantage, among any that are written in words."""
    group = parts.dice[0].value if parts.dice else _ONE_D20
    if group.count > 2:
        raise source.error(reasons.TOO_MANY_D20, parts.dice[0].span)
    if group.count == 1:
        return _edge(parts)
    return _edge(parts, "advantage" if group.highest else "disadvantage")


def _test(source: Source, parts: Parts) -> TypedTest:
    terms = tuple(term.value for term in parts.terms)
    return TypedTest(terms, parts.dc.value if parts.dc else None, edge=_d20_edge(source, parts))


def _free(source: Source, parts: Parts) -> TypedFree:
    if parts.dc:
        raise source.error(reasons.FREE_WITH_DC, parts.dc.span)
    dice = tuple(group.value for group in parts.dice)
    if parts.edges:
        # Any other die may be damage, where the better face is the lower one.
        if not _keeps_one_d20(parts):
            raise source.error(reasons.FREE_WITH_EDGE, parts.edges[0].span)
        edge = _d20_edge(source, parts)
        dice = (_ONE_D20 if edge == "plain" else DiceGroup(2, D20, 1, edge == "advantage"),)
    return TypedFree(dice, tuple(term.value for term in parts.terms))


def _damage(source: Source, parts: Parts, word: Span) -> TypedDamage:
    if not parts.dice:
        if parts.terms and (sides := parts.terms[0].value.value) in DICE:
            raise source.error(reasons.DAMAGE_DIE, parts.terms[0].span, f"d{sides}")
        raise source.error(reasons.DAMAGE_DIE, word)
    if extra := (parts.terms[0] if parts.terms else parts.dc):
        raise source.error(reasons.DAMAGE_ALONE, extra.span)
    group = parts.dice[0].value
    if len(parts.dice) > 1 or group.sign * group.count != 1 or group.sides not in DICE:
        raise source.error(reasons.DAMAGE_DIE, (parts.dice[0].span[0], parts.dice[-1].span[1]))
    return TypedDamage(DICE[DICE.index(group.sides)], edge=_edge(parts))


def _nothing_to_roll(source: Source, parts: Parts) -> NotationError:
    body = source.plain.partition("#")[0].rstrip(" ")
    # A number with no sign may be a count, a die or a difficulty, as in `3#d20` and `20`.
    if parts.terms and not words.SIGN.search(body[: parts.terms[0].span[0]]):
        is_count = words.DICE.search(source.plain, len(body))
        return source.error(
            reasons.REPEATED if is_count else reasons.NOTHING_TO_ROLL, (0, len(body))
        )
    if parts.label:  # the roll may be in it
        return source.error(reasons.NOTHING_TO_ROLL, (0, len(body)))
    roll = TypedTest(
        tuple(term.value for term in parts.terms), parts.dc.value if parts.dc else None
    )
    suggestion = spell(replace(roll, visibility=parts.visibility, edge=_edge(parts)))
    return source.error(reasons.NOTHING_TO_ROLL, (0, len(body)), suggestion)
