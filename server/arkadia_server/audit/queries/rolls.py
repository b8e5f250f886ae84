"""Finding rolls, and telling one roll's story."""

import re
from typing import Any

from arkadia_client.protocol import limits
from arkadia_client.protocol.audit import Highlight, RollsPage, RollStory, Seen
from arkadia_rules.text import fold
from arkadia_server.audit.queries.seat_query import SeatQuery, Window
from arkadia_server.campaign.decision import NO_ROLL
from arkadia_server.store.index.facets import topic
from arkadia_server.store.index.reading import Filters

TERMS = 8


def text_filters(text: str) -> Filters:
    """Every word must be found. A number stays with the word before it, as in "Gobelin 2"."""
    terms = re.split(r" (?!\d+(?: |$))", fold(text), maxsplit=TERMS - 1)
    return {f"word{number}": term for number, term in enumerate(terms) if term}


def highlight_filters(highlight: Highlight) -> Filters:
    return {"corrected": True} if highlight == "corrected" else {"highlight": highlight}


async def search(
    query: SeatQuery, filters: Filters, window: Window, *, with_seen: bool = False
) -> RollsPage:
    after, until, limit, latest = window
    found = await query.index.rolls(filters, after, until, limit + 1, latest=latest)
    places, more = window.cut(found)
    wanted = [place.latest for place in places]
    entries = await query.entries(wanted + [place.first for place in places if with_seen])
    page: RollsPage = {"rolls": [entries[position]["roll"] for position in wanted], "more": more}
    if with_seen:
        firsts = (entries[place.first] for place in places)
        page["seen"] = {entry["roll"]["id"]: _seen(entry) for entry in firsts}
    return page


def _seen(entry: Any) -> Seen:
    track = entry.get("track_name")
    return {"entry": entry["id"], "at": entry["at"], "name": entry["name"], "track_name": track}


async def story(query: SeatQuery, roll: str) -> RollStory:
    place = await query.index.roll(roll)
    if place is None:
        raise NO_ROLL()
    until = max(query.until, place.latest)
    later = await query.index.marks(topic("roll", roll), 0, until, limits.PAGE_MAX + 1)
    entries = await query.entries([*place, *later])
    request = entries[place.first].get("request")
    if request and (asked := await query.locate(request)):
        entries = await query.entries([asked]) | entries
    told = list(entries.values())
    return {
        "roll": entries[place.latest]["roll"],
        "entries": told[: limits.PAGE_MAX],
        "more": len(told) > limits.PAGE_MAX,
    }
