"""The hour before a session, whose play is read with it."""

from collections.abc import Iterable
from datetime import datetime, timedelta

import msgspec

from arkadia_server.records import Record

LEAD_IN = timedelta(hours=1)
NEVER = ""  # as a roll's session: it is read with none


def within_the_hour(at: str, started: str) -> bool:
    return datetime.fromisoformat(started) - datetime.fromisoformat(at) <= LEAD_IN


def leads_in(at: str, last_end: str, started: str) -> bool:
    """Whether a roll that was made then, outside any session, is read with the next one."""
    return last_end <= at <= started and within_the_hour(at, started)


def session_of_revealed(at: str, revealed: str, starts_and_ends: Iterable[Record]) -> str | None:
    """For a roll made outside any session. None if it may yet lead into one."""
    last_end = ""
    for record in starts_and_ends:
        entry = msgspec.json.decode(record.gm_entry)
        if entry["type"] == "session.ended":
            last_end = entry["at"]
        elif leads_in(at, last_end, entry["at"]):
            return str(entry["session"])
    return None if within_the_hour(at, revealed) else NEVER
