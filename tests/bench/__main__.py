"""`python -m tests.bench [NAME...]`: the benchmarks of docs/performance.md. They need Linux."""

import argparse
import os
import resource
import time
import traceback
from contextlib import ExitStack
from pathlib import Path

import uvloop

from tests.bench import crowds, history, machine, races
from tests.bench.bench import Bench
from tests.bench.bulk import bulk
from tests.bench.chart import chart
from tests.bench.disk import disk
from tests.bench.figures import over_runs, table
from tests.bench.page import page
from tests.bench.publishing import with_machine, with_rows
from tests.bench.record import record
from tests.bench.starting import start
from tests.bench.timeline import timeline
from tests.support.postgres import any_cluster, sql

DOCS = Path(__file__).parents[2] / "docs"
PUBLISHED_RUNS = 3
# In the order of the docs' table. `growth` lengthens the long campaign, so it follows its readers.
BENCHMARKS = {
    "rolls": races.rolls,
    "soak": crowds.soak,
    "idle": crowds.idle,
    "nodes": races.nodes,
    "replay": history.replay,
    "record": record,
    "bulk": bulk,
    "disk": disk,
    "queries": history.queries,
    "sqlite": history.sqlite,
    "timeline": timeline,
    "growth": history.growth,
    "page": page,
    "start": start,
}


def options(arguments=None):
    parser = argparse.ArgumentParser("python -m tests.bench", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help=f"of {', '.join(BENCHMARKS)}; by default, all")
    add("--runs", type=int, default=PUBLISHED_RUNS, help="of each benchmark, whole (%(default)s)")
    add("--rounds", type=int, default=6, help="turns for each contender in a run (%(default)s)")
    add("--seconds", type=float, default=2, help="the length of a turn (%(default)s)")
    add("--events", type=int, default=100_000, help="in the long campaign (%(default)s)")
    add("--soak", type=float, default=600, help="seconds of steady load (%(default)s)")
    add("--docs", action="store_true", help="put the figures and their chart in docs/")
    given = parser.parse_args(arguments)
    if unknown := set(given.names) - set(BENCHMARKS):
        parser.error(f"no benchmark is named {', '.join(sorted(unknown))}")
    if min(given.runs, given.rounds) < 1:
        parser.error("--runs and --rounds must be at least 1")
    if given.docs and given.runs < PUBLISHED_RUNS:
        parser.error(f"--docs needs at least {PUBLISHED_RUNS} runs")
    return given


def conditions(cluster):
    names = "server_version", "fsync", "synchronous_commit"
    version, *durability = (sql(cluster, f"SHOW {name}")[0][0] for name in names)
    if "off" in durability:
        raise SystemExit("This PostgreSQL is not durable: turn fsync and synchronous_commit on.")
    return f"{machine.described()}, PostgreSQL {version.split()[0]}."


def publish(name, rows, where):
    page = DOCS / "performance.md"
    text = with_rows(page.read_text("utf-8"), name, rows, [*BENCHMARKS])
    page.write_text(with_machine(text, where), "utf-8")
    if name == "rolls":
        (DOCS / "performance.svg").write_text(chart([row for row in rows if row.target]), "utf-8")


async def run(bench, name):
    return [row async for row in BENCHMARKS[name](bench)]


def measure(bench, name, count):
    runs = []
    for number in range(1, count + 1):
        began = time.monotonic()
        runs.append(uvloop.run(run(bench, name)))
        took = time.monotonic() - began
        print(f"\n{name}, run {number}, in {took:.0f} s\n\n{table(runs[-1])}", flush=True)
    rows = over_runs(runs)
    if count > 1:
        print(f"\n{name}, over {count} runs\n\n{table(rows)}", flush=True)
    return rows


def measure_each(bench, given, where):
    """Gives the names of those that failed."""
    failed = []
    for name in given.names or BENCHMARKS:
        try:
            rows = measure(bench, name, given.runs)
            if given.docs:
                publish(name, rows, where)
        except (Exception, SystemExit):
            traceback.print_exc()
            failed.append(name)
    return failed


def main():
    given = options()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with any_cluster() as cluster, ExitStack() as stack:
        bench = Bench(cluster, stack, given.rounds, given.seconds, given.events, given.soak)
        print(where := conditions(cluster), f"Load average: {os.getloadavg()[0]:.1f}.", flush=True)
        if failed := measure_each(bench, given, where):
            raise SystemExit(f"These failed, and have no new figures: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
