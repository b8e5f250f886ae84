"""An extract in reading order: each roll once, where it was made, as it now stands for the seat."""

from collections import defaultdict, deque
from collections.abc import AsyncIterator
from typing import NamedTuple

import msgspec

from arkadia_client.narration import Standing, standing_after, standings
from arkadia_client.protocol.entries import Entry, is_roll
from arkadia_client.protocol.rolls import RollView
from arkadia_server.audit.exporting.extract import Extract
from arkadia_server.records import GM


class RollNow(NamedTuple):
    standing: Standing
    earlier: list[RollView]  # the versions that corrections replaced


class Moment(NamedTuple):
    at: str
    session: str | None
    entry: Entry | None  # None for the making of a roll
    roll: RollNow | None = None  # the one that is made, corrected or revealed
    made_here: bool = True  # false for a roll from before the extract
    undone: bool = False  # harm that a later correction of its roll took back


class _Roll(msgspec.Struct):
    id: str
    visibility: str
    at: str = ""
    session: str | None = None


class _Outline(msgspec.Struct):
    type: str
    roll: _Roll | None = None


async def _look_ahead(extract: Extract) -> tuple[set[str], list[_Roll]]:
    """The ids of the rolls corrected or revealed, even after the extract's end.

    Then the extract's secret rolls that this seat first saw at their reveal, oldest first.
    """
    decode = msgspec.json.Decoder(_Outline).decode
    corrected, secrets = set(), []
    async for _, stored in extract.entries(extract.log_end):
        outline = decode(stored)
        if (roll := outline.roll) is None or outline.type == "roll.made":
            continue
        corrected.add(roll.id)
        was_unseen = roll.visibility == "secret" and extract.viewpoint != GM
        if (
            outline.type == "roll.revealed"
            and was_unseen
            and extract.session in (None, roll.session)
        ):
            secrets.append(roll)
    return corrected, sorted(secrets, key=lambda roll: roll.at)


class _Secrets:
    """Revealed secret rolls. No entry made them, so their session and time must place them."""

    def __init__(self, rolls: list[_Roll]) -> None:
        self._waiting = {roll.id: roll for roll in rolls}
        self._by_session: dict[str | None, deque[_Roll]] = defaultdict(deque)
        for roll in rolls:
            self._by_session[roll.session].append(roll)

    def take_before(self, entry: Entry, session: str | None) -> list[_Roll]:
        queue, due = self._by_session[session], []
        while queue and (queue[0].at < entry["at"] or entry["type"] == "session.ended"):
            due.append(queue.popleft().id)
        if entry["type"] == "roll.revealed":  # whatever the clock says, it was made by then
            due.append(entry["roll"]["id"])
        return [self._waiting.pop(id) for id in due if id in self._waiting]


async def _roll_now(extract: Extract, id: str) -> RollNow:
    own = [e for e in await extract.entries_about(id) if is_roll(e) and e["roll"]["id"] == id]
    return RollNow(standings(own)[id], [entry["before"] for entry in own if "before" in entry])


async def _is_undone(extract: Extract, entry: Entry, corrected: set[str]) -> bool:
    if entry["type"] != "harm.changed" or entry["by"] <= 0 or entry.get("cause") not in corrected:
        return False
    cause = entry["cause"]
    harm = [each for each in await extract.entries_about(cause) if each["type"] == "harm.changed"]
    later = harm[harm.index(entry) + 1 :]
    return any(each["by"] <= 0 and each.get("cause") == cause for each in later)


async def moments(extract: Extract) -> AsyncIterator[Moment]:
    corrected, revealed = await _look_ahead(extract)
    secrets, session = _Secrets(revealed), None
    listed: set[str] = set()  # of the corrected rolls alone, to keep memory small
    async for _, stored in extract.entries(extract.end.position):
        entry: Entry = msgspec.json.decode(stored)
        for secret in secrets.take_before(entry, session):
            listed.add(secret.id)
            yield Moment(secret.at, secret.session, None, await _roll_now(extract, secret.id))
        if entry["type"] == "session.started":
            session = entry["session"]
        if not is_roll(entry):
            undone = await _is_undone(extract, entry, corrected)
            yield Moment(entry["at"], session, entry, undone=undone)
        elif (id := entry["roll"]["id"]) not in corrected:
            yield Moment(entry["at"], session, None, RollNow(standing_after(None, entry), []))
        elif entry["type"] == "roll.made":
            listed.add(id)
            yield Moment(entry["at"], session, None, await _roll_now(extract, id))
        else:
            yield Moment(entry["at"], session, entry, await _roll_now(extract, id), id in listed)
        if entry["type"] == "session.ended":
            session = None
