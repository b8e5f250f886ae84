"""`python -m tests.bench [NAME...]`: the benchmarks of docs/performance.md. They need Linux."""

import argparse
import os
import re
import resource
import time
from contextlib import ExitStack
from pathlib import Path

import uvloop

from tests.bench import crowds, history, machine, races
from tests.bench.bench import Bench
from tests.bench.chart import chart
from tests.bench.figures import table
from tests.bench.page import page
from tests.bench.record import record
from tests.bench.starting import start
from tests.bench.timeline import timeline
from tests.support.postgres import any_cluster, sql

DOCS = Path(__file__).parents[2] / "docs"
BENCHMARKS = {
    "rolls": races.rolls,
    "nodes": races.nodes,
    "start": start,
    "page": page,
    "replay": history.replay,
    "queries": history.queries,
    "timeline": timeline,
    "record": record,
    "growth": history.growth,
    "sqlite": history.sqlite,
    "idle": crowds.idle,
    "soak": crowds.soak,
}


def options():
    parser = argparse.ArgumentParser("python -m tests.bench", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help=f"of {', '.join(BENCHMARKS)}; by default, all")
    add("--rounds", type=int, default=9, help="turns for each contender (%(default)s)")
    add("--seconds", type=float, default=2, help="the length of a turn (%(default)s)")
    add("--events", type=int, default=100_000, help="in the long campaign (%(default)s)")
    add("--soak", type=float, default=600, help="seconds of steady load (%(default)s)")
    add("--docs", action="store_true", help="put the figures and their chart in docs/")
    given = parser.parse_args()
    if unknown := set(given.names) - set(BENCHMARKS):
        parser.error(f"no benchmark is named {', '.join(sorted(unknown))}")
    return given


def conditions(cluster):
    names = "server_version", "fsync", "synchronous_commit"
    version, *durability = (sql(cluster, f"SHOW {name}")[0][0] for name in names)
    if "off" in durability:
        raise SystemExit("This PostgreSQL is not durable: turn fsync and synchronous_commit on.")
    return f"{machine.described()}, PostgreSQL {version.split()[0]}."


def publish(name, text):
    """Replace what stands between a benchmark's two marks in the page."""
    page = DOCS / "performance.md"
    marked = re.compile(rf"(<!-- {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    written, found = marked.subn(lambda at: f"{at[1]}\n{text}\n\n{at[2]}", page.read_text("utf-8"))
    assert found == 1, f"{page} has no mark for {name}"
    page.write_text(written, "utf-8")


async def run(bench, name):
    return [row async for row in BENCHMARKS[name](bench)]


def main():
    given = options()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with any_cluster() as cluster, ExitStack() as stack:
        bench = Bench(cluster, stack, given.rounds, given.seconds, given.events, given.soak)
        print(where := conditions(cluster), f"Load average: {os.getloadavg()[0]:.1f}.", flush=True)
        for name in given.names or BENCHMARKS:
            began = time.monotonic()
            rows = uvloop.run(run(bench, name))
            print(f"\n{name}, in {time.monotonic() - began:.0f} s\n\n{table(rows)}", flush=True)
            if given.docs:
                publish("machine", where)
                publish(name, table(rows))
                if name == "rolls":
                    drawn = chart([row for row in rows if row.target])
                    (DOCS / "performance.svg").write_text(drawn, "utf-8")


if __name__ == "__main__":
    main()
