"""Sessions, and what happened in each."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from arkadia_client.protocol.audit import RECAP_ITEMS, Highlight, Recap, SessionSummary
from arkadia_client.protocol.rolls import RollView
from arkadia_server.audit.exporting.span import NO_SESSION
from arkadia_server.audit.queries.rolls import highlight_filters, search
from arkadia_server.audit.queries.seat_query import SeatQuery, Window
from arkadia_server.store.index.facets import SESSIONS, WOUNDS
from arkadia_server.store.index.reading import Filters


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
    return await _summarise(query, await all_sessions(query), {})


async def recap(query: SeatQuery, session_id: str) -> Recap:
    session = await find_session(query, session_id)
    [summary] = await _summarise(query, [session], {"session": session.id})

    async def rolls(highlight: Highlight) -> list[RollView]:
        # A secret roll of this session may have been revealed long after it.
        window = Window(session.after, query.until, RECAP_ITEMS, latest=False)
        filters = {"session": session.id, **highlight_filters(highlight)}
        return (await search(query, filters, window))["rolls"]

    wounds = await query.index.marks(WOUNDS, session.after, session.until, RECAP_ITEMS)
    return {
        "session": summary,
        "criticals": await rolls("critical"),
        "worn": await rolls("worn"),
        "corrected": await rolls("corrected"),
        "wounds": list((await query.entries(wounds)).values()),
    }


async def _summarise(
    query: SeatQuery, sessions: Sequence[Session], filters: Filters
) -> list[SessionSummary]:
    if not sessions:
        return []
    wounds = await query.index.marks(WOUNDS, sessions[0].after, sessions[-1].until)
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
