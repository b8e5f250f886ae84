"""The index's rows for a run of records.

Most entries are the same for everyone, and make one row: the table's. A viewpoint that was told
something else has a row of its own, and is listed in the `overlaid` of the table's.
"""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from typing import Any

import msgspec

from arkadia_server.pace import Pace
from arkadia_server.records import GM, TABLE, Record
from arkadia_server.store.database import Row
from arkadia_server.store.index.alike import AlikeRolls, NewRoll
from arkadia_server.store.index.chunks import Chunk, Progress, packed
from arkadia_server.store.index.facets import Facets, RollRow, after_step, facets
from arkadia_server.store.index.lead_in import session_of_revealed
from arkadia_server.store.index.secrets import SECRETS, Secrets, subjects_revised
from arkadia_server.store.index.steps import step_of
from arkadia_server.store.index.topics import Moment, Name, names, topics, value_topic

# Gives the rows of `rolls` that an id had before the batch.
Recall = Callable[[str], Awaitable[Iterable[Row]]]
# Gives the starts and ends of the whole log's sessions.
Sessions = Callable[[], Awaitable[list[Record]]]

_decode = msgspec.json.Decoder().decode


def listed(viewpoints: Iterable[str]) -> str:
    return "".join(f"[{viewpoint}]" for viewpoint in sorted(viewpoints))


class Batch:
    def __init__(
        self, before: Progress, recall: Recall, sessions: Sessions, alike: AlikeRolls
    ) -> None:
        self._follows = self._head = before.head
        self._session, self._last_roll = before.moment
        self._recall = recall
        self._sessions = sessions
        self._rolls: dict[str, dict[str, RollRow]] = {}
        self._secrets = Secrets(self._rolls)
        self._marks: list[Row] = []
        self._named: defaultdict[str, set[Name]] = defaultdict(set)
        self._alike = alike
        self._pace = Pace()

    async def take(self, records: Sequence[Record]) -> None:
        for record in records:
            await self._pace.keep()
            position, told = record.position, _told(record)
            common = told[TABLE]
            if len(told) == 1 and _is_new_roll(common):
                self._take_open_roll(position, common)
                continue
            for id in _revised(told) - self._rolls.keys():
                self._restore(id, await self._recall(id))
            new = {each: self._alike.derive(e) for each, e in told.items() if _is_new_roll(e)}
            self._marks += self._marks_of(position, told)
            self._add_names(told, new)
            self._update_rolls(position, told, new)
            await self._place_revealed(position, told)
            self._add_steps(told)
            self._secrets.take(position, told.get(GM, common), common)
        if records:
            self._head = records[-1].head

    async def chunk(self) -> Chunk:
        secret: dict[str, list[Row]] = {}
        for id, row in self._secrets.rows():
            await self._pace.keep()
            secret.setdefault(id, []).append(row)
        rolls = {}
        for id in self._rolls | secret:
            await self._pace.keep()
            if rows := self._roll_rows(id) + secret.get(id, []):
                rolls[id] = packed(rows)
        # All at position 0, so that a name makes one row however often it is seen.
        marks = self._marks + [
            (value_topic(name), 0, viewpoint, "")
            for viewpoint, named in self._named.items()
            for name in named
        ]
        return Chunk(self._follows, Progress(self._head, self._moment()), rolls, marks)

    def _moment(self) -> Moment:
        return Moment(self._session, self._last_roll)

    def _take_open_roll(self, position: int, entry: Any) -> None:
        """A short way for the commonest entry: a new roll, the same for all."""
        roll, new = entry["roll"], self._alike.derive(entry)
        row = RollRow(position, position, roll.get("session", self._session), new.facets)
        self._rolls[roll["id"]], self._last_roll = {TABLE: row}, position
        self._named[TABLE] |= new.names
        for topic in new.topics:
            self._marks.append((topic, position, TABLE, ""))
        if new.holds_secret:
            self._secrets.take(position, entry, entry)

    def _restore(self, id: str, rows: Iterable[Row]) -> None:
        self._rolls[id] = {}
        for position, viewpoint, _, _, latest, session, *rest in rows:
            row = RollRow(position, latest, session, Facets(*rest))
            if viewpoint == SECRETS:
                self._secrets.restore(id, row)
            else:
                self._rolls[id][viewpoint] = row

    def _add_names(self, told: dict[str, Any], new: dict[str, NewRoll]) -> None:
        seen = {each: new[each].names if each in new else names(told[each]) for each in told}
        for viewpoint, own in seen.items():
            self._named[viewpoint] |= own if viewpoint == TABLE else own - seen[TABLE]

    def _marks_of(self, position: int, told: dict[str, Any]) -> Iterator[Row]:
        moment = self._moment()
        seen = {viewpoint: topics(entry, moment) for viewpoint, entry in told.items()}
        common = seen.pop(TABLE)
        for topic in common:
            without = listed(viewpoint for viewpoint, own in seen.items() if topic not in own)
            yield (topic, position, TABLE, without)
        for viewpoint, own in seen.items():
            for topic in own - common:
                yield (topic, position, viewpoint, "")

    def _update_rolls(self, position: int, told: dict[str, Any], new: dict[str, NewRoll]) -> None:
        common = told[TABLE]
        if common and common["type"].startswith("session."):
            self._session = common["session"] if common["type"] == "session.started" else None
        for roll in {entry["roll"]["id"] for entry in told.values() if entry and "roll" in entry}:
            known = self._rolls.get(roll, {})
            self._rolls[roll] = rows = dict(known)
            if common and "roll" in common and TABLE not in known:
                self._last_roll = position
            for viewpoint in known.keys() | told.keys():
                entry = told.get(viewpoint, common)
                if entry and "roll" in entry:
                    before = known.get(viewpoint) or known.get(TABLE)
                    made = new.get(viewpoint)
                    found = made.facets if made else facets(entry, before and before.facets)
                    rows[viewpoint] = self._roll_row(position, entry, before, found)

    async def _place_revealed(self, position: int, told: dict[str, Any]) -> None:
        """A secret roll from just before a session belongs to it, whenever it is first seen."""
        entry = told.get(GM, told[TABLE])
        if not entry or entry["type"] != "roll.revealed" or entry["roll"]["session"]:
            return
        rows = self._rolls[entry["roll"]["id"]]
        if first_seen := [each for each, row in rows.items() if row.position == position]:
            earlier = (each for each in await self._sessions() if each.position < position)
            session = session_of_revealed(entry["roll"]["at"], entry["at"], earlier)
            rows |= {each: rows[each]._replace(session=session) for each in first_seen}

    def _add_steps(self, told: dict[str, Any]) -> None:
        steps = {viewpoint: step_of(entry) for viewpoint, entry in told.items()}
        for roll in {step.roll for step in steps.values() if step}:
            known = self._rolls.get(roll, {})
            self._rolls[roll] = rows = dict(known)
            for viewpoint in known.keys() | steps.keys():
                step = steps.get(viewpoint, steps[TABLE])
                if step and (row := known.get(viewpoint) or known.get(TABLE)):
                    rows[viewpoint] = row._replace(facets=after_step(row.facets, step))

    def _roll_row(
        self, position: int, entry: Any, before: RollRow | None, found: Facets
    ) -> RollRow:
        # A masked roll names no session, but everyone saw in which one it was made.
        session = before.session if before else entry["roll"].get("session", self._session)
        return RollRow(before.position if before else position, position, session, found)

    def _roll_rows(self, id: str) -> list[Row]:
        rows = self._rolls.get(id, {})
        others = listed(rows.keys() - {TABLE}) if len(rows) > 1 else ""
        return [
            (position, viewpoint, others if viewpoint == TABLE else "", id, latest, session, *found)
            for viewpoint, (position, latest, session, found) in rows.items()
        ]


def _is_new_roll(entry: Any) -> bool:
    return bool(entry and entry["type"] == "roll.made")


def _revised(told: dict[str, Any]) -> set[str]:
    """The ids whose earlier rows these entries read or change."""
    entries = [entry for entry in told.values() if entry and not _is_new_roll(entry)]
    rolls = {entry["roll"]["id"] for entry in entries if "roll" in entry}
    return rolls | {step.roll for step in map(step_of, entries) if step} | subjects_revised(entries)


def _told(record: Record) -> dict[str, Any]:
    """The table's entry or None, and each entry that differs from it."""
    told = {TABLE: record.table_entry and _decode(record.table_entry)}
    for viewpoint, entry in ((GM, record.gm_entry), *record.seat_entries.items()):
        if entry != record.table_entry:
            told[viewpoint] = _decode(entry)
    return told
