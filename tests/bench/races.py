"""Rolls against the two baselines, and across two nodes."""

import time
from typing import NamedTuple

from arkadia_server.store.index.building import BACKLOG
from tests.bench import load, machine
from tests.bench.campaigns import Campaign
from tests.bench.contenders import ArkadiaSeat, arkadia, baselines, opened, party
from tests.bench.figures import Figure, Row, Target, interleaved, milliseconds
from tests.support.postgres import fresh_database

NAMES = "Arkadia", "usual stack", "bare relay"
TABLES = 100
DISPLAYS = 500


class Lap(NamedTuple):
    times: list[float]
    seconds: float
    server_cpu: float
    server_cpu_later: float
    generator_cpu: float


class Race:
    """The same load on several servers, which take turns."""

    def __init__(self, entrants):
        """`entrants` maps a name to a server and its parties."""
        self._entrants = entrants
        self._laps = {name: [] for name in entrants}

    async def run(self, bench):
        entrants = self._entrants
        tables = {name: await load.connected(parties) for name, (_, parties) in entrants.items()}
        for name in interleaved(entrants, 1 + bench.rounds):
            server, _ = entrants[name]
            began, used, own = time.perf_counter(), machine.cpu_seconds(server), time.process_time()
            times = await load.play(tables[name], bench.seconds)
            seconds, own = time.perf_counter() - began, time.process_time() - own
            ended = machine.cpu_seconds(server)
            await machine.quiet(server)
            later = machine.cpu_seconds(server) - ended
            self._laps[name].append(Lap(times, seconds, ended - used, later, own))
        for name in entrants:
            del self._laps[name][0]  # a warm-up, for Node's compiler and everyone's connections
            for table in tables[name]:
                table.close()
        return self

    def row(self, work, unit, measure, target=None):
        figures = {name: Figure([*map(measure, laps)], unit) for name, laps in self._laps.items()}
        ours = figures.pop(next(iter(figures)))
        return Row(work, ours, target, figures)

    def generator_row(self):
        work = "Meanwhile, the load generator’s use of one core"
        return self.row(work, "%", lambda lap: 100 * lap.generator_cpu / lap.seconds)


async def against_baselines(bench, campaigns):
    with (
        fresh_database(bench.cluster) as database,
        arkadia(database) as server,
        baselines(bench.cluster) as others,
    ):
        async with opened(database) as store:
            for number, campaign in enumerate(campaigns):
                # Of different ages, so that they come to be indexed at their long-run rate.
                await campaign.save(store, campaign.tests(), number * BACKLOG // len(campaigns))
        parties = [party(server, campaign) for campaign in campaigns]
        entrants = [(server.start(), parties)]
        entrants += [(other, [other.party(len(seats)) for seats in parties]) for other in others]
        return await Race(dict(zip(NAMES, entrants, strict=True))).run(bench)


async def latency(bench):
    race = await against_baselines(bench, [Campaign()])
    work = "One table of 6: from a roll sent to its last viewer"
    yield race.row(work, "ms", lambda lap: milliseconds(lap.times), Target("≤", 1.25))


async def throughput(bench):
    race = await against_baselines(bench, [Campaign() for _ in range(TABLES)])
    work = f"{TABLES} tables of 6, one roll in flight at each"
    yield race.row(work, "rolls/s", lambda lap: len(lap.times) / lap.seconds, Target("≥", 1.2))
    work = "Meanwhile, the server’s CPU time a roll"
    yield race.row(work, "µs", lambda lap: 1e6 * lap.server_cpu / len(lap.times))
    work = "Afterwards, its CPU time a roll to index them for search"
    row = race.row(work, "µs", lambda lap: 1e6 * lap.server_cpu_later / len(lap.times))
    yield row._replace(others=None)
    yield race.generator_row()


async def fanout(bench):
    campaign = Campaign(DISPLAYS)
    race, sockets = await against_baselines(bench, [campaign]), len(campaign.places)
    work = f"One table with {DISPLAYS} displays"
    yield race.row(
        work, "deliveries/s", lambda lap: sockets * len(lap.times) / lap.seconds, Target("≥", 1)
    )
    yield race.generator_row()


async def rolls(bench):
    for race in latency, throughput, fanout:
        async for row in race(bench):
            yield row


async def nodes(bench):
    """The players stay on one node. The GM and the display are with them, or on another."""
    with fresh_database(bench.cluster) as database, arkadia(database) as a, arkadia(database) as b:
        async with opened(database) as store:
            together, apart = [await Campaign().save(store) for _ in range(2)]
        a.start()
        b.start()
        split = [ArkadiaSeat(a if place.character else b, place) for place in apart.places]
        entrants = {"two nodes": (a, [split]), "one node": (a, [party(a, together)])}
        race = await Race(entrants).run(bench)
    work = "From a roll sent to its last viewer, on another node"
    row = race.row(work, "ms", lambda lap: milliseconds(lap.times))
    yield row
    pairs = zip(row.ours.samples, row.others["one node"].samples, strict=True)
    more = Figure([far - near for far, near in pairs], "ms")
    yield Row("The time that this adds", more, Target("≤", 10))
