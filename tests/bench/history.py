"""What a long log costs: loading it, playing on, and looking back."""

import json
import os
import shutil
import time
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from arkadia_server.live.log_follower import LogFollower
from arkadia_server.records import Head
from tests.bench import load
from tests.bench.bench import settle
from tests.bench.campaigns import Campaign
from tests.bench.contenders import ArkadiaSeat, arkadia, asking, opened, party
from tests.bench.figures import Figure, Row, Target, interleaved, milliseconds

REPLAYS = 4
ROLLS = 250  # more than a page, so that both campaigns have the same page to give
READS = 30
MISSED = 20
LONG, NEW = "long campaign", "new campaign"


@contextmanager
def timing(times):
    began = time.perf_counter()
    yield
    times.append(time.perf_counter() - began)


async def _library(bench):
    """The long campaign's events, in the other library's store."""
    from tests.bench.library import Library  # only `make bench` installs what it imports

    database, campaign = await bench.archive(bench.events)
    library = bench.stack.enter_context(closing(Library(other := bench.database())))
    async with opened(database) as store:
        events = (await store.head(campaign.id)).position
        async for chunk in store.events(campaign.id, 0, events):
            library.append(chunk)
    settle(other)
    return library, events


async def replay(bench):
    database, campaign = await bench.archive(bench.events)
    library, events = await bench.once(_library)
    ours, theirs = [], []
    async with opened(database) as store:
        for times in interleaved([ours, theirs], 1 + REPLAYS):
            with timing(times):
                read = await _load(store, campaign) if times is ours else library.replay()
            assert read == events
            await store.damage.close()  # a load starts a scan, which would run into the next turn
    del ours[0], theirs[0]  # a warm-up
    ours, theirs = (Figure([events / each for each in of], "events/s") for of in (ours, theirs))
    work = f"Cold replay of {bench.events:,} events"
    yield Row(work, ours, Target("≥", 4), {"eventsourcing": theirs})


async def _load(store, campaign):
    follower = LogFollower(store, campaign.id, lambda: None, Head())
    await follower.sync()
    return follower.head.position


async def growth(bench):
    database, long = await bench.archive(bench.events)
    async with opened(database) as store:
        new = [await Campaign().save(store) for _ in range(bench.rounds)]
    laps = {LONG: [], NEW: []}
    with arkadia(database) as server:
        server.start()
        for name in interleaved(laps, bench.rounds):
            laps[name].append(await _play_on(server, long if name == LONG else new.pop()))
    for work in laps[LONG][0]:
        ours, other = (Figure([lap[work] for lap in laps[name]], "ms") for name in (LONG, NEW))
        yield Row(work, ours, Target("≤", 1.3), {NEW: other}, f"Play at {bench.events:,} events")


async def _play_on(server, campaign):
    [table] = await load.connected([party(server, campaign)])
    for _ in range(ROLLS):
        await table.roll()
    player, resumes, pages = campaign.places[1], [], []
    for _ in range(READS):
        with timing(pages):
            page = asking(server, player).request("GET", "feed", params={"before": "end"})
        seat = ArkadiaSeat(server, player, after=page.json()["entries"][-MISSED - 1]["id"])
        with timing(resumes):
            welcome = await table.connect(seat)
        assert len(json.loads(welcome)["entries"]) == MISSED
        table.disconnect(seat)
    table.close()
    times = {"A roll": table.times, "A resume": resumes, "The feed’s last page": pages}
    return {work: milliseconds(each) for work, each in times.items()}


async def queries(bench):
    database, campaign = await bench.archive(bench.events)
    with arkadia(database) as server:
        for row in _looking_back(server.start(), campaign, bench.rounds):
            yield row._replace(group="Queries on PostgreSQL")


async def _embedded_archive(bench):
    data = Path(bench.stack.enter_context(TemporaryDirectory()), "data")
    async with opened(None, data) as store:
        return data, await Campaign().age(store, bench.events)


async def sqlite(bench):
    data, campaign = await bench.once(_embedded_archive)
    with arkadia(None) as server:
        shutil.copytree(data, server.data)
        os.sync()  # or the copy would be written out in the middle of a measurement
        for row in _looking_back(server.start(), campaign, bench.rounds):
            yield row._replace(group="Queries on SQLite")
        laps = [await _play_on(server, campaign) for _ in range(bench.rounds)]
    for work in laps[0]:
        yield Row(work, Figure([lap[work] for lap in laps], "ms"))


def _looking_back(server, campaign, rounds):
    player = asking(server, campaign.places[1])
    stops = player.get("timeline", stops=READS)["stops"]

    def step(stop):
        entry = player.get("timeline", index=stop["index"], stops=0)["focus"]["entry"]
        return player.get("state", at=entry), player.get("feed", before=entry, limit=50)

    def timed(ask, stops):
        times = []
        for stop in stops:
            with timing(times):
                ask(stop)
        return Figure([each * 1000 for each in times], "ms")

    quick = {
        "A page of the feed, anywhere": lambda stop: player.get("feed", after=stop["entry"]),
        "A search that fills a page": lambda _: player.get("rolls", q="porte", before="end"),
        "A search that finds nothing": lambda _: player.get("rolls", q="dragon", before="end"),
        "A step of the timeline": step,
    }
    gm = asking(server, campaign.places[0])
    sessions = gm.get("sessions")["sessions"]
    for stop in stops[::3]:
        gm.send("pin.set", entry=stop["entry"], pinned=True)

    def secrets(**query):
        return gm.get("secrets", **{"before": "end"} | query)

    quick |= {
        "A page of secrets, anywhere": lambda stop: secrets(before=stop["entry"]),
        "A session’s secrets": lambda stop: secrets(
            session=sessions[stop["index"] % len(sessions)]["id"]
        ),
        "A search of secrets that fills a page": lambda _: secrets(q="embuscade"),
        "A search of secrets that finds nothing": lambda _: secrets(q="dragon"),
        "Ten pinned entries": lambda _: secrets(pinned=True),
    }
    for work, ask in quick.items():
        yield Row(work, timed(ask, stops), Target("≤", 100))
    yield Row("Statistics", timed(lambda _: player.get("stats"), range(rounds)), Target("<", 1000))
