"""From a command typed to its being of use."""

import subprocess

from tests.bench.contenders import arkadia
from tests.bench.figures import Figure, Row, Target
from tests.bench.history import timing
from tests.support.postgres import fresh_database
from tests.support.servers import ARKADIA, environment


async def start(bench):
    first, embedded, postgres, helps = [], [], [], []
    with fresh_database(bench.cluster) as database, arkadia(database) as shared:
        shared.start().stop()
        for _ in range(bench.rounds):
            with arkadia(None) as alone:
                for server, times in (alone, first), (alone, embedded), (shared, postgres):
                    with timing(times):
                        server.start()
                    server.stop()
            with timing(helps):
                _help()
    for work, times, bound in [
        ("Ready on PostgreSQL", postgres, 1.5),
        ("Ready on SQLite", embedded, 1.5),
        ("Ready on a new SQLite store", first, 1.5),
        ("`arkadia --help`", helps, 0.3),
    ]:
        yield Row(work, Figure(times, "s"), Target("<", bound), group="Starting")


def _help():
    subprocess.run([*ARKADIA, "--help"], env=environment(), capture_output=True, check=True)
