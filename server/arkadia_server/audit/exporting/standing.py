"""Each roll of an extract once, as it now stands for the seat."""

from collections.abc import AsyncIterator
from typing import NamedTuple

import msgspec

from arkadia_client.protocol.entries import Entry, RollEntry, is_roll
from arkadia_server.audit.exporting.extract import Extract


class _RollId(msgspec.Struct):
    id: str


class _Outline(msgspec.Struct):
    type: str
    roll: _RollId | None = None


class Standing(NamedTuple):
    entry: RollEntry  # the latest about the roll
    at: str  # when it was made, and by which seat
    seat: str | None
    session: str | None  # its name, or its first day


async def _latest_corrections(extract: Extract) -> dict[str, int]:
    """Positions only, so that memory stays small even if every roll was corrected."""
    decode = msgspec.json.Decoder(_Outline).decode
    latest = {}
    async for position, entry in extract.entries(extract.log_end):
        outline = decode(entry)
        if outline.roll and outline.type != "roll.made":
            latest[outline.roll.id] = position
    return latest


async def standing_rolls(extract: Extract) -> AsyncIterator[Standing]:
    corrected = await _latest_corrections(extract)
    sessions: dict[str | None, str] = {}
    open_session = None
    async for position, stored in extract.entries(extract.log_end):
        entry: Entry = msgspec.json.decode(stored)
        if entry["type"] == "session.started":
            open_session = entry["session"]
            sessions[open_session] = entry["name"] or f"{extract.local(entry['at']):%Y-%m-%d}"
        elif entry["type"] == "session.ended":
            open_session = None
        if not is_roll(entry):
            continue
        roll = entry["roll"]
        latest = corrected.pop(roll["id"], None)
        if entry["type"] == "roll.made":
            at, seat, session = entry["at"], entry["seat"], open_session
        elif latest and not roll["masked"]:  # a secret roll, first seen when it is revealed
            at, seat, session = roll["at"], roll["seat"], roll["session"]
        else:
            continue
        if extract.session in (None, session):
            standing = entry
            if latest and latest != position:
                standing = msgspec.json.decode(await extract.entry_at(latest))
            yield Standing(standing, at, seat, sessions.get(session))
        if position >= extract.end and not corrected:
            return
