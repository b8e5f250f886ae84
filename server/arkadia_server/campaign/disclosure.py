"""How much of a thing a viewpoint may know. Decisions and views both ask here."""

from collections.abc import Collection
from typing import Literal

from arkadia_client.protocol.entries import PUBLIC_NOTES
from arkadia_rules.visibility import Visibility
from arkadia_server.campaign.note import Note
from arkadia_server.campaign.roll import Audience
from arkadia_server.campaign.state import Character, Seat, State, Track, Weapon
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


def widest_viewpoint(audience: Audience) -> str:
    """The least privileged viewpoint that sees a roll whole."""
    return TABLE if audience.effective == "public" else next(iter(audience.readers), GM)


def reads_note(note: Note, viewpoint: str) -> bool:
    return viewpoint == GM or note.kind in PUBLIC_NOTES or viewpoint in note.readers


def knows_dc(viewpoint: str, *, hide_dc: bool, defence_of: Collection[str | None] = ()) -> bool:
    """`defence_of` has the owner of the character whose defence is the DC."""
    return viewpoint == GM or (not hide_dc and all(owner == viewpoint for owner in defence_of))


def track_disclosure(state: State, track: Track, viewpoint: str) -> Disclosure:
    is_owner = state.owner_of(track.character) == viewpoint
    return _disclosure(state.track_visibility(track), viewpoint, is_reader=is_owner)


def character_disclosure(character: Character, viewpoint: str) -> Disclosure:
    """A masked character shows its name and harm, but not its sheet."""
    visibility: Visibility = "secret" if character.hidden else "private"
    return _disclosure(visibility, viewpoint, is_reader=character.owner == viewpoint)


def weapon_track(state: State, character: Character, weapon: Weapon, viewpoint: str) -> str | None:
    """A weapon's track, if the viewpoint sees it and the character still carries it."""
    track = state.tracks.get(weapon.track or "")
    if track is None or track_disclosure(state, track, viewpoint) == "nothing":
        return None
    return track.id if track.character == character.id else None
