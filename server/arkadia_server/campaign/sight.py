"""How much of a thing an audience may know. Decisions and views both ask here."""

from typing import Literal

from arkadia_rules.visibility import Visibility
from arkadia_server.campaign.roll import Reach
from arkadia_server.campaign.state import Character, Fight, Seat, State, Track, Turn
from arkadia_server.records import GM, TABLE

Sight = Literal["whole", "masked", "nothing"]


def audience_of(seat: Seat) -> str:
    return GM if seat.role == "gm" else TABLE if seat.role == "display" else seat.id


def _sight(visibility: Visibility, audience: str, *, is_reader: bool) -> Sight:
    if audience == GM or visibility == "public" or (visibility == "private" and is_reader):
        return "whole"
    return "nothing" if visibility == "secret" else "masked"


def roll_sight(reach: Reach, audience: str) -> Sight:
    return _sight(reach.effective, audience, is_reader=audience in reach.readers)


def track_sight(state: State, track: Track, audience: str) -> Sight:
    is_owner = state.owner_of(track.character) == audience
    return _sight(state.track_visibility(track), audience, is_reader=is_owner)


def character_sight(character: Character, audience: str) -> Sight:
    """Masked is the name and the harm, without the sheet."""
    visibility: Visibility = "secret" if character.hidden else "private"
    return _sight(visibility, audience, is_reader=character.owner == audience)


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
