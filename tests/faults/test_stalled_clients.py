"""Clients that stop reading, vanish or dawdle, on a server whose timeouts are shortened."""

import asyncio
import json
import socket

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.checker import feed_of
from tests.support.club import CAPPED, Evening, arkadia_after, door
from tests.support.processes import PATIENCE, eventually
from tests.support.relay import Relay
from tests.support.servers import Server
from tests.support.sockets import Wire

HASTY = arkadia_after(
    CAPPED,
    "from arkadia_client.protocol import limits",
    "from arkadia_server.api import connections, transport",
    "limits.HELLO_SECONDS = connections.CLIENT_SECONDS = 2",
    "transport.PING_SECONDS = 1",
)


@pytest.fixture(scope="module")
def hasty():
    with Server(command=HASTY) as server:
        yield server.start()
        assert "Error" not in server.output


async def greeted(socket, seat):
    await socket.send(json.dumps({"type": "hello", "token": seat.token}))
    return json.loads(await socket.recv())


async def test_a_viewer_that_stops_reading_is_closed_with_1013_and_skips_no_frame(server):
    evening = Evening([server], roles=["player"])
    gm, stalled = evening.gm, evening.gm.add_seat("Asleep", "gm")
    talents = [{"label": f"{n:02}" + 98 * "é", "value": 1, "skills": []} for n in range(30)]
    character = gm.send("character.add", name="Thalia", talents=talents, conditions=talents)["id"]
    edits = [{"type": "character.edit", "character": character, "armour": n} for n in range(20)]

    async with door(stalled, max_queue=1)() as viewer, evening.checked(pause=0.3):
        shown = (await greeted(viewer, stalled))["entries"]
        async with asyncio.timeout(PATIENCE):
            while stalled.id in gm.get("lobby")["present"]:
                await asyncio.to_thread(gm.send, "batch", commands=edits)
        with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
            while True:
                shown.append(json.loads(await viewer.recv())["entry"])

    assert (closed.value.rcvd.code, closed.value.rcvd.reason[:14]) == (1013, "Too far behind")
    feed = feed_of(await evening.records(), "gm")
    assert 20 < len(shown) < len(feed)
    assert shown == feed[: len(shown)]
    assert not any(history.closes for history in evening.histories)


async def test_a_half_open_socket_is_found_out_and_its_client_resumes(hasty):
    evening = Evening([hasty], roles=["player"])
    gm, phone = evening.gm, evening.gm.add_seat("Phone")
    with Relay(hasty.url) as network:
        evening.watch(phone, [door(phone, host="127.0.0.1", port=network.port)])
        async with evening.checked(pause=0.3):
            network.stall()
            await eventually(lambda: phone.id not in gm.get("lobby")["present"], "it to be dropped")
            network.cut()
            network.flow()


async def test_those_who_dawdle_are_cut_off(hasty):
    gm = hasty.create_campaign()
    post = (
        f"POST /api/campaigns/{gm.campaign}/commands HTTP/1.1\r\n"
        f"authorization: Bearer {gm.token}\r\ncontent-length: 60000\r\n\r\n"
    )

    def answer_to(start, drip):
        with socket.create_connection(("127.0.0.1", hasty.port), 0.3) as client:
            client.sendall(start.encode())
            for _ in range(3 * PATIENCE):
                try:
                    return client.recv(65536)
                except TimeoutError:
                    client.sendall(drip)
        raise AssertionError("never cut off")

    def no_hello():
        with Wire(gm) as wire:
            return wire.close_code()

    silent, blank, head, body, code = await asyncio.gather(
        asyncio.to_thread(answer_to, "", b""),
        asyncio.to_thread(answer_to, "\r\n", b""),
        asyncio.to_thread(answer_to, "GET / HTTP/1.1\r\nx: ", b"x"),
        asyncio.to_thread(answer_to, post, b" "),
        asyncio.to_thread(no_hello),
    )
    assert silent == blank == b""
    assert b"within the limit of 2 s" in head
    assert b"within the limit of 2 s" in body
    assert code == 4001
