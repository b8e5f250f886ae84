"""Where a session lies in its log."""

from typing import NamedTuple

import msgspec

from arkadia_server.records import SESSIONS, Head
from arkadia_server.refusals import Reason
from arkadia_server.store.interface import LogReader

NO_SESSION = Reason("not_found", "There is no such session.", "Cette séance n’existe pas.")


class Span(NamedTuple):
    start: Head  # just before the first event
    end: int
    name: str | None


async def span_of(store: LogReader, campaign: str, session: str | None, until: int) -> Span:
    """No session is the whole log. One still open runs to `until`."""
    if session is None:
        return Span(Head(), until, None)
    bounds = [
        (record.position, entry["name"])
        for record in await store.about(campaign, SESSIONS)
        if (entry := msgspec.json.decode(record.gm_entry))["session"] == session
        and record.position <= until
    ]
    start = await store.head(campaign, at=bounds[0][0] - 1) if bounds else None
    if start is None:
        raise NO_SESSION()
    last, name = bounds[-1]
    return Span(start, last if len(bounds) > 1 else until, name)
