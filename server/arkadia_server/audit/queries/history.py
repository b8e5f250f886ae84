"""The entries that made a track, a harm count or a corruption level what it is."""

from typing import Any

from arkadia_client.protocol.audit import History, HistoryTopic, Point
from arkadia_server.audit.queries.seat_query import SeatQuery, Window
from arkadia_server.store.index.topics import topic


async def history(query: SeatQuery, kind: HistoryTopic, subject: str, window: Window) -> History:
    after, until, limit, latest = window
    found = await query.index.marks(topic(kind, subject), after, until, limit + 1, latest=latest)
    positions, more = window.cut(found)
    entries = list((await query.entries(positions)).values())
    points = [
        Point(entry=entry["id"], at=entry["at"], values=values)
        for entry in entries
        if (values := _die(entry) if kind == "track" else _counts(entry, kind))
    ]
    return {"entries": entries, "points": points, "more": more}


def _die(entry: Any) -> dict[str, int] | None:
    # A reveal gives no point: it tells of the die as it was then, not as it is.
    if entry["type"] == "roll.made":
        die = entry["roll"].get("die_after")
    else:
        die = entry.get("die_restored", (entry.get("after") or {}).get("die"))
    return None if die is None else {"die": die}


def _counts(entry: Any, kind: HistoryTopic) -> dict[str, int]:
    if entry["type"] == "harm.changed":
        return {entry["severity"]: entry["count"]}
    return dict(entry.get("after", entry)[kind])
