"""An extract in reading order: each roll once, where it was made, as it now stands for the seat."""

from collections import defaultdict, deque
from collections.abc import AsyncIterator
from typing import NamedTuple, Self

import msgspec

from arkadia_client.narration import Standing, standing_after
from arkadia_client.narration.standing import replaced_version
from arkadia_client.protocol.entries import Entry, NoteEntry, RollEntry, is_note, is_roll
from arkadia_client.protocol.rolls import RollView
from arkadia_server.audit.extracts.aftermath import Aftermath, Aftermaths
from arkadia_server.audit.extracts.extract import Extract
from arkadia_server.audit.extracts.follow_ups import with_follow_ups
from arkadia_server.records import GM

_decode = msgspec.json.Decoder().decode


class RollNow(NamedTuple):
    standing: Standing
    earlier: list[RollView]  # the versions that corrections replaced
    aftermath: Aftermath
    notes: list[NoteEntry]  # that hang on it: each one's writing, or else its void


class Moment(NamedTuple):
    at: str
    session: str | None
    entry: Entry | None  # None for the making of a roll
    roll: RollNow | None = None  # the one that is made, corrected or revealed
    made_here: bool = True  # false for a roll from before the extract
    undone: bool = False  # harm that a later correction of its roll took back, or a voided note


class _Secret(NamedTuple):
    id: str
    at: str
    session: str | None


class Sequel:
    """What follows the extract's start, even after its end."""

    def __init__(self, extract: Extract) -> None:
        self._extract = extract
        # And reveals, by roll. As JSON, which takes a fifth of the memory.
        self._corrections: dict[str, list[bytes]] = {}
        self.latest: dict[str, str] = {}  # the id of each roll's last one
        self.secrets: list[_Secret] = []  # the extract's, which this seat first saw revealed
        self.aftermaths = Aftermaths()
        self.voided_notes: dict[str, NoteEntry] = {}
        self._labels: dict[str, str | None] = {}  # by request, if mended
        self._hung: dict[str, list[NoteEntry]] = {}  # by what they are about

    @classmethod
    async def of(cls, extract: Extract) -> Self:
        sequel = cls(extract)
        await sequel._read()
        return sequel

    async def _read(self) -> None:
        extract = self._extract
        async for entry in with_follow_ups(extract):
            self.aftermaths.take(entry)
            if entry["type"] == "note.voided":
                self.voided_notes[entry["note"]] = entry
            elif entry["type"] == "note.added" and "about" in entry:
                self._hung.setdefault(entry["about"], []).append(entry)
            elif entry["type"] == "request.amended":
                self._labels[entry["request"]["id"]] = entry["request"].get("label")
            if not is_roll(entry) or entry["type"] == "roll.made":
                continue
            roll = entry["roll"]
            self._corrections.setdefault(roll["id"], []).append(msgspec.json.encode(entry))
            self.latest[roll["id"]] = entry["id"]
            if entry["type"] == "roll.revealed" and not roll["masked"]:
                was_unseen = roll["visibility"] == "secret" and extract.viewpoint != GM
                led_in = (id for id, span in extract.sessions.items() if span.leads_in(roll["at"]))
                session = roll["session"] or next(led_in, None)
                if was_unseen and extract.session in (None, session):
                    self.secrets.append(_Secret(roll["id"], roll["at"], session))

    def corrections(self, roll: str) -> list[RollEntry]:
        return [*map(_decode, self._corrections.get(roll, ()))]

    def relabelled(self, entry: Entry) -> Entry:
        if entry["type"] != "request.opened" or entry["id"] not in self._labels:
            return entry
        mended = entry.copy()
        mended["request"] = entry["request"].copy()
        mended["request"]["label"] = self._labels[entry["id"]]
        return mended

    def is_undone(self, entry: Entry) -> bool:
        if is_note(entry):
            return entry["type"] != "note.voided" and entry["note"] in self.voided_notes
        return entry["id"] in self.aftermaths.undone

    def roll_now(self, own: list[RollEntry]) -> RollNow:
        """From all of a roll's entries."""
        standing = standing_after(None, own[0])
        for entry in own[1:]:
            standing = standing_after(standing, entry)
        earlier = list(filter(None, map(replaced_version, own)))
        hung = self._hung.get(standing.roll["id"], [])
        notes = [self.voided_notes.get(entry["note"], entry) for entry in hung]
        return RollNow(standing, earlier, self.aftermaths.of(standing.roll), notes)


class _Secrets:
    """Revealed secret rolls. No entry made them, so their session and time must place them."""

    def __init__(self, rolls: list[_Secret]) -> None:
        self._waiting = {roll.id: roll for roll in rolls}
        self._by_session: dict[str | None, deque[_Secret]] = defaultdict(deque)
        for roll in sorted(rolls, key=lambda roll: roll.at):
            self._by_session[roll.session].append(roll)

    def take_due(self, entry: Entry, before: str | None, session: str | None) -> list[_Secret]:
        """Those that go just ahead of this entry, where session `before` gives way to `session`."""
        if not self._waiting:
            return []
        older = self._take_older(entry, before) + self._take_older(entry, session)
        return older + self._take_revealed(entry, session)

    def _take_older(self, entry: Entry, session: str | None) -> list[_Secret]:
        queue, due = self._by_session[session], []
        while queue and (queue[0].at < entry["at"] or entry["type"] == "session.ended"):
            due.append(queue.popleft().id)
        return [self._waiting.pop(id) for id in due if id in self._waiting]

    def _take_revealed(self, entry: Entry, session: str | None) -> list[_Secret]:
        """Whatever the clock says, a roll was made before its reveal."""
        if entry["type"] != "roll.revealed" or entry["roll"]["id"] not in self._waiting:
            return []
        return [self._waiting.pop(entry["roll"]["id"])._replace(session=session)]


async def moments(extract: Extract, sequel: Sequel) -> AsyncIterator[Moment]:
    """A moment's session is the one that it is read with, which may not have been opened yet."""
    firsts = {span.read_from + 1: id for id, span in extract.sessions.items()}
    secrets, session = _Secrets(sequel.secrets), None
    listed: dict[str, RollNow] = {}  # only while a correction is to come, to keep memory small
    async for position, stored in extract.entries():
        entry: Entry = _decode(stored)
        before, session = session, firsts.get(position, session)
        for secret in secrets.take_due(entry, before, session):
            listed[secret.id] = sequel.roll_now(sequel.corrections(secret.id))
            yield Moment(secret.at, secret.session, None, listed[secret.id])
        if not is_roll(entry):
            yield Moment(
                entry["at"], session, sequel.relabelled(entry), undone=sequel.is_undone(entry)
            )
        elif entry["type"] == "roll.made":
            corrections = sequel.corrections(entry["roll"]["id"])
            roll = sequel.roll_now([entry, *corrections])
            if corrections:
                listed[entry["roll"]["id"]] = roll
            yield Moment(entry["at"], session, None, roll)
        elif (id := entry["roll"]["id"]) in listed:
            yield Moment(entry["at"], session, entry, listed[id])
            if entry["id"] == sequel.latest.get(id):
                del listed[id]
        else:
            about = await extract.entries_about(id)
            own = [each for each in about if is_roll(each) and each["roll"]["id"] == id]
            yield Moment(entry["at"], session, entry, sequel.roll_now(own), made_here=False)
        if entry["type"] == "session.ended":
            session = None
