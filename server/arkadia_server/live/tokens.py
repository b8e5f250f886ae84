"""Seats' tokens. A token works while the event that issued it is its seat's latest link."""

from arkadia_server.campaign.state import Seat, State
from arkadia_server.refusals import Reason
from arkadia_server.store.interface import Token

BAD_TOKEN = Reason(
    "unauthenticated",
    "This link does not open a seat in this campaign. It may have been replaced or revoked.",
    "Ce lien n’ouvre aucune place dans cette campagne. Il a pu être remplacé ou révoqué.",
)


def token_for(seat: Seat, token_hash: str) -> Token:
    return Token(token_hash, seat.id, seat.link)


def seat_of(state: State, token: Token) -> Seat | None:
    """None if the seat was revoked or given a new link."""
    seat = state.seats.get(token.seat)
    return seat if seat and not seat.revoked and seat.link == token.link else None


def require_seat(state: State, token: Token) -> Seat:
    seat = seat_of(state, token)
    if seat is None:
        raise BAD_TOKEN()
    return seat
