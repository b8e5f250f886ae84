"""How much of a thing a viewpoint may know. Decisions and views both ask here."""

from typing import Literal

from arkadia_rules.visibility import Visibility
from arkadia_server.campaign.roll import Audience
from arkadia_server.campaign.state import Character, Fight, Seat, State, Track, Turn
from arkadia_server.records import GM, TABLE

Disclosure = Literal["whole", "masked", "nothing"]


def viewpoint_of(seat: Seat) -> str:
    return GM if seat.role == "gm" else TABLE if seat.role == "display" else seat.id


def _disclosure(visibility: Visibility, viewpoint: str, *, is_reader: bool) -> Disclosure:
    if viewpoint == GM or visibility == "public" or (visibility == "private" and is_reader):
        return "whole"
    return "nothing" if visibility == "secret" else "masked"


def roll_disclosure(audience: Audience, viewpoint: str) -> Disclosure:
    return _disclosure(audience.effective, viewpoint, is_reader=viewpoint in audience.readers)


def track_disclosure(state: State, track: Track, viewpoint: str) -> Disclosure:
    is_owner = state.owner_of(track.character) == viewpoint
    return _disclosure(state.track_visibility(track), viewpoint, is_reader=is_owner)


def character_disclosure(character: Character, viewpoint: str) -> Disclosure:
    """Masked is the name and the harm, without the sheet."""
    visibility: Visibility = "secret" if character.hidden else "private"
    return _disclosure(visibility, viewpoint, is_reader=character.owner == viewpoint)


def table_turn(state: State, fight: Fight) -> Turn | None:
    """The turn that the table sees; None if every combatant is hidden."""
    if not state.is_hidden(fight.turn.character):
        return fight.turn
    shown = fight.shown
    if shown and shown.character in fight.order and not state.is_hidden(shown.character):
        return shown
    start = fight.order.index(fight.turn.character)
    for rounds, characters in enumerate((fight.order[start:], fight.order[:start])):
        for character in characters:
            if not state.is_hidden(character):
                return Turn(character, fight.turn.round + rounds)
    return None
