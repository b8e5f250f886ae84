"""Many sockets that do little, and a long run of sockets that come and go."""

import asyncio
import itertools
import time
from contextlib import asynccontextmanager

from tests.bench import load, machine
from tests.bench.campaigns import Campaign
from tests.bench.contenders import arkadia, opened, party
from tests.bench.figures import Figure, Row, Target, milliseconds, percentile_99
from tests.support.postgres import fresh_database

IDLE_SOCKETS, IDLE_TABLES = 10_000, 1500
IDLE_ROLL_SECONDS = 30
IDLE_ROLLS = 2

SOAK_TABLES = 100
SOAK_ROLL_SECONDS = 0.5
ROLLS_A_RECONNECTION = 4


@asynccontextmanager
async def serving(bench, campaigns):
    with fresh_database(bench.cluster) as database, arkadia(database) as server:
        async with opened(database) as store:
            for campaign in campaigns:
                await campaign.save(store)
        yield server.start(), [party(server, campaign) for campaign in campaigns]


async def paced(tables, period, rolls, between=None):
    """Each table rolls once a period, and their turns are spread evenly over it."""
    began = time.monotonic()

    async def keep_time(number, table):
        for turn in range(rolls):
            await asyncio.sleep(began + (turn + number / len(tables)) * period - time.monotonic())
            await table.roll()
            if between:
                await between(table, number + turn)

    await asyncio.gather(*itertools.starmap(keep_time, enumerate(tables)))
    return load.taken(tables)


async def idle(bench):
    sevens = IDLE_SOCKETS - 6 * IDLE_TABLES
    campaigns = [Campaign(displays=1 + (number < sevens)) for number in range(IDLE_TABLES)]
    async with serving(bench, campaigns) as (server, parties):
        await machine.quiet(server)
        empty = machine.resident(server)
        tables = await load.connected(parties)
        times = await paced(tables, IDLE_ROLL_SECONDS, IDLE_ROLLS)
        each = (machine.resident(server) - empty) / sum(len(table.lines) for table in tables)
        for table in tables:
            table.close()
    work = f"{IDLE_SOCKETS:,} sockets: memory for each"
    yield Row(work, Figure([each / 1024], "KiB"), Target("<", 40))
    work = f"With each table rolling every {IDLE_ROLL_SECONDS} s, a roll’s median"
    yield Row(work, Figure([milliseconds(times)], "ms"))
    yield Row(
        "Meanwhile, a roll’s 99th percentile", Figure([percentile_99(times)], "ms"), Target("<", 25)
    )


async def soak(bench):
    sizes, reconnections = [], itertools.count()
    campaigns = [Campaign() for _ in range(SOAK_TABLES)]
    async with serving(bench, campaigns) as (server, parties):

        async def come_and_go(table, turn):
            if turn % ROLLS_A_RECONNECTION == 0:
                seat = next(iter(table.lines))  # the one that has stayed longest
                table.disconnect(seat, politely=next(reconnections) % 2 == 0)
                await table.connect(seat)
                sizes.append(machine.resident(server) / machine.MIB)

        tables = await load.connected(parties)
        rolls = int(bench.soak / SOAK_ROLL_SECONDS)
        times = await paced(tables, SOAK_ROLL_SECONDS, rolls, come_and_go)
        for table in tables:
            table.close()
    tenth = len(sizes) // 10
    early, late = (Figure(part, "MiB") for part in (sizes[tenth : 2 * tenth], sizes[-tenth:]))
    work = f"A roll’s 99th percentile, over {bench.soak:g} s"
    median = {"its median": Figure([milliseconds(times)], "ms")}
    yield Row(work, Figure([percentile_99(times)], "ms"), Target("≤", 10), median)
    yield Row("Memory in the last tenth", late, Target("≤", 1.1), {"second tenth": early})
    yield Row("The slowest roll", Figure([1000 * max(times)], "ms"))
