"""The audit page's replay of a long campaign, in Chromium."""

import asyncio
import random

from tests.bench.contenders import arkadia
from tests.bench.figures import Figure, Row, Target
from tests.support.browser import Devices, launch_chromium

MOVES = 20

# Timed in the page, since Playwright's own polling is coarser than a step.
MOVE = """(index) => new Promise((done) => {
  const slider = document.querySelector("input[type=range]");
  const [start, shown] = [performance.now(), location.search];
  slider.value = index;
  slider.dispatchEvent(new Event("input"));
  const look = () => location.search === shown ? setTimeout(look) : done(performance.now() - start);
  look();
})"""


async def timeline(bench):
    database, campaign = await bench.archive(bench.events)
    with arkadia(database) as server:
        server.start()
        link = f"{server.url}/audit?view=replay#{campaign.id}.{campaign.gm.id}"
        # Playwright wants a thread with no running loop.
        jumps, steps = await asyncio.to_thread(_scrub, link, bench.events)
    for work, times in ("A jump", jumps), ("A step forward", steps):
        yield Row(work, Figure(times, "ms"), Target("≤", 100), group="The replay page")


def _scrub(link, events):
    places = random.Random(0).sample(range(events - 2 * MOVES), MOVES)
    following = range(places[-1] + 1, places[-1] + 1 + MOVES)
    with launch_chromium() as browser:
        page = Devices(browser).laptop(link)
        page.wait_for_url("**at=*")
        return [[page.evaluate(MOVE, place) for place in run] for run in (places, following)]
