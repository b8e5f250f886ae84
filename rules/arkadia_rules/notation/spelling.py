"""The standard spelling of a typed roll, which follows the rulebook's: `1D20+FOR DC 12`."""

from collections.abc import Iterable

from arkadia_rules.dice import Edge
from arkadia_rules.free import DiceGroup
from arkadia_rules.notation import words
from arkadia_rules.notation.source import Source
from arkadia_rules.notation.typed import Term, Typed, TypedDamage, TypedFree, TypedTest
from arkadia_rules.visibility import Visibility

_PREFIXES: dict[Visibility | None, str] = {
    None: "",
    "public": "/r ",
    "private": "/gr ",
    "blind": "/br ",
    "secret": "/sr ",
}
_EDGES: dict[Edge, str] = {"plain": "", "advantage": " avantage", "disadvantage": " désavantage"}


def spell(typed: Typed) -> str:
    label = f" # {typed.label}" if typed.label else ""
    return f"{_PREFIXES[typed.visibility]}{_body(typed)}{_EDGES[typed.edge]}{label}"


def formula(typed: TypedFree) -> str:
    """The dice and terms alone."""
    return "".join(map(_dice, typed.dice)).removeprefix("+") + _terms(typed.terms)


def _body(typed: Typed) -> str:
    if isinstance(typed, TypedTest):
        return f"1D20{_terms(typed.terms)}" + ("" if typed.dc is None else f" DC {typed.dc}")
    if isinstance(typed, TypedFree):
        return formula(typed)
    if isinstance(typed, TypedDamage):
        return f"dégâts D{typed.die}"
    return f"usure {_track(typed.track)}"


def _sign(number: int) -> str:
    return "-" if number < 0 else "+"


def _dice(group: DiceGroup) -> str:
    keep = f"{'kh' if group.highest else 'kl'}{group.keep}" if group.keep < group.count else ""
    return f"{_sign(group.sign)}{group.count}D{group.sides}{keep}"


def _terms(terms: Iterable[Term]) -> str:
    return "".join(f"{_sign(term.value)}{term.code or abs(term.value)}" for term in terms)


def _track(name: str) -> str:
    """Quoted only where it would be read as something else."""
    plain = Source(f" {name}").plain[1:]
    is_safe = plain == plain.strip() and not {*plain} & {*'#"«“'}
    if plain and is_safe and not words.LAST_EDGE.search(plain):
        return name
    return '"' + name.replace('"', '""') + '"'
