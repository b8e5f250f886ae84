"""`python -m tests.bench.long_record [EVENTS...]`: exporting, verifying and replaying a long log.

For each size, on the embedded store: time and peak memory (Linux), and what a roll at another
table takes meanwhile.
"""

import asyncio
import re
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from arkadia_server.live.access import token_for
from arkadia_server.live.world import hash_token
from arkadia_server.store.opening import open_store
from tests.support.exports import SEED, StorableTabletop
from tests.support.servers import Server

# A child's own high-water mark: its rusage would count the memory of this process before the exec.
MEASURED = """
import atexit, sys
from arkadia_server.cli.main import main
atexit.register(lambda: print(open("/proc/self/status").read(), file=sys.stderr))
main()
"""


async def fill(data, events):
    table = StorableTabletop()
    hero = table.ana.add("character.add", name="Ysolde", skills={"FOR": 2})
    campaign = table.state.campaign.id
    tokens = [token_for(seat, hash_token(seat.id)) for seat in table.state.seats.values()]
    store = await open_store(None, data)
    await store.create(campaign, SEED, table.records, tokens)
    while table.head.position < events:
        head, table.records, table.steps = table.head, [], []
        for _ in range(50):
            for visibility in "public", "public", "public", "private", "blind":
                table.ana.send("roll.test", character=hero, skill="FOR", visibility=visibility)
            table.gm.send("roll.test", purpose="danger")
            table.gm.send("roll.reveal", roll=table.records[-2].id)
            table.gm.send("roll.void", roll=table.ana.add("roll.damage", die=8))
            table.gm.send("harm.change", character=hero, severity="fatigue", by=1)
        assert await store.append(campaign, head, table.records)
    await store.close()
    return campaign, table.gm.id


def peak(status):
    return f"peak {int(re.search(r'VmHWM:.*?([0-9]+)', status)[1]) / 1024:.0f} MiB"


def download(server, campaign, token, file):
    url, headers = f"/api/campaigns/{campaign}/export", {"Authorization": f"Bearer {token}"}
    query = {"format": file.suffix[1:]}
    with server.http.stream("GET", url, params=query, headers=headers) as answer:
        answer.raise_for_status()
        with file.open("wb") as output:
            output.writelines(answer.iter_bytes())


def rolls_until(seat, done):
    times = []
    while len(times) < 20 or not done():
        start = time.perf_counter()
        seat.send("roll.text", text="d20")
        times.append((time.perf_counter() - start) * 1000)
        time.sleep(0.05)
    return f"a roll elsewhere: median {statistics.median(times):.1f} ms, worst {max(times):.0f} ms"


def measure(events):
    with Server() as server, ThreadPoolExecutor(1) as pool:
        campaign, token = asyncio.run(fill(server.data, events))
        other = server.start().create_campaign()
        headers = {"Authorization": f"Bearer {token}"}
        server.http.get(f"/api/campaigns/{campaign}/head", headers=headers).raise_for_status()
        status = Path(f"/proc/{server.process.pid}/status")
        print(f"{events} events\n  idle: {rolls_until(other, lambda: True)}")
        print(f"  loaded: {peak(status.read_text())}")
        for format in "jsonl", "csv", "html":
            file, start, ended = server.folder / f"record.{format}", time.perf_counter(), []
            job = pool.submit(download, server, campaign, token, file)
            job.add_done_callback(lambda _, ended=ended: ended.append(time.perf_counter()))
            meanwhile = rolls_until(other, lambda ended=ended: ended)
            job.result()
            size, memory = file.stat().st_size / 2**20, peak(status.read_text())
            print(f"  {format}: {ended[0] - start:.1f} s, {size:.0f} MiB, {memory}; {meanwhile}")
        for command in "verify", "replay":
            start = time.perf_counter()
            arguments = [sys.executable, "-c", MEASURED, command, server.folder / "record.jsonl"]
            ran = subprocess.run(arguments, capture_output=True, text=True, check=True)
            print(f"  {command}: {time.perf_counter() - start:.1f} s, {peak(ran.stderr)}")


if __name__ == "__main__":
    for size in map(int, sys.argv[1:] or [1000, 100_000]):
        measure(size)
