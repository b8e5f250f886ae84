"""What a kind says of one of its rolls, and the wording that several kinds share."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, cast

from arkadia_client.phrasing import Words, joined, lowered, numeral, signed
from arkadia_client.protocol.kinds.views import AgainstView, CheckView, ModifierView
from arkadia_client.words import CODE_NAME, EDGE_NAME, PURPOSE_NAME, GameWords
from arkadia_rules.checks import D20
from arkadia_rules.codes import Code, Rollable
from arkadia_rules.dice import Edge
from arkadia_rules.visibility import Purpose

Tone = Literal["triumph", "good", "neutral", "bad", "dire", "veiled"]


class Face(NamedTuple):
    sides: int
    value: int
    kept: bool


class Working(NamedTuple):
    """One throw and its sum: as a phrase, and as figures for a table's columns."""

    dice: str  # "D20", or a formula
    faces: list[Face]
    sums: Words = ""  # "+3 Strength = 15 vs DC 12"
    who: str | None = None  # only where several characters roll
    skill: Rollable | None = None
    edge: Edge = "plain"
    kept: int | None = None
    modifiers: Sequence[ModifierView] | None = None
    total: int | None = None
    dc: int | None = None


class Account(NamedTuple):
    subject: Words  # "Strength", "Sword vs Bandit", "Wear · Rations"
    verdict: Words
    tone: Tone = "neutral"  # for the one who acts
    figures: Words = ""  # "15 vs DC 12"
    workings: Sequence[Working] = ()  # the one who acts comes first
    remarks: Sequence[Words | None] = ()  # "advantage", "wears on 3 or less"
    actor: str | None = None  # the name of who acts, or "" for no character. None: the roll's own
    target: str | None = None  # a name
    foe: str | None = None  # the id of the character who loses what the actor wins
    purpose: Purpose | None = None
    beats: list[str] | None = None  # ids
    hidden_dc: bool = False


def kept_among(sides: int, faces: list[int], kept: int | None) -> list[Face]:
    """One die, or the two of an advantage or a disadvantage."""
    place = faces.index(kept) if kept in faces else None
    return [Face(sides, face, index == place) for index, face in enumerate(faces)]


def die_working(sides: int, edge: Edge, faces: list[int], kept: int | None) -> Working:
    return Working(f"D{sides}", kept_among(sides, faces, kept), edge=edge, kept=kept)


def check_working(
    check: CheckView, bar: Words = "", dc: int | None = None, who: str | None = None
) -> Working:
    kept, modifiers, total = check["kept"], check["modifiers"], check["total"]
    faces = kept_among(D20, check["faces"], kept)
    sums = joined([sum_text(modifiers, total), bar], " ")
    return Working(
        "D20", faces, sums, who, check["skill"], check["edge"], kept, modifiers, total, dc
    )


def modifier_name(kind: str, label: str) -> Words:
    if kind == "skill":
        return CODE_NAME.get(cast(Code, label), label)
    return label or cast(Words, getattr(GameWords, kind))


@lru_cache(maxsize=1024)
def _term(kind: str, label: str, value: int) -> Words:
    return joined([signed(value), modifier_name(kind, label)], "\u00a0")


def sum_text(modifiers: Sequence[ModifierView], total: int) -> Words:
    terms = [_term(each["kind"], each["label"], each["value"]) for each in modifiers]
    return joined([*terms, f"=\u00a0{numeral(total)}"], " ")


def edge_text(edge: Edge) -> Words | None:
    return None if edge == "plain" else lowered(EDGE_NAME[edge])


def difficulty_text(dc: int | None, against: AgainstView | None) -> Words:
    """Such as "vs DC 12" or "vs Perception", and nothing where this seat may not know."""
    return _difficulty_text(dc, against["defence"] if against else None)


@lru_cache(maxsize=256)
def _difficulty_text(dc: int | None, defence: Code | None) -> Words:
    number = None if dc is None else numeral(dc)
    if defence:
        return versus(joined([CODE_NAME[defence], number], "\u00a0"))
    return versus(GameWords.dc.format(dc=number)) if number else ""


def versus(what: Words | None) -> Words:
    return GameWords.versus.format(what=what) if what else ""


def titled(what: Words | None, purpose: Purpose | None) -> Words:
    return joined([what, PURPOSE_NAME[purpose]], " · ") if purpose else what or ""
