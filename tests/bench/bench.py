"""What the benchmarks and their runs share."""

from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.bench.campaigns import Campaign
from tests.bench.contenders import opened
from tests.support.postgres import fresh_database, sql


def settle(database):
    """Or PostgreSQL would do these by itself, in the middle of a measurement."""
    sql(database, "VACUUM ANALYZE")
    sql(database, "CHECKPOINT")


class Archive(NamedTuple):
    database: str
    campaign: Campaign


@dataclass
class Bench:
    cluster: str
    stack: ExitStack
    rounds: int
    seconds: float
    events: int
    soak: float
    _made: dict = field(default_factory=dict)

    def database(self):
        """An empty one, kept until the last benchmark ends."""
        return self.stack.enter_context(fresh_database(self.cluster))

    async def once(self, make, *arguments):
        """What `make(bench, *arguments)` gives, made for the first run that asks."""
        key = make, arguments
        if key not in self._made:
            self._made[key] = await make(self, *arguments)
        return self._made[key]

    async def archive(self, events):
        """A database that holds a campaign of mixed events."""
        return await self.once(_archive, events)


async def _archive(bench, events):
    database = bench.database()
    async with opened(database) as store:
        campaign = await Campaign().age(store, events)
    settle(database)
    return Archive(database, campaign)
