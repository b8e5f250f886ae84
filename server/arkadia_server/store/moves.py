"""The places where this data has been served, and by which nodes. Rows are only ever added.

A copy carries these rows with it, so it can tell that it is no longer where it was.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

from sqlalchemy import select

from arkadia_server.store import statements as sql
from arkadia_server.store.database import Database
from arkadia_server.store.query import Query
from arkadia_server.store.schema import campaigns, settings

# A setting's name is "stay NUMBER FACT SUBJECT".
_STAYS = Query(select(settings).where(settings.c.name.like("stay %")))
_SEEDS = Query(select(campaigns.c.id, campaigns.c.seed))

NodeFact = Literal["served", "checked"]


class Place(NamedTuple):
    id: str  # another for any copy of the data that the store can tell from the original
    # Changes when the database restarts, perhaps from a snapshot. It is also the `id` that a node
    # gives this place if its role is told less.
    started: str | None = None

    def is_named(self, name: str) -> bool:
        return name in (self.id, self.started)


@dataclass
class Stay:
    """The time that the data spent in one place."""

    number: int = 0
    place: str = ""
    since: str = ""
    served: set[str] = field(default_factory=set)  # the nodes that may have disclosed keys here
    checked: set[str] = field(default_factory=set)  # those that compared all their marks with it


class Moves:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def stays(self) -> list[Stay]:
        """Oldest first."""
        stays: defaultdict[int, Stay] = defaultdict(Stay)
        for name, value in await self._database.quick.fetch(_STAYS):
            match str(name).split(" "):
                case [_, number, fact, subject] if number.isdecimal():
                    stay = stays[int(number)]
                    stay.number = int(number)
                    if fact == "served":
                        stay.served.add(subject)
                    elif fact == "checked":
                        stay.checked.add(subject)
                    else:
                        stay.place, _, stay.since = str(value).partition(" ")
        return [stays[number] for number in sorted(stays)]

    async def begin(self, stay: Stay) -> None:
        """Of several nodes that begin the same stay, the first counts."""
        await self._add(f"stay {stay.number} began here", f"{stay.place} {stay.since}")

    async def note(self, stay: Stay, fact: NodeFact, node: str) -> None:
        await self._add(f"stay {stay.number} {fact} {node}", "")

    async def seeds(self) -> dict[str, bytes]:
        """By campaign, unchecked."""
        rows = await self._database.slow.fetch(_SEEDS)
        return {campaign: seed for campaign, seed in rows if isinstance(seed, bytes)}

    async def _add(self, name: str, value: str) -> None:
        async with self._database.transaction() as transaction:
            await transaction.insert(sql.ADD_SETTING, [(name, value)])


def last_unvouched_move(stays: Sequence[Stay], node: str | None) -> str | None:
    """When the data last left a place, some node of which has not checked it since.

    `node` is the one that asks. It counts as having checked: it does so as it loads a campaign.
    """
    checked = {node}
    for before, after in reversed(list(pairwise(stays))):
        checked |= after.checked
        if not before.served <= checked:
            return after.since
    return None
