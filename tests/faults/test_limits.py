"""Past a limit the refusal is quick and names it, on a server whose memory is capped."""

import json
import secrets
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import replace

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.club import CAPPED, arkadia_after
from tests.support.processes import PATIENCE, wait_until
from tests.support.servers import Server
from tests.support.sockets import Wire

SPARE = "import arkadia_server.api.server as s; s.CONNECTIONS_BESIDE_SOCKETS = 40"


@pytest.fixture(scope="module")
def strict():
    limits = {"max_sockets": 8, "max_sockets_per_seat": 3, "max_sockets_ungreeted": 2}
    command = arkadia_after(CAPPED, SPARE)
    with Server(command=command, rate_limit=1, metrics_key="metrics", **limits) as server:
        yield server.start()
        assert "Error" not in server.output


@pytest.fixture
def gm(strict):
    wait_until(lambda: "\narkadia_sockets 0" in strict.metrics(), "earlier sockets to close")
    return strict.create_campaign()


def first_refusal(attempt, status=429):
    for accepted in range(500):
        if (response := attempt()).status_code == status:
            return accepted, response
    raise AssertionError("never refused")


def close_of(wire):
    with pytest.raises(ConnectionClosed) as closed:
        wire.receive()
    return closed.value.rcvd.code, closed.value.rcvd.reason


def test_a_seat_has_a_burst_then_a_rate_over_all_its_connections_and_others_keep_theirs(gm):
    ana, bob = gm.add_seat("Ana"), gm.add_seat("Bob")
    accepted, refusal = first_refusal(lambda: ana.attempt("roll.damage", die=6))
    assert accepted >= 3
    assert "limit of 1 commands a second" in refusal.json()["detail"]
    assert refusal.headers["retry-after"] == "1"
    with Wire(ana) as wire:
        wire.hello()
        replies = [wire.command("roll.damage", die=6)[-1] for _ in range(3)]
    assert "rate_limited" in [reply.get("error", {}).get("code") for reply in replies]
    assert bob.send("roll.damage", die=6)
    wait_until(lambda: ana.attempt("roll.damage", die=6).is_success, "the allowance to refill")


def test_reads_past_their_rate_wait_and_a_queue_of_them_is_refused(gm):
    ana = gm.add_seat("Ana")
    with ThreadPoolExecutor(30) as threads:
        previews = threads.map(
            lambda _: ana.request("POST", "preview", json={"text": "d20"}), range(60)
        )
        refused = [preview.json() for preview in previews if not preview.is_success]
    assert 0 < len(refused) <= 60 - 25
    assert all("limit of 5 reads a second" in problem["detail"] for problem in refused)
    assert gm.get("state")
    assert ana.send("roll.damage", die=6)


def test_the_sockets_of_a_seat_and_of_the_server_are_bounded(gm):
    ana, bob = gm.add_seat("Ana"), gm.add_seat("Bob")
    with ExitStack() as stack:

        def open_socket(seat):
            wire = stack.enter_context(Wire(seat))
            with suppress(ConnectionClosed):
                wire.send({"type": "hello", "token": seat.token})
            return wire

        assert all(open_socket(ana).receive()["type"] == "welcome" for _ in range(3))
        assert close_of(open_socket(ana)) == (1013, "The limit of 3 sockets a seat is reached.")
        assert all(open_socket(s).receive()["type"] == "welcome" for s in (bob, bob, bob, gm, gm))
        code, reason = close_of(open_socket(gm))
        assert (code, reason) == (1013, "The limit of 8 sockets on this server is reached.")
        assert gm.send("roll.damage", die=6)


def test_silent_sockets_are_bounded_and_keep_nobody_out(gm):
    with Wire(gm) as oldest, Wire(gm), Wire(gm) as player:
        assert close_of(oldest) == (1013, "The limit of 2 sockets with no hello is reached.")
        assert player.hello()["type"] == "welcome"


def test_a_huge_frame_is_refused_from_its_header(gm):
    with Wire(gm) as wire:
        wire.hello()
        wire.socket.socket.sendall(b"\x81\xff" + (2**40).to_bytes(8) + bytes(4))
        code, reason = close_of(wire)
        assert code == 1009
        assert "limit" in reason


def masked(first_byte, payload=b""):
    return bytes([first_byte, 0x80 | len(payload)]) + bytes(4) + payload


@pytest.mark.parametrize("first_byte", [0x89, 0x8A, 0x00], ids=["pings", "pongs", "fragments"])
def test_a_flood_of_frames_that_carry_nothing_costs_the_socket(gm, first_byte):
    with Wire(gm) as wire:
        wire.hello()
        with pytest.raises(OSError):  # noqa: PT011, PT012 (a reset, or the client's own close)
            wire.socket.socket.sendall(masked(0x01))
            for _ in range(1000):
                wire.socket.socket.sendall(10_000 * masked(first_byte))


@pytest.mark.parametrize("text", [b"{", b'{"type":"ping"}', b'{"type":"command","command":{}}'])
def test_a_flood_on_one_socket_leaves_another_table_playing(strict, gm, text):
    def flood():
        with suppress(OSError):
            while True:
                wire.socket.socket.sendall(10_000 * masked(0x81, text))
                flooding.set()

    flooding = threading.Event()
    with Wire(gm) as wire, Wire(strict.create_campaign()) as other, ThreadPoolExecutor() as threads:
        wire.hello(), other.hello()
        threads.submit(flood)
        try:
            assert flooding.wait(PATIENCE)
            assert all(other.drain() == [] for _ in range(50))
            assert "entry" in other.command("roll.damage", die=6)[-1]
        finally:
            wire.socket.socket.shutdown(socket.SHUT_RDWR)


def test_a_command_in_many_fragments_is_still_a_command(gm):
    command = {"id": secrets.token_hex(8), "type": "roll.damage", "die": 6, "note": 300 * "é"}
    with Wire(gm) as wire:
        wire.hello()
        wire.socket.send(iter(json.dumps({"type": "command", "command": command})))
        assert "entry" in wire.until("reply")[-1]


def connection(server):
    return socket.create_connection(("127.0.0.1", server.port), PATIENCE)


def read_all(client):
    received = b""
    with suppress(ConnectionResetError):
        while chunk := client.recv(65536):
            received += chunk
    return received


@pytest.mark.parametrize("start", [b"GET /", b"GET / HTTP/1.1\r\nx: "], ids=["address", "header"])
def test_an_endless_request_head_is_refused(strict, start):
    with connection(strict) as client:
        client.sendall(start + b"a" * 2**16)
        answer = read_all(client)
    assert answer.startswith(b"HTTP/1.1 413")
    assert "limit of 64 KiB" in json.loads(answer.partition(b"\r\n\r\n")[2])["detail"]


def test_a_few_requests_may_be_pipelined_and_thousands_may_not(strict):
    request = b"GET /healthz HTTP/1.1\r\nhost: table\r\n"
    for count, answers in [(10, range(11, 12)), (2000, range(65))]:
        with connection(strict) as client:
            client.sendall(count * (request + b"\r\n") + request + b"connection: close\r\n\r\n")
            assert read_all(client).count(b"200 OK") in answers


def test_connections_are_bounded(strict, gm):
    with ExitStack() as stack:
        clients = [stack.enter_context(connection(strict)) for _ in range(49)]
        assert b"limit of 48 connections" in read_all(clients[-1])
    wait_until(strict.healthy, "room again")


def test_wrong_keys_and_codes_slow_an_address_and_do_not_lock_it_out(strict, gm):
    def list_campaigns(key):
        return strict.http.get("/api/campaigns", headers={"Authorization": f"Bearer {key}"})

    def knock(code):
        return replace(gm, token=code).request("GET", "doorway")

    allowed, refusal = first_refusal(lambda: list_campaigns("wrong"))
    assert allowed >= 30
    assert "30 wrong keys or codes" in refusal.json()["detail"]
    assert first_refusal(lambda: knock("wrong"))[0] < 30
    assert list_campaigns(strict.host_key).is_success
    assert knock(gm.join_code()).is_success
