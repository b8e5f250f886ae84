"""What a `Table` knows: the state and the latest entries, kept up to date from its frames."""

from collections import OrderedDict
from typing import Any, Literal, cast
from weakref import WeakSet

from arkadia_client.chain import ChainChecker
from arkadia_client.protocol.entries import Entry
from arkadia_client.protocol.frames import KnownHead, ServerFrame, Welcome
from arkadia_client.protocol.state import Changes, SeatView, StateView
from arkadia_client.resuming import count_kept, missed, still_holds
from arkadia_client.seat import Seat
from arkadia_client.updates import Update, Updates
from arkadia_client.witness import Witness

RECENT = 1000


def _with_changes(state: StateView, changes: Changes) -> StateView:
    """Returns a new state, so that one which a caller holds never changes."""
    after: dict[str, Any] = dict(state)
    for part, objects in cast(dict[str, dict[str, Any]], changes).items():
        if part != "campaign":
            merged = after.get(part, {}) | objects
            objects = {key: value for key, value in merged.items() if value is not None}
        after[part] = objects
    return cast(StateView, after)


class Follower:
    state: StateView
    role: str
    _seat: str

    def __init__(self, http: Seat, witness: Witness, as_seat: Literal["table"] | None) -> None:
        self.recent: OrderedDict[str, Entry] = OrderedDict()
        self._http, self._witness, self._as_seat = http, witness, as_seat
        self._chain = ChainChecker()
        self._readers: WeakSet[Updates] = WeakSet()

    @property
    def seat(self) -> SeatView:
        return self.state["seats"][self._seat]

    @property
    def last(self) -> str | None:
        return next(reversed(self.recent), None)

    def known_heads(self) -> list[KnownHead]:
        if (mark := self._witness.mark) is None:
            return []
        known = KnownHead(entry=mark.entry, head=mark.head)
        if entry := self.recent.get(mark.entry):
            known["at"] = entry["at"]
        return [known]

    def updates(self, after: str | None) -> Updates:
        self._readers.add(reader := Updates(after, self.last, self._read_after))
        return reader

    def finish(self, error: Exception | None) -> None:
        for reader in self._readers:
            reader.finish(error)

    async def take(self, frame: ServerFrame) -> None:
        if frame["type"] == "welcome":
            await self._resume(frame)
        elif frame["type"] == "update":
            self.state = _with_changes(self.state, frame["changes"])
            self._add_entry(frame["entry"])
            # A character that is shown or handed over brings tracks and requests, with no entry.
            may_bring = frame["entry"]["type"] in ("character.revealed", "character.edited")
            if may_bring and self.role != "gm":
                self._witness.hold(self.state)
        if seat := self.state["seats"].get(self._seat):
            self._witness.follow(seat)

    async def _resume(self, welcome: Welcome) -> None:
        mark = self._witness.mark
        if mark and mark.head != welcome["head"] and not await still_holds(self._http, mark):
            self._witness.alarm("history", mark.entry)
            self._witness.mark, self._chain = None, ChainChecker()
            self._witness.hold(None)
        self._seat, self.state = welcome["seat"], welcome["state"]
        self.role = "display" if self._as_seat else self.seat["role"]
        if not welcome["resumed"]:
            await self._drop_lost_entries()
        async for entry in missed(self._http, welcome, self.last):
            self._add_entry(entry)
        self._witness.hold(self.state)

    async def _drop_lost_entries(self) -> None:
        """After a rollback, go back to the last entry that the server still has."""
        known = list(self.recent)
        lost = known[await count_kept(self._http, known) :]
        for entry in lost:
            del self.recent[entry]
        if lost:
            self._chain = ChainChecker()
            self._witness.hold(None)
        if lost and self._witness.mark:  # else the alarm has just been raised
            self._witness.alarm("history", lost[0])

    def _add_entry(self, entry: Entry) -> None:
        if not self._chain.admits(entry, self.role):
            self._witness.alarm("link", entry["id"])
        self._witness.observe(entry)
        self.recent[entry["id"]] = entry
        if len(self.recent) > RECENT:
            self.recent.popitem(last=False)
        if self._readers:
            update = self.update(entry)
            for reader in self._readers:
                reader.push(update)

    def update(self, entry: Entry) -> Update:
        unchecked = self._witness.unchecked(entry)
        return Update(entry, unchecked is not None, unchecked or ())

    async def _read_after(self, entry: str) -> list[Update]:
        return [self.update(each) for each in (await self._http.feed(after=entry))["entries"]]
