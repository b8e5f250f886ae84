"""`python -m tests.bench.long_audit [EVENTS]`: searching, backing up and restoring a long log.

On both stores, through a real server, with what a roll at another table takes meanwhile.
"""

import asyncio
import random
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from arkadia_server.store.opening import open_store
from tests.bench.long_record import MEASURED, peak, rolls_until
from tests.support.histories import stored
from tests.support.postgres import any_cluster, fresh_database
from tests.support.servers import Seat, Server, environment
from tests.support.tabletop import Tabletop

QUESTIONS = [
    "feed?before=end",
    "rolls?before=end",
    "rolls?before=end&q=eloise force",
    "rolls?q=nowhere",
    "stats",
    "sessions",
    "timeline",
    "timeline?stops=0&index=500",
]


def play(events):
    top, draw = Tabletop(), random.Random(1)
    names = ("Ysolde", "Maël", "Brann", "Éloïse")
    party = [top.ana.add("character.add", name=name, skills={"FOR": 2}) for name in names]
    npc = top.gm.add("character.add", name="Spectre")
    for turn in range(events // 10):
        top.steps.clear()
        if turn % 40 == 0:
            top.gm.answer("session.end")
            top.gm.send("session.start")
        for visibility in ["public"] * 5 + [draw.choice(["private", "blind"])]:
            top.gm.send(
                "roll.test",
                character=draw.choice(party),
                skill=draw.choice(["FOR", "DEX", "OBS", "CAC", "TIR"]),
                dc=draw.randint(8, 18),
                advantages=int(draw.random() < 0.2),
                label=f"Porte {turn}",
                visibility=visibility,
            )
        top.gm.send("roll.test", character=npc, skill="DEX", note="Il approche")
        top.gm.send("roll.damage", die=8, character=draw.choice(party))
        top.gm.send("roll.text", text="3d6+1")
        top.gm.send("harm.change", character=draw.choice(party), severity="fatigue", by=1)
    return top


async def fill(data, top):
    store = await open_store(None, data)
    campaign = await stored(store, top)
    await store.index(campaign, "gm", top.head.position)
    await store.close()
    return campaign


def run(*arguments):
    start = time.perf_counter()
    command = [sys.executable, "-c", MEASURED, *arguments]
    ran = subprocess.run(command, env=environment(), capture_output=True, text=True, check=True)
    print(f"  {arguments[0]}: {time.perf_counter() - start:.1f} s, {peak(ran.stderr)}")


def ask(server, campaign, player):
    seat, other = Seat(server.http, campaign, player, player, ""), server.create_campaign()
    seat.get("head")

    def median(question):
        times = []
        for _ in range(7):
            start = time.perf_counter()
            seat.request("GET", question).raise_for_status()
            times.append((time.perf_counter() - start) * 1000)
        return statistics.median(times)

    for question in QUESTIONS:
        print(f"  {question}: {median(question):.0f} ms")
    print(f"  idle: {rolls_until(other, lambda: True)}")
    with ThreadPoolExecutor(1) as pool:
        busy = pool.submit(lambda: [median(question) for question in QUESTIONS])
        print(f"  while asked: {rolls_until(other, busy.done)}")
        busy.result()


def measure(events):
    top = play(events)
    with Server() as embedded, any_cluster() as cluster, fresh_database(cluster) as url:
        campaign = asyncio.run(fill(embedded.data, top))
        print(f"{top.head.position} events\nSQLite")
        ask(embedded.start(), campaign, top.ana.id)
        run("backup", embedded.folder / "backup", "--data", embedded.data)
        print("PostgreSQL")
        run("restore", embedded.folder / "backup", "--database", url)
        with Server(database=url) as shared:
            ask(shared.start(), campaign, top.ana.id)


if __name__ == "__main__":
    measure(int(sys.argv[1]) if sys.argv[1:] else 100_000)
