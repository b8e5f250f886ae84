"""The memory that a job on a long log takes, and what another table feels of it."""

import asyncio
import sys
import time
from typing import NamedTuple

from tests.bench import load, machine
from tests.bench.campaigns import Campaign
from tests.bench.contenders import arkadia, asking, opened, party
from tests.bench.figures import Figure, Row, Target
from tests.support.postgres import fresh_database
from tests.support.servers import environment

ROLL_EVERY_SECONDS = 0.02

# A child's own high-water mark: its rusage would count the memory of this process before the exec.
# Then that of the process that it may start, on the second core.
COMMAND = """
import atexit, resource, sys
from arkadia_server.cli.main import main
atexit.register(lambda: print(resource.getrusage(resource.RUSAGE_CHILDREN)[2], file=sys.stderr))
atexit.register(lambda: print(open("/proc/self/status").read(), file=sys.stderr))
main()
"""
DOWNLOAD = """
import http.client, shutil, sys
port, path, token, file = sys.argv[1:]
server = http.client.HTTPConnection("127.0.0.1", int(port))
server.request("GET", path, headers={"Authorization": f"Bearer {token}"})
with server.getresponse() as answer, open(file, "wb") as output:
    assert answer.status == 200, answer.read()
    shutil.copyfileobj(answer, output)
"""


class Cost(NamedTuple):
    seconds: float
    peak: int
    rolls: list[float]  # at the other table


async def record(bench):
    short, long = [await _costs(bench, events) for events in (bench.events // 100, bench.events)]
    for job, cost in long.items():
        more = Figure([(cost.peak - short[job].peak) / machine.MIB], "MiB")
        yield Row(job, more, Target("<", 100), group=f"More memory for {bench.events:,} events")
        yield Row("Its time", Figure([cost.seconds], "s"))
        rolls = Figure([each * 1000 for each in cost.rolls], "ms")
        yield Row("Meanwhile, a roll at another table", rolls)


async def _costs(bench, events):
    database, campaign = await bench.archive(events)
    async with opened(database) as store:
        other = await Campaign().save(store)
    with arkadia(database) as server, fresh_database(bench.cluster) as empty:
        gm, folder = campaign.places[0], server.folder
        asking(server.start(), gm).get("head")
        [table] = await load.connected([party(server, other)])

        async def export(format):
            machine.forget_peak(server)
            path = f"/api/campaigns/{campaign.id}/export?format={format}"
            await _python(DOWNLOAD, server.port, path, gm.token, folder / format)
            return machine.peak(server)

        async def command(*arguments):
            status = await _python(COMMAND, *arguments)
            return machine.peak_in(status) + int(status.split()[-1]) * 1024

        jobs = {
            "Export as `jsonl`": (export, "jsonl"),
            "Export as `csv`": (export, "csv"),
            "Export as `html`": (export, "html"),
            "`arkadia verify`": (command, "verify", folder / "jsonl"),
            "`arkadia backup`": (command, "backup", folder / "backup", "--database", database),
            "`arkadia restore`": (command, "restore", folder / "backup", "--database", empty),
        }
        costs = {name: await _beside(table, job(*given)) for name, (job, *given) in jobs.items()}
        table.close()
        return costs


async def _beside(table, work):
    began, job = time.perf_counter(), asyncio.create_task(work)
    while not job.done():
        await table.roll()
        await asyncio.wait([job], timeout=ROLL_EVERY_SECONDS)
    return Cost(time.perf_counter() - began, job.result(), load.taken([table]))


async def _python(source, *arguments):
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", source, *map(str, arguments)),
        stdout=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.PIPE,
        env=environment(),
    )
    _, errors = await child.communicate()
    assert child.returncode == 0, errors.decode()
    return errors.decode()
