"""What the benchmarks of one run share."""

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
    _archives: dict[int, Archive] = field(default_factory=dict)

    def database(self):
        """An empty one, kept until the run ends."""
        return self.stack.enter_context(fresh_database(self.cluster))

    async def archive(self, events):
        """A database that holds a campaign of mixed events."""
        if events not in self._archives:
            database = self.database()
            async with opened(database) as store:
                campaign = await Campaign().age(store, events)
            settle(database)
            self._archives[events] = Archive(database, campaign)
        return self._archives[events]
