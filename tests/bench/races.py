"""Rolls against the two baselines, and across two nodes."""

import time
from typing import NamedTuple

from arkadia_server.store.index.building import BACKLOG
from tests.bench import load, machine
from tests.bench.campaigns import Campaign, save_staggered
from tests.bench.contenders import ArkadiaSeat, Baseline, arkadia, baselines, opened, party
from tests.bench.figures import Figure, Row, Target, interleaved, milliseconds
from tests.support.postgres import fresh_database, sql

NAMES = "Arkadia", "usual stack", "bare relay"
TABLES = 100
DISPLAYS = 500


class Lap(NamedTuple):
    times: list[float]
    seconds: float
    server_cpu: float
    server_cpu_later: float
    generator_cpu: float
    indexed: int  # events, during the lap or after it


def _indexed(server):
    if isinstance(server, Baseline):
        return 0
    reached = sql(server.database, "SELECT max(position) FROM indexed GROUP BY campaign")
    return sum(position for (position,) in reached)


def pooled(laps):
    """As one long lap. Indexing comes in lumps, which the median of laps could leave out."""
    times, *amounts = zip(*laps, strict=True)
    return Lap([each for lap in times for each in lap], *map(sum, amounts))


def sustained_rate(lap):
    """Rolls a second, had the server done within the lap the work that it put off."""
    return len(lap.times) / (lap.seconds + lap.server_cpu_later)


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
            before = _indexed(server)
            began, used, own = time.perf_counter(), machine.cpu_seconds(server), time.process_time()
            times = await load.play(tables[name], bench.seconds)
            seconds, own = time.perf_counter() - began, time.process_time() - own
            ended = machine.cpu_seconds(server)
            await machine.quiet(server)
            # A relay puts nothing off, so is not charged for what Node does at rest.
            later = 0 if isinstance(server, Baseline) else machine.cpu_seconds(server) - ended
            indexed = _indexed(server) - before
            self._laps[name].append(Lap(times, seconds, ended - used, later, own, indexed))
        for name in entrants:
            del self._laps[name][0]  # a warm-up, for Node's compiler and everyone's connections
            for table in tables[name]:
                table.close()
        return self

    def pool(self):
        """Gives the first entrant's lap."""
        self._laps = {name: [pooled(laps)] for name, laps in self._laps.items()}
        return next(iter(self._laps.values()))[0]

    def row(self, work, unit, measure, target=None, rival=None):
        """The target is against `rival`, or else the second entrant."""
        figures = {name: Figure([*map(measure, laps)], unit) for name, laps in self._laps.items()}
        ours = figures.pop(next(iter(figures)))
        return Row(work, ours, target, {rival: figures[rival]} | figures if rival else figures)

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
            await save_staggered(store, campaigns)
        parties = [party(server, campaign) for campaign in campaigns]
        entrants = [(server.start(), parties)]
        entrants += [(other, [other.party(len(seats)) for seats in parties]) for other in others]
        return await Race(dict(zip(NAMES, entrants, strict=True))).run(bench)


async def latency(bench):
    race = await against_baselines(bench, [Campaign()])
    work = "One table, from a roll to its last viewer"
    yield race.row(work, "ms", lambda lap: milliseconds(lap.times), Target("≤", 1.15))


async def throughput(bench):
    race = await against_baselines(bench, [Campaign() for _ in range(TABLES)])
    ours = race.pool()
    # The ages are spread in steps, so the count may be out by a campaign or two.
    if ours.indexed < 0.95 * len(ours.times) - 2 * BACKLOG:
        raise load.Broken(f"of {len(ours.times):,} rolls, only {ours.indexed:,} were indexed")
    yield race.row(
        f"{TABLES} tables, indexing included", "rolls/s", sustained_rate, Target("≥", 1.3)
    )
    yield race.row("Within the laps alone", "rolls/s", lambda lap: len(lap.times) / lap.seconds)
    yield Row(
        "Events indexed for 100 rolls", Figure([100 * ours.indexed / len(ours.times)], "events")
    )
    work = "Meanwhile, the server’s CPU time a roll"
    yield race.row(work, "µs", lambda lap: 1e6 * lap.server_cpu / len(lap.times))
    work = "Afterwards, its CPU time a roll"
    row = race.row(work, "µs", lambda lap: 1e6 * lap.server_cpu_later / len(lap.times))
    yield row._replace(others=None)
    yield race.generator_row()


async def fanout(bench):
    campaign = Campaign(DISPLAYS)
    race, sockets = await against_baselines(bench, [campaign]), len(campaign.places)

    def deliveries(lap):
        return sockets * len(lap.times) / lap.seconds

    yield race.row(f"{DISPLAYS} displays", "deliveries/s", deliveries, Target("≥", 1), "bare relay")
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
    yield Row("The time added by a second node", more, Target("≤", 10))
