"""Where each session lies in its log, and what it is called."""

from typing import NamedTuple

import msgspec

from arkadia_client.phrasing import Words
from arkadia_client.words import session_name
from arkadia_server.records import SESSIONS
from arkadia_server.refusals import Reason
from arkadia_server.store.interface import LogReader

NO_SESSION = Reason("not_found", "There is no such session.", "Cette séance n’existe pas.")


class Span(NamedTuple):
    after: int  # its events are in (after, until]
    until: int
    name: Words


async def session_spans(store: LogReader, campaign: str, until: int) -> dict[str, Span]:
    """By id. A session may get its name only as it ends. One still open runs to `until`."""
    spans: dict[str, Span] = {}
    for record in await store.about(campaign, SESSIONS):
        if record.position > until:
            break
        entry = msgspec.json.decode(record.gm_entry)
        if started := spans.get(entry["session"]):
            span = Span(started.after, record.position, session_name(entry["name"], len(spans)))
        else:
            span = Span(record.position - 1, until, session_name(entry["name"], len(spans) + 1))
        spans[entry["session"]] = span
    return spans
