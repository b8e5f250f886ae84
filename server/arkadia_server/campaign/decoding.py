"""Reading a stored event."""

import msgspec

from arkadia_server.campaign.events import FORMAT, Event
from arkadia_server.campaign.kinds.registry import AnyResult


class UnknownEvent(ValueError):
    """An event that this release cannot read. The message may quote it: keep it from seats."""


_decode = msgspec.json.Decoder(Event[AnyResult]).decode


def decode_event(stored: bytes) -> Event:
    try:
        event = _decode(stored)
    except msgspec.DecodeError as error:
        raise UnknownEvent(str(error)) from None
    if event.format > FORMAT:
        raise UnknownEvent(f"format {event.format} is newer than format {FORMAT}")
    return event
