"""`python -m tests.bench.long_chronicle [EVENTS...]`: the audit page over a long log, in Chromium.

For each size, on the embedded store: the time from an action to its result on the page.
"""

import asyncio
import random
import statistics
import sys
import time

from arkadia_server.store.opening import open_store
from tests.bench.campaigns import Campaign
from tests.support.browser import Devices, launch_chromium
from tests.support.servers import Server

FIRST_INDEXING_MS = 300_000

# Timed in the page, since Playwright's own polling is coarser than a step.
MOVE = """(index) => new Promise((done) => {
  const slider = document.querySelector("input[type=range]");
  const [start, shown] = [performance.now(), location.search];
  slider.value = index;
  slider.dispatchEvent(new Event("input"));
  const look = () => location.search === shown ? setTimeout(look) : done(performance.now() - start);
  look();
})"""


async def fill(data, events):
    """A campaign's id, and its GM's token."""
    store, campaign = await open_store(None, data), Campaign()
    await campaign.save(store, campaign.evenings(), events)
    await store.close()
    return campaign.id, campaign.gm.id


def moves(page, places):
    """The page's processor time is the figure that a busy machine does not inflate."""
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable")

    def spent():
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")

    before = spent()
    times = [page.evaluate(MOVE, place) for place in places]
    work = (spent() - before) * 1000 / len(times)
    median, worst = statistics.median(times), max(times)
    return f"median {median:.0f} ms, worst {worst:.0f} ms; the page's own work {work:.0f} ms"


def open_view(page, name, result):
    start = time.perf_counter()
    page.get_by_role("link", name=name).dispatch_event("click")
    page.locator(result).first.wait_for()
    print(f"  {name}: {(time.perf_counter() - start) * 1000:.0f} ms")


def measure(events):
    with Server() as server:
        campaign, token = asyncio.run(fill(server.data, events))
        server.start()
        with launch_chromium() as browser:
            start = time.perf_counter()
            page = Devices(browser).laptop(f"{server.url}/audit?view=why#{campaign}.{token}")
            page.locator(".subject").first.wait_for(timeout=FIRST_INDEXING_MS)
            print(f"{events} events\n  first load and index: {time.perf_counter() - start:.1f} s")
            open_view(page, "Sessions", ".recap-part")
            open_view(page, "Rolls", ".roll-link")
            open_view(page, "Fair dice?", ".histogram")
            open_view(page, "Replay", ".board")
            page.wait_for_url("**at=*")
            places = random.Random(0).sample(range(events - 30), 20)
            print(f"  a jump: {moves(page, places)}")
            steps = range(places[-1] + 1, places[-1] + 21)
            print(f"  a step: {moves(page, steps)}")
            heap = page.evaluate("performance.memory.usedJSHeapSize") / 2**20
            print(f"  the page's heap: {heap:.0f} MiB")


if __name__ == "__main__":
    for size in map(int, sys.argv[1:] or [1000, 100_000]):
        measure(size)
