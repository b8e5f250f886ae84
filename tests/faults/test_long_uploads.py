"""The limits of a backup's upload: its size, a line's, and its time."""

import socket
import time

import pytest

from arkadia_client.protocol import limits
from tests.support.backups import download, outcomes, restore
from tests.support.club import arkadia_after
from tests.support.processes import PATIENCE


def answer_to(server, length, start=b""):
    """The status line, though the body has not ended."""
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as raw:
        head = f"POST /api/restore HTTP/1.1\r\nHost: x\r\nContent-Length: {length}\r\n"
        raw.sendall(f"{head}Authorization: Bearer {server.host_key}\r\n\r\n".encode() + start)
        return raw.recv(12)


def test_a_refusal_does_not_wait_for_the_rest(server):
    assert answer_to(server, limits.BACKUP_BYTES + 1) == b"HTTP/1.1 413"
    assert answer_to(server, limits.BACKUP_BYTES, b"PK\3\4 a zip") == b"HTTP/1.1 422"


def test_an_endless_line_is_refused(server):
    answer = restore(server, b'{"line":"arkadia-backup"' + b" " * limits.BACKUP_LINE_BYTES)
    assert (answer.status_code, "32 MiB" in answer.json()["detail"]) == (413, True)


@pytest.mark.chaos
def test_a_slow_upload_goes_on_and_a_stalled_one_does_not(server, gm, start_server):
    hasty = ("from arkadia_server.api import connections", "connections.CLIENT_SECONDS = 1")
    friend, file = (
        start_server(command=arkadia_after(*hasty)),
        download(server, gm.campaign).content,
    )

    def dripping():
        for start in range(0, len(file), step := len(file) // 20):
            time.sleep(0.15)
            yield file[start : start + step]

    assert outcomes(friend, dripping()) == ["added"]
    assert answer_to(friend, len(file), file[:100]) == b"HTTP/1.1 503"
