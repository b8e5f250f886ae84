"""Starting, failing to start, and starting again."""

import re
import socket
import subprocess

import pytest

from tests.support.processes import PATIENCE, free_port
from tests.support.servers import ARKADIA, environment
from tests.support.sockets import Wire, applied
from tests.support.twins import Twin, Voice


@pytest.mark.parametrize("store", ["sqlite", "postgres"])
def test_every_role_finds_its_state_again_after_a_kill(start_server, request, store):
    database = request.getfixturevalue("postgres_url") if store == "postgres" else None
    server = start_server(database=database)
    gm = server.create_campaign()
    seats = [gm, gm.add_seat("Ana"), gm.add_seat("Bob"), gm.add_seat("TV", "display")]
    wires = [Wire(seat) for seat in seats]
    states = [wire.hello()["state"] for wire in wires]
    Twin(Voice(gm), [Voice(seat) for seat in seats[1:3]], lambda: gm.get("state"), 5, "").play(40)
    for index, wire in enumerate(wires):
        with wire:
            for update in wire.drain():
                states[index] = applied(states[index], update["changes"])
    assert [seat.get("state") for seat in seats] == states
    repeated = gm.attempt("roll.test", id="a" * 16).json()
    states, feeds = ([seat.get(route) for seat in seats] for route in ("state", "feed"))

    server.kill()
    server.start()
    assert gm.attempt("roll.test", id="a" * 16).json() == repeated
    assert [seat.get("state") for seat in seats] == states
    assert [seat.get("feed") for seat in seats] == feeds


def test_a_host_key_is_made_once_and_printed_as_a_link(start_server):
    server = start_server(host_key=None)
    server.restart()
    first, second = re.findall(rf"{server.url}/#(\w+)", server.output)
    assert first == second
    headers = {"Authorization": f"Bearer {first}"}
    assert server.http.get("/api/campaigns", headers=headers).json() == {"campaigns": []}


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


@pytest.mark.parametrize(
    ("flags", "variables", "cause"),
    [
        ("--port {taken}", {}, "already in use"),
        ("--port 70000", {}, "--port"),
        ("--workers 2", {}, "PostgreSQL"),
        ("--database postgres://mj:hunter2@127.0.0.1:{free}/x", {}, "127.0.0.1"),
        ("--database postgres//mj:hunter2@127.0.0.1/x", {}, "URL"),
        ("--data {file}", {}, "data"),
        ("", {"ARKADIA_RATE_LIMIT": "fast"}, "ARKADIA_RATE_LIMIT"),
        ("", {"ARKADIA_HOST_KEY": "hunter2 é"}, "ARKADIA_HOST_KEY"),
    ],
)
def test_a_bad_start_gets_one_clear_line(tmp_path, taken_port, flags, variables, cause):
    (file := tmp_path / "data").touch()
    flags = flags.format(taken=taken_port, free=free_port(), file=file).split()
    variables = {"ARKADIA_PORT": 0, "ARKADIA_DATA": tmp_path / "store", **variables}
    done = subprocess.run(
        [*ARKADIA, "serve", *flags],
        env=environment(**variables),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    (line,) = (done.stdout + done.stderr).splitlines()
    assert done.returncode == 1
    assert cause in line
    assert "hunter2" not in line
