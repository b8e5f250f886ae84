"""Where each session lies in its log, what it is called, and what is read with it."""

from typing import NamedTuple

import msgspec

from arkadia_client.phrasing import Words
from arkadia_client.words import session_name
from arkadia_server.records import SESSIONS
from arkadia_server.refusals import Reason
from arkadia_server.store.index.lead_in import leads_in, within_the_hour
from arkadia_server.store.interface import EntryReader, ExportReader

NO_SESSION = Reason("not_found", "There is no such session.", "Cette séance n’existe pas.")

_PLAY = {"roll.made", "roll.revealed", "note.added", "fight.started", "scene.set"}
_PAGE = 100


class Span(NamedTuple):
    after: int  # its events are in (after, until]
    until: int
    name: Words
    started: str
    read_from: int  # what is read with it is in (read_from, until]: see `lead_in`
    last_end: str = ""  # when the session before it ended

    def leads_in(self, at: str) -> bool:
        return leads_in(at, self.last_end, self.started)


async def lead_in(
    store: EntryReader, campaign: str, viewpoint: str, gap: tuple[int, int], started: str
) -> int:
    """Play often begins before the GM opens the session. This is the position just before it.

    `gap` runs from the last session's end to this one's start. Only its last hour counts, and only
    what this viewpoint saw.
    """
    last_end, until = gap
    found = until
    while last_end < until:
        page = await store.entries(campaign, viewpoint, last_end, until, _PAGE, latest=True)
        for position, stored in reversed(page):
            entry = msgspec.json.decode(stored)
            if not within_the_hour(entry["at"], started):
                return found
            if entry["type"] in _PLAY:
                found = position - 1
        until = page[0].position - 1 if len(page) == _PAGE else last_end
    return found


async def session_spans(
    store: ExportReader, campaign: str, viewpoint: str, until: int, only: str | None
) -> dict[str, Span]:
    """By id. A session may get its name only as it ends. One still open runs to `until`.

    With `only`, no other session is given its lead-in.
    """
    spans: dict[str, Span] = {}
    ended, last_end = 0, ""
    for record in await store.about(campaign, SESSIONS):
        if record.position > until:
            break
        entry = msgspec.json.decode(record.gm_entry)
        id, at = entry["session"], entry["at"]
        if span := spans.get(id):
            name = session_name(entry["name"], len(spans))
            spans[id] = span._replace(until=record.position, name=name)
            ended, last_end = record.position, at
        else:
            read_from = after = record.position - 1
            if only in (None, id):
                read_from = await lead_in(store, campaign, viewpoint, (ended, after), at)
            name = session_name(entry["name"], len(spans) + 1)
            spans[id] = Span(after, until, name, at, read_from, last_end)
    return spans
