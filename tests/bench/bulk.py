"""Restoring, exporting and verifying a long log, against the first release on the same files."""

import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from tests.bench import machine
from tests.bench.bench import settle
from tests.bench.campaigns import Place
from tests.bench.contenders import asking
from tests.bench.figures import Figure, Row, Target
from tests.bench.released import released
from tests.support.postgres import fresh_database
from tests.support.servers import ARKADIA, Server, environment

PATIENCE = 300

# Run by the release, with its own benchmark's campaign, so that both versions can read the log.
PLAY = """
import asyncio, sys
from tests.bench.campaigns import Campaign
from tests.bench.contenders import opened
async def play(database, events):
    async with opened(database) as store:
        campaign = Campaign()
        await campaign.save(store, campaign.evenings(), int(events))
        print(campaign.id, campaign.places[0].token)
asyncio.run(play(*sys.argv[1:]))
"""


class Release(NamedTuple):
    folder: Path  # its source, and the `backup` that it made
    prefix: tuple[str, ...]  # of a command that is to import it
    gm: Place


async def bulk(bench):
    release = await bench.once(_release)
    theirs, ours = [await _seconds(bench, release, prefix) for prefix in (release.prefix, ())]
    for job in ours:
        now, then = (Figure([bench.events / each[job]], "events/s") for each in (ours, theirs))
        target = None if "search" in job else Target("≥", 3)
        yield Row(f"{job}, {bench.events:,} events", now, target, {"first release": then})


async def _release(bench):
    folder, prefix = bench.stack.enter_context(released())
    with fresh_database(bench.cluster) as database:
        gm = _run(folder, *prefix, sys.executable, "-c", PLAY, database, str(bench.events))
        _run(folder, *prefix, *ARKADIA, "backup", "backup", "--database", database)
    return Release(folder, prefix, Place(*gm.split(), None))


async def _seconds(bench, release, prefix):
    """By job. Only the release builds the search index as it restores, hence the second."""
    folder, command = release.folder, (*prefix, *ARKADIA)
    with fresh_database(bench.cluster) as database:
        settle(database)
        restore = _timed(_run, folder, *command, "restore", "backup", "--database", database)
        with Server(command=command, database=database) as server:
            gm = asking(server.start(), release.gm)
            search = _timed(_got, gm, "rolls", q="porte", before="end")
            await machine.quiet(server)
            settle(database)
            export = _timed(_got, gm, "export", format="csv")
            (folder / "record").write_bytes(_got(gm, "export", format="jsonl"))
    return {
        "Export as `csv`": export,
        "`arkadia verify`": _timed(_run, folder, *command, "verify", "record"),
        "`arkadia restore`": restore,
        "A restore, then a first search": restore + search,
    }


def _timed(work, *arguments, **options):
    began = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - began


def _got(seat, path, **query):
    return seat.request("GET", path, params=query, timeout=PATIENCE).raise_for_status().content


def _run(folder, *command):
    variables = environment(ARKADIA_STATE=folder / "state")
    ran = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout
