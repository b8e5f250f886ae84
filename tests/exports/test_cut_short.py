"""An export of a log that is damaged, shortened or erased under it never ends as if whole."""

import asyncio

import pytest

from arkadia_server.api import exports
from tests.support.damage import tamper
from tests.support.exports import archived
from tests.support.tabletop import Tabletop

LAST_LOST = "DELETE FROM events WHERE position = (SELECT max(position) FROM events)"
CHANGES = {
    "none": "UPDATE events SET id = id",
    "last row lost": LAST_LOST,
    "erased": "DELETE FROM events",
    "void unlisted": "UPDATE events SET subjects = '' WHERE position > 1",
}


def played():
    table = Tabletop()
    table.gm.send("roll.void", roll=table.gm.add("roll.test"))
    table.gm.send("roll.test")
    return table


async def ends(archive, chair, format):
    """Whether the response is finished. If not, the server drops the connection."""
    sent = []

    async def send(message):
        sent.append(message)

    scope = {
        "type": "http",
        "scheme": "http",
        "method": "GET",
        "path": archive.path,
        "query_string": f"format={format}".encode(),
        "headers": [(b"host", b"table.test"), (b"authorization", f"Bearer {chair.id}".encode())],
    }
    await archive.app(scope, asyncio.Queue().get, send)
    assert sent[0]["status"] == 200
    return any(not message.get("more_body") for message in sent[1:])


@pytest.mark.parametrize("format", ["jsonl", "csv"])  # from records, and from entries
@pytest.mark.parametrize("change", CHANGES)
async def test_a_change_under_a_download_cuts_it(change, format, monkeypatch):
    table, in_chunks = played(), exports.in_chunks
    async with archived(table) as archive:

        def changed_first(pieces):
            tamper(None, archive.data, CHANGES[change])
            return in_chunks(pieces)

        monkeypatch.setattr(exports, "in_chunks", changed_first)
        assert await ends(archive, table.gm, format) == (change == "none")


async def test_a_log_that_lost_its_end_in_play_gives_no_empty_file():
    table = played()
    async with archived(table) as archive:
        await archive.export(table.gm)
        tamper(None, archive.data, LAST_LOST)
        assert (await archive.ask(table.gm)).status_code == 503
