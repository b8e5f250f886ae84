"""A roll in words: what its kind says of it, and what is said of every roll."""

from collections.abc import Sequence
from typing import NamedTuple

from arkadia_client.narration.cast import Cast
from arkadia_client.narration.standing import Standing
from arkadia_client.phrasing import Phrases, Words, joined, listed
from arkadia_client.protocol.kinds.account import Account, Tone, Working, edge_text
from arkadia_client.protocol.rolls import kind_of
from arkadia_client.words import CODE_NAME, MARK_NAME, Mark, seat_name
from arkadia_rules.messages import Message
from arkadia_rules.visibility import Purpose

_REVERSED: dict[Tone, Tone] = {"triumph": "dire", "good": "bad", "bad": "good", "dire": "triumph"}


class RollWords(Phrases):
    to_the_gm = Message("Sent to the GM", "Transmis au MJ")
    in_private = Message("Rolled in private", "Lancé en privé")
    former_seat = Message("A former seat", "Une ancienne place")
    beats = Message("Beats {names}", "L’emporte sur {names}")
    beats_nobody = Message("Beats nobody", "Ne l’emporte sur personne")
    applied = Message("Applied: {harm}", "Appliqué\u00a0: {harm}")
    applied_to = Message("Applied to {name}", "Appliquée à {name}")
    before = Message("Before:", "Avant\u00a0:")


class ToldRoll(NamedTuple):
    """What a card shows. A part that does not apply is empty."""

    who: Words  # the character who acts, else the seat that rolled
    character: str | None  # the name of that character, if there is one
    seat: Words
    target: str | None  # the name of whom it is done to
    kind: Message
    subject: Words  # "Strength", "Sword vs Bandit", "Wear · Rations"
    purpose: Purpose | None
    label: str | None
    verdict: Words
    tone: Tone  # as the party feels it
    figures: Words  # "15 vs DC 12"
    workings: Sequence[Working]  # that of `who` first
    remarks: list[Words]  # "advantage", "wears on 3 or less"
    beats: Words  # for the GM, after a test against several characters
    marks: list[Mark]
    notes: list[str]  # the GM's: the roll's own, then those of its corrections


def narrate_roll(standing: Standing, cast: Cast) -> ToldRoll:
    roll, kind = standing.roll, kind_of(standing.roll)
    if roll["masked"] is True:
        verdict = RollWords.in_private if roll["visibility"] == "private" else RollWords.to_the_gm
        account = Account(joined([kind.name, standing.track_name], " · "), verdict, "veiled")
        id, name = roll["character"], standing.name
        character = cast.label(id, name) if name else cast.label_now(id)
        seat, label, note = _seat(standing.seat, cast), None, None
    else:
        roll = cast.labelled(roll)
        account = kind.account(roll)
        character = roll["character_name"] if account.actor is None else account.actor or None
        seat, label, note = _seat(roll["seat"], cast), roll["label"], roll.get("note")
    foe = cast.characters.get(account.foe or "")
    return ToldRoll(
        character or seat,
        character,
        seat,
        account.target,
        kind.name,
        account.subject,
        account.purpose,
        label,
        account.verdict,
        # A foe's hit on the party is bad news.
        _REVERSED.get(account.tone, account.tone) if foe and foe.party else account.tone,
        account.figures,
        account.workings,
        [remark for remark in account.remarks if remark],
        _beats(account.beats, cast),
        _marks(standing, account),
        [each for each in (note, *standing.notes) if each],
    )


def _seat(id: str | None, cast: Cast) -> Words:
    if id is None or not cast.seats:
        return ""
    return seat_name(*cast.seats[id]) if id in cast.seats else RollWords.former_seat


def _beats(beaten: list[str] | None, cast: Cast) -> Words:
    if beaten is None:
        return ""
    names = [cast.label_now(id) or "…" for id in beaten]
    return RollWords.beats.format(names=listed(names)) if names else RollWords.beats_nobody


def _marks(standing: Standing, account: Account) -> list[Mark]:
    roll = standing.roll
    holds: dict[Mark, object] = {
        "voided": roll["voided"],
        "overruled": roll.get("overruled"),
        "amended": standing.amended,
        "revealed": roll.get("revealed"),
        roll["visibility"]: roll["visibility"] != "public" and not roll.get("revealed"),
        "hidden_dc": account.hidden_dc,
        "physical": roll.get("physical"),
    }
    return [mark for mark, held in holds.items() if held]


def card_words(told: ToldRoll) -> list[str]:
    """Every phrase on a roll's card, in both languages, once each, for search."""
    phrases: dict[str, None] = {}
    for words in filter(None, _on_the_card(told)):
        if isinstance(words, str):
            phrases[words] = None
        else:
            phrases[words.en] = phrases[words.fr] = None
    return list(phrases)


def _on_the_card(told: ToldRoll) -> list[Words | None]:
    found = [told.who, told.seat, told.target, told.kind, told.subject, told.label]
    found += (told.verdict, told.figures, told.beats, *told.remarks, *told.notes)
    found += [MARK_NAME[mark] for mark in told.marks]
    for working in told.workings:
        found += (working.who, working.dice, working.sums, edge_text(working.edge))
        if working.skill:
            found += (working.skill, CODE_NAME[working.skill])
        for face in working.faces:
            found += (f"D{face.sides}", str(face.value))
    return found
