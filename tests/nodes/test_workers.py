"""`arkadia serve --workers N`."""

import asyncio
import os
import re
import signal
import socket
import subprocess
from contextlib import suppress
from pathlib import Path

import asyncpg
import httpx

from tests.support.club import Evening
from tests.support.postgres import sql
from tests.support.processes import eventually, wait_until
from tests.support.sockets import Wire


def serving(server):
    """The ids of both workers. The first to answer is paused, so that the other has to."""

    def ask():
        return int(re.search(r'worker="(\d+)"', server.metrics())[1])

    os.kill(first := ask(), signal.SIGSTOP)
    try:
        wait_until(lambda: state_of(first) == "T", "the worker to pause")
        return first, ask()
    finally:
        os.kill(first, signal.SIGCONT)


def state_of(pid):
    if Path("/proc").is_dir():  # a small image has no `ps`
        with suppress(OSError):
            return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0]
        return ""
    listed = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return listed.stdout.strip()[:1]


def is_alive(pid):
    """An orphan that has ended stays listed where nothing reaps it, as in some containers."""
    return state_of(pid) not in ("", "Z")


def is_draining(server):
    """A worker with nothing under way stops at once, so it is the busy one that says so."""
    with suppress(httpx.TransportError):
        return server.http.get("/healthz").status_code == 503


async def test_workers_share_a_port_replace_their_dead_and_drain(start_server, postgres_url):
    server = start_server("--workers", "2", "--demo", database=postgres_url, metrics_key="metrics")
    victim, survivor = serving(server)
    assert server.output.count("Arkadia is ready") == 1
    assert len(sql(postgres_url, "SELECT FROM campaigns")) == 1

    async with Evening([server]).checked(pause=0.3) as evening:
        os.kill(victim, signal.SIGKILL)
        await eventually(lambda: "starting another" in server.output, "a replacement")
        workers = await asyncio.to_thread(serving, server)
    assert survivor in workers

    # The lock keeps a command under way until the drain has begun.
    blocker = await asyncpg.connect(postgres_url)
    with Wire(evening.gm) as sender, Wire(evening.seats[1]) as viewer:
        sender.hello(), viewer.hello()
        await blocker.execute("BEGIN; LOCK events IN SHARE MODE")
        sender.send({"type": "command", "command": {"id": 16 * "a", "type": "session.start"}})
        waiting = "SELECT FROM pg_locks WHERE NOT granted AND relation = 'events'::regclass"
        await eventually(lambda: sql(postgres_url, waiting), "the command to be under way")
        server.process.terminate()
        await eventually(lambda: is_draining(server), "the busy worker to drain")
        await blocker.close()
        assert "entry" in sender.until("reply")[-1]
        assert sender.close_code() == viewer.close_code() == 1012
    assert server.wait() == 0
    assert not any(map(is_alive, workers))
    assert "Traceback" not in server.output


def test_no_worker_outlives_its_parent(start_server, postgres_url):
    server = start_server("--workers", "2", database=postgres_url, metrics_key="metrics")
    workers = serving(server)
    with Wire(server.create_campaign()) as wire:
        wire.hello()
        server.process.kill()
        assert wire.close_code() == 1012
    wait_until(lambda: not any(map(is_alive, workers)), "the workers to end")
    socket.create_server(("127.0.0.1", server.port)).close()
