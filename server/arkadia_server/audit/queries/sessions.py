"""Sessions, and what happened in each."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from arkadia_client.protocol.audit import RECAP_ITEMS, Highlight, Recap, Seen, SessionSummary
from arkadia_client.protocol.rolls import RollView
from arkadia_server.audit.exporting.span import NO_SESSION
from arkadia_server.audit.queries.rolls import highlight_filters, search
from arkadia_server.audit.queries.seat_query import SeatQuery, Window
from arkadia_server.audit.queries.unshown import unshown
from arkadia_server.audit.queries.wounds import standing_wounds
from arkadia_server.records import GM
from arkadia_server.store.index.reading import Filters
from arkadia_server.store.index.topics import SESSIONS


class Session(NamedTuple):
    id: str
    name: str | None
    started: str
    ended: str | None
    after: int  # its entries, the first and last included, are in (after, until]
    until: int


async def all_sessions(query: SeatQuery) -> list[Session]:
    marks = await query.index.marks(SESSIONS, 0, query.until)
    found: dict[str, Session] = {}
    for position, entry in (await query.entries(marks)).items():
        session, name, at = entry["session"], entry["name"], entry["at"]
        if entry["type"] == "session.started":
            found[session] = Session(session, name, at, None, position - 1, query.until)
        else:
            found[session] = found[session]._replace(name=name, ended=at, until=position)
    return list(found.values())


async def find_session(query: SeatQuery, session: str) -> Session:
    for each in await all_sessions(query):
        if each.id == session:
            return each
    raise NO_SESSION()


async def summaries(query: SeatQuery) -> list[SessionSummary]:
    return await _summarise(query, await all_sessions(query), await standing_wounds(query), {})


async def recap(query: SeatQuery, session_id: str) -> Recap:
    session = await find_session(query, session_id)
    standing = [at for at in await standing_wounds(query) if session.after < at <= session.until]
    [summary] = await _summarise(query, [session], standing, {"session": session.id})
    seen: dict[str, Seen] = {}

    async def rolls(highlight: Highlight) -> list[RollView]:
        # A secret roll of this session may have been revealed long after it.
        window = Window(session.after, query.until, RECAP_ITEMS, latest=False)
        filters = {"session": session.id, **highlight_filters(highlight)}
        page = await search(query, filters, window, with_seen=True)
        seen.update(page["seen"])
        return page["rolls"]

    wounds = list((await query.entries(standing[:RECAP_ITEMS])).values())
    return {
        "session": summary,
        "criticals": await rolls("critical"),
        "worn": await rolls("worn"),
        "corrected": await rolls("corrected"),
        "wounds": wounds,
        "seen": seen,
        "unshown": await unshown(query, seen, wounds) if query.viewpoint == GM else {},
    }


async def _summarise(
    query: SeatQuery, sessions: Sequence[Session], wounds: list[int], filters: Filters
) -> list[SessionSummary]:
    if not sessions:
        return []
    found = {
        each.id: SessionSummary(
            id=each.id,
            name=each.name,
            started=each.started,
            ended=each.ended,
            rolls=0,
            criticals=0,
            worn=0,
            corrected=0,
            wounds=bisect_right(wounds, each.until) - bisect_right(wounds, each.after),
        )
        for each in sessions
    }
    columns = ("session", "highlight", "corrected")
    groups = await query.index.tally(columns, filters, sessions[0].after, query.until)
    for session, highlight, corrected, count, _ in groups:
        if summary := found.get(session):
            summary["rolls"] += count
            summary["criticals"] += count if highlight == "critical" else 0
            summary["worn"] += count if highlight == "worn" else 0
            summary["corrected"] += count if corrected else 0
    return list(found.values())
