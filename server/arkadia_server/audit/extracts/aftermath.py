"""What came of attacks and their damage, folded from one seat's entries."""

from typing import Any, NamedTuple

from arkadia_client.protocol.entries import Entry, HarmEntry, is_roll
from arkadia_client.protocol.rolls import RollView, kind_of
from arkadia_rules.damage import Severity


class Aftermath(NamedTuple):
    """Of one roll. A damage roll is `closed` or `dodged` only if no harm was applied from it."""

    taken: bool
    closed: bool
    dodged: bool
    applied: Severity | None


class Aftermaths:
    def __init__(self) -> None:
        self.undone: set[str] = set()  # the ids of harm entries that a correction took back
        self._taken: dict[str, bool] = {}  # by attack, as is `_closed`
        self._closed: dict[str, bool] = {}
        self._dodges: dict[str, dict[str, str | None]] = {}  # by attack, then by roll: who dodged
        self._applied: dict[str, tuple[str, Severity]] = {}  # by damage: the entry, and the harm
        self._since = ""  # when the first entry was made
        self._revealed: dict[str, str] = {}  # when each was made, if it was since then
        self._causeless: dict[tuple[str, Severity], dict[str, str]] = {}  # when, by entry

    def take(self, entry: Entry) -> None:
        self._since = self._since or entry["at"]
        if is_roll(entry):
            self._take_roll(entry["roll"])
        elif entry["type"] == "blow.taken":
            self._taken[entry["attack"]] = entry["taken"]
        elif entry["type"] == "blow.closed":
            self._closed[entry["attack"]] = entry["closed"]
        elif entry["type"] == "harm.changed":
            self._take_harm(entry)

    def of(self, roll: RollView) -> Aftermath:
        id = roll["id"]
        fields: Any = roll
        if id in self._applied:
            return Aftermath(False, False, False, self._applied[id][1])
        attack = None if roll["voided"] else fields.get("cause")
        dodgers = self._dodges.get(attack or "", {}).values()
        dodged = bool(dodgers) and any(fields["target"] in (dodger, None) for dodger in dodgers)
        closed = self._closed.get(attack or id, False)
        return Aftermath(self._taken.get(id, False), closed, dodged, None)

    def _take_roll(self, roll: RollView) -> None:
        if roll["masked"] is True:
            return
        id, kind = roll["id"], kind_of(roll)
        if roll["revealed"] and roll["at"] >= self._since:
            self._revealed[id] = roll["at"]
        if roll["voided"] or roll["outcome"] == "failure":
            self._taken.pop(id, None)
            self._closed.pop(id, None)
        for cited in kind.cited_rolls(roll):
            self._dodges.get(cited, {}).pop(id, None)
        if not roll["voided"] and (dodge := kind.dodge(roll)):
            attack, dodger = dodge
            self._dodges.setdefault(attack, {})[id] = dodger

    def _take_harm(self, entry: HarmEntry) -> None:
        rises = self._causeless.setdefault((entry["character"], entry["severity"]), {})
        if "cause" not in entry:
            if entry["by"] == 1:
                rises[entry["id"]] = entry["at"]
        elif entry["by"] > 0:
            self._applied[entry["cause"]] = entry["id"], entry["severity"]
        elif applied := self._applied.pop(entry["cause"], None):
            self.undone.add(applied[0])
        elif made := self._revealed.get(entry["cause"]):
            # Applied before its reveal, it left a rise with no cause: the first since the roll.
            rise = next((id for id, at in rises.items() if at >= made), None)
            if rise:
                del rises[rise]
                self.undone.add(rise)
