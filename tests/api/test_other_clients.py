"""What other programs send, and where they send it from."""

import json
import socket
from http.client import HTTPResponse

import httpx
import pytest

from tests.support.processes import PATIENCE

H2C = "Upgrade: h2c\r\nHTTP2-Settings: AAMAAABkAAQCAAAAAAIAAAAA\r\n"


def offering_h2c(gm, label, *, chunked=False, also=""):
    """A roll, as Java's client and `curl --http2` send it."""
    body = json.dumps({"id": f"{label:-<16}", "type": "roll.damage", "die": 6, "label": label})
    framing = "Transfer-Encoding: chunked" if chunked else f"Content-Length: {len(body)}"
    return (
        f"POST /api/campaigns/{gm.campaign}/commands HTTP/1.1\r\nHost: here\r\n{H2C}"
        f"Connection: Upgrade, HTTP2-Settings{also}\r\nAuthorization: Bearer {gm.token}\r\n"
        f"Content-Type: application/json\r\n{framing}\r\n\r\n"
        + (f"{len(body):x}\r\n{body}\r\n0\r\n\r\n" if chunked else body)
    ).encode()


@pytest.fixture
def peer(server):
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as opened:
        opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        yield opened


@pytest.mark.parametrize("piece", [10_000, 7])
def test_a_post_that_offers_h2c_keeps_its_body(gm, peer, piece):
    for label, options in ("a", {}), ("b", {"chunked": True}), ("c", {"also": ", close"}):
        request = offering_h2c(gm, label, **options)
        for start in range(0, len(request), piece):
            peer.sendall(request[start : start + piece])
        response = HTTPResponse(peer)
        response.begin()
        assert (response.status, json.load(response)["entry"]["roll"]["label"]) == (200, label)


def test_pipelined_offers_of_h2c_each_run_once(gm, peer):
    peer.sendall(offering_h2c(gm, "a") + offering_h2c(gm, "b", also=", close"))
    assert peer.makefile("rb").read().count(b"HTTP/1.1 200") == 2
    assert [each["roll"]["label"] for each in gm.get("feed")["entries"][2:]] == ["a", "b"]


def test_a_request_for_a_tunnel_is_refused(peer):
    peer.sendall(f"CONNECT /x HTTP/1.1\r\nHost: here\r\nConnection: Upgrade\r\n{H2C}\r\n".encode())
    assert peer.recv(1000).startswith(b"HTTP/1.1 4")


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This machine has no IPv6.")
def test_every_interface_means_both_families(start_server):
    server = start_server("--host", "::", trusted_proxies="127.0.0.1")
    assert f"{server.url}/\n" in server.output
    assert httpx.get(f"http://[::1]:{server.port}/healthz", trust_env=False).is_success
    proxied = {"X-Forwarded-Proto": "https"}
    invitation = server.create_campaign().request("GET", "invitation", headers=proxied)
    assert invitation.json()["link"].startswith("https://")
