"""A player's page in Chromium, with a long history behind it and with a short one."""

import asyncio
import statistics

from tests.bench.campaigns import Campaign
from tests.bench.contenders import arkadia, opened
from tests.bench.figures import Figure, Row, Target, interleaved
from tests.bench.machine import MIB
from tests.support.browser import Devices, launch_chromium
from tests.support.phones import button
from tests.support.postgres import fresh_database

FEW, MANY = 10, 10_000
ROLLS = 3

# Timed by the page's own clock, since Playwright's waits are coarser than what is measured.
STOPWATCH = """
window.when = (isShown) => new Promise((resolve) => {
  const observer = new MutationObserver(() => {
    if (!isShown()) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
  });
  observer.observe(document, { subtree: true, childList: true, characterData: true });
});
window.opened = when(() => document.body?.textContent.includes("Observation"));
"""
ROLL = """async (button) => {
  const result = () => document.querySelector('[aria-label="Your last roll"] article');
  const [before, began] = [result(), performance.now()];
  const shown = when(() => result() && result() !== before);
  button.click();
  return await shown - began;
}"""


async def page(bench):
    with fresh_database(bench.cluster) as database, arkadia(database) as server:
        async with opened(database) as store:
            long = await _with_rolls(store, MANY)
            short = [await _with_rolls(store, FEW) for _ in range(bench.rounds + 1)]
        server.start()
        # Playwright wants a thread with no running loop.
        visits = await asyncio.to_thread(_visits, server, long, short)
    for work, unit in ("Opening", "ms"), ("From a tap to the result", "ms"), ("Its heap", "MiB"):
        many, few = (Figure([visit[work] for visit in visits[n]], unit) for n in (MANY, FEW))
        group = f"A phone after {MANY:,} rolls"
        yield Row(work, many, Target("≤", 1.3), {f"{FEW} rolls": few}, group)


async def _with_rolls(store, rolls):
    campaign = Campaign()
    return await campaign.save(store, campaign.tests(), campaign.head.position + rolls)


def _visits(server, long, short):
    visits = {MANY: [], FEW: []}
    with launch_chromium() as browser:
        for rolls in interleaved(visits, len(short)):
            campaign, token, _ = (long if rolls == MANY else short.pop()).places[1]
            visits[rolls].append(_visit(browser, f"{server.url}/play#{campaign}.{token}"))
    return {rolls: made[1:] for rolls, made in visits.items()}  # less a warm-up


def _visit(browser, link):
    devices = Devices(browser)
    phone = devices.phone(reduced_motion="reduce")
    phone.add_init_script(STOPWATCH)
    phone.goto(link)
    opening, rolls = phone.evaluate("opened"), []
    for _ in range(ROLLS):
        button(phone, "Observation").dispatch_event("click")  # a tap so soon is a double tap
        rolls.append(button(phone, "Roll Observation").evaluate(ROLL))
    tools = phone.context.new_cdp_session(phone)
    tools.send("HeapProfiler.collectGarbage")
    heap = tools.send("Runtime.getHeapUsage")["usedSize"] / MIB
    devices.close()
    assert not devices.problems, devices.problems
    return {
        "Opening": opening,
        "From a tap to the result": statistics.median(rolls),
        "Its heap": heap,
    }
