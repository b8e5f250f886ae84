"""A full collection stops every table, so steady play must never call for one."""

import re
import signal
import subprocess
import sys

from tests.support.sockets import Wire

COUNTING = """
import gc, signal
from arkadia_server.cli.main import main
from websockets import Protocol

def count(*_):
    # A collection does not count a cycle that ends with a generator, as a parser is.
    parsers = sum(isinstance(each, Protocol) for each in gc.get_objects())
    print(f"garbage: {parsers + gc.collect()}.")

signal.signal(signal.SIGUSR1, count)
main()
"""
GROWING = """
import gc, sys
from arkadia_server.api.garbage import Collector
collector, before = Collector(), gc.get_stats()[2]["collections"]

def full_collections():
    collector.collect_if_grown()
    return gc.get_stats()[2]["collections"] - before

for _ in range(10):
    aged = [[] for _ in range(200_000)]
    del aged
    assert full_collections() == 0, "what is freed by itself calls for none"

rings = [[] for _ in range(2 * sys.getallocatedblocks())]
for ring in rings:
    ring.append(ring)
gc.collect(1)
del rings
grown = sys.getallocatedblocks()
assert full_collections() == 1 and sys.getallocatedblocks() < grown / 2
assert full_collections() == 1
"""


def test_sockets_that_come_roll_and_go_leave_no_garbage(start_server):
    server = start_server(command=(sys.executable, "-c", COUNTING))
    gm = server.create_campaign()

    def garbage_after(sockets):
        for _ in range(sockets):
            with Wire(gm) as wire:
                wire.hello()
                gm.send("roll.test")
        told = server.output.count("garbage: ")
        server.process.send_signal(signal.SIGUSR1)
        server.wait_for(lambda: server.output.count("garbage: ") > told, "a collection")
        return int(re.findall(r"garbage: (\d+)", server.output)[-1])

    garbage_after(2)  # what the first requests build
    assert garbage_after(20) < 10


def test_only_real_growth_calls_for_a_full_collection():
    subprocess.run([sys.executable, "-c", GROWING], check=True)
