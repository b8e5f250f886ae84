"""Closing the terminal, and what Windows does differently."""

import asyncio
import os
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from arkadia_server.cli.event_loop import retrying
from arkadia_server.cli.hangup import CTRL_CLOSE_EVENT, console_handler
from arkadia_server.store.sqlite.folder import FILE
from tests.support.club import arkadia_after
from tests.support.processes import PATIENCE
from tests.support.servers import ARKADIA


@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.chaos)])
def test_a_terminal_that_closes_stops_the_server_cleanly(start_server, request, workers):
    window, terminal = os.openpty()
    # The server leads its own session, so the terminal that it opens becomes its own.
    in_terminal = arkadia_after(
        "import os",
        f"terminal = os.open({os.ttyname(terminal)!r}, os.O_RDWR)",
        "os.dup2(terminal, 1), os.dup2(terminal, 2)",
    )
    database = request.getfixturevalue("postgres_url") if workers > 1 else None
    server = start_server(command=in_terminal, workers=workers, database=database)
    server.create_campaign().send("roll.text", text="d6")
    os.close(terminal)
    os.close(window)
    assert server.wait() == 0
    assert not server.healthy()
    if not database:
        assert [file.name for file in server.data.glob(f"{FILE}*")] == [FILE]


@pytest.mark.chaos
def test_nohup_keeps_it_serving(start_server):
    server = start_server(command=("nohup", *ARKADIA))
    server.process.send_signal(signal.SIGHUP)
    with open(f"/proc/{server.process.pid}/status") as status:
        [ignored] = [line.split()[1] for line in status if line.startswith("SigIgn")]
    assert int(ignored, 16) >> (signal.SIGHUP - 1) & 1
    server.create_campaign()


def test_the_console_s_close_waits_for_the_store_to_be_closed():
    stop, stopped = threading.Event(), threading.Event()
    handle = console_handler(stop.set, stopped)
    assert (handle(0), stop.is_set()) == (False, False)  # Ctrl+C
    with ThreadPoolExecutor() as windows:
        closing = windows.submit(handle, CTRL_CLOSE_EVENT)
        assert stop.wait(PATIENCE)
        assert not closing.done()
        stopped.set()
        assert closing.result()


async def test_a_reset_during_an_accept_is_not_the_listener_s_error():
    outcomes = [
        ConnectionResetError(64, "The network name is no longer available"),
        None,
        OSError(),
    ]

    async def accept(_listener):
        if error := outcomes.pop(0):
            raise error
        return "connection"

    accept_one = retrying(lambda listener: asyncio.ensure_future(accept(listener)))
    with socket.socket() as listener:
        assert await accept_one(listener) == "connection"
    with pytest.raises(OSError):  # noqa: PT011
        await accept_one(listener)
