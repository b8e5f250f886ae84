"""Catching up after a reconnection, and checking that the past is still there."""

from collections.abc import AsyncIterator, Sequence

from arkadia_client.errors import NotFound
from arkadia_client.protocol.entries import Entry
from arkadia_client.protocol.frames import Welcome
from arkadia_client.seat import Seat
from arkadia_client.witness import Mark


async def _before(seat: Seat, entry: str) -> list[Entry] | None:
    """The entry before this one, if any; None if the server does not know this one."""
    try:
        return (await seat.feed(before=entry, limit=1))["entries"]
    except NotFound:
        return None


async def still_holds(seat: Seat, mark: Mark) -> bool:
    """Whether the marked entry is still in the feed, with the same hash."""
    previous = await _before(seat, mark.entry)
    if previous is None:
        return False
    page = await seat.feed(after=previous[0]["id"] if previous else None, limit=1)
    return [Mark(entry["id"], entry.get("hash", "")) for entry in page["entries"]] == [mark]


async def count_kept(seat: Seat, entries: Sequence[str]) -> int:
    """How many of these consecutive entries the server still has. A rollback loses the last."""
    kept, limit = 0, len(entries)
    probe = limit - 1  # nearly always, nothing is lost
    while kept < limit:
        if await _before(seat, entries[probe]) is None:
            limit = probe
        else:
            kept = probe + 1
        probe = (kept + limit) // 2
    return kept


async def missed(seat: Seat, welcome: Welcome, last: str | None) -> AsyncIterator[Entry]:
    """What came after `last`, up to the welcome. Later entries will come on the socket."""
    if welcome["resumed"] or last is None:
        for entry in welcome["entries"]:
            yield entry
    elif last != (newest := welcome["entries"][-1]["id"]):
        async for entry in seat.entries(after=last):
            yield entry
            if entry["id"] == newest:
                return
