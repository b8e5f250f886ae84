"""The entries that bear on an extract's, even after its end. The rest of the log is not read."""

from collections.abc import AsyncIterator

import msgspec

from arkadia_client.protocol.entries import Entry, is_note, is_roll
from arkadia_client.protocol.rolls import kind_of
from arkadia_server.audit.extracts.extract import PAGE, Extract
from arkadia_server.records import GM
from arkadia_server.store.index.topics import topic

_decode = msgspec.json.Decoder().decode


async def with_follow_ups(extract: Extract) -> AsyncIterator[Entry]:
    has_sequel, topics = extract.end.position < extract.log_end, set[str]()
    async for _, stored in extract.entries() if has_sequel else extract.linking_entries():
        yield (entry := _decode(stored))
        if has_sequel:
            topics.update(_topics(entry))
    if has_sequel:
        for entry in await _follow_ups(extract, topics):
            yield entry


def _topics(entry: Entry) -> list[str]:
    """Those under which the index marks what may change how this entry reads."""
    if is_note(entry):
        return [topic("struck", entry["note"])]
    if is_roll(entry):
        roll = entry["roll"]
        cited = () if roll["masked"] is True else kind_of(roll).cited_rolls(roll)
        return [topic("roll", id) for id in (roll["id"], *cited)]
    if entry["type"] == "harm.changed" and "cause" in entry:
        return [topic("roll", entry["cause"])]
    return [topic("request", entry["id"])] if entry["type"] == "request.opened" else []


async def _follow_ups(extract: Extract, topics: set[str]) -> list[Entry]:
    store, campaign, viewpoint = extract.store, extract.campaign, extract.viewpoint
    end, log_end = extract.end.position, extract.log_end
    index = await store.index(campaign, viewpoint, log_end)
    if viewpoint != GM:  # a secret roll has no entry here, and is first seen at its reveal
        revealed = await index.rolls({"visibility": "secret"}, end, log_end, log_end)
        topics |= {topic("roll", place.id) for place in revealed}
    found: dict[int, Entry] = {}
    asked = set[str]()
    while unasked := topics - asked:  # a later dodge or note may be voided in its turn
        asked |= unasked
        marks = await index.marks_of([*unasked])
        positions = [at for at in marks if end < at <= log_end and at not in found]
        for start in range(0, len(positions), PAGE):
            page = await store.entries_at(campaign, viewpoint, positions[start : start + PAGE])
            for position, stored in page:
                found[position] = _decode(stored)
                topics.update(_topics(found[position]))
    return [found[position] for position in sorted(found)]
