"""The proxy variables. Every proxy here is a stand-in on loopback."""

import asyncio
import os
import subprocess

import pytest

from arkadia_client import Seat, Table
from arkadia_client.errors import Unreachable
from arkadia_client.protocol.roll_commands import RollText
from arkadia_client.proxies import proxy_for
from tests.support.processes import PATIENCE, free_port
from tests.support.servers import ARKADIA, environment

FAR = "table.invalid"


@pytest.fixture(autouse=True)
def _no_inherited_proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
async def proxy(server):
    """Its port, and the first line of each connection. It leads to the test's server alone."""
    asked = []

    async def pump(reader, writer):
        while chunk := await reader.read(65536):
            writer.write(chunk)
        writer.close()

    async def serve(reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        asked.append(head.split(b"\r\n")[0].decode())
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", server.port)
        if head.startswith(b"CONNECT"):
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        else:
            far_writer.write(head)
        await asyncio.gather(pump(reader, far_writer), pump(far_reader, writer))

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as listener:
        yield listener.sockets[0].getsockname()[1], asked


async def play(link):
    async with Table(link) as table:
        await table.send(RollText(text="d20"))
        assert await table.http.state() == table.state


@pytest.mark.parametrize("scheme", ["http", "socks5"])
async def test_loopback_is_reached_directly(gm, proxy, monkeypatch, scheme):
    port, asked = proxy
    for name in "http_proxy", "HTTPS_PROXY", "ALL_PROXY", "ws_proxy", "socks_proxy":
        monkeypatch.setenv(name, f"{scheme}://127.0.0.1:{port}")
    await play(gm.link)
    assert asked == []


async def test_another_machine_is_reached_through_the_proxy(gm, server, proxy, monkeypatch):
    port, asked = proxy
    monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{port}")
    monkeypatch.setenv("http_proxy", f"127.0.0.1:{port}")
    await play(gm.link.replace("127.0.0.1", FAR))
    assert {line.split()[0] for line in asked} == {"CONNECT", "GET"}
    assert all(f"{FAR}:{server.port}" in line for line in asked)


def test_which_hosts_take_the_proxy(monkeypatch):
    monkeypatch.setenv("ALL_PROXY", proxy := "http://127.0.0.1:9")
    monkeypatch.setenv("no_proxy", ".home.invalid")
    here = ["LOCALHOST.", "a.localhost", "127.8.0.1", "127.1", "[::1]", "[::ffff:127.0.0.1]"]
    for host in [*here, "0.0.0.0", "pc.home.invalid"]:
        assert proxy_for(f"http://{host}:8420") is None, host
    for host in "localhost.invalid", "127.0.0.1.invalid", "192.0.2.1":
        assert proxy_for(f"https://{host}") == proxy, host


@pytest.mark.parametrize("start", ["socks5://", "socks://", "http://["])
async def test_a_proxy_that_cannot_be_used_is_named(monkeypatch, start):
    monkeypatch.setenv("ALL_PROXY", f"{start}me:hunter2@127.0.0.1:{free_port()}")
    for opener in Seat, Table:
        with pytest.raises(Unreachable, match="ALL_PROXY is not an HTTP proxy") as raised:
            opener(f"http://{FAR}/play#campaign.token")
        assert "hunter2" not in str(raised.value)


def test_the_command_line_with_a_socks_proxy(gm):
    def roll(link):
        variables = environment(ALL_PROXY=f"socks5://127.0.0.1:{free_port()}", ARKADIA_LINK=link)
        command = [*ARKADIA, "roll", "d20"]
        return subprocess.run(
            command, env=variables, capture_output=True, text=True, timeout=PATIENCE
        )

    assert roll(gm.link).returncode == 0
    far = roll(gm.link.replace("127.0.0.1", FAR))
    (line,) = far.stderr.splitlines()
    assert (far.returncode, "no_proxy" in line) == (1, True)
