import asyncio
import json

import pytest

from arkadia_server.api import downloads
from tests.support.exports import archived
from tests.support.tabletop import Tabletop


class StalledReader:
    """Takes a download's headers and no more, as a full socket does."""

    def __init__(self, archive, chair):
        self.started, self.left = asyncio.Event(), asyncio.Event()
        scope = {
            "type": "http",
            "scheme": "http",
            "method": "GET",
            "path": archive.path,
            "query_string": b"",
            "headers": [(b"authorization", f"Bearer {chair.id}".encode())],
        }
        self.served = asyncio.create_task(archive.app(scope, self._receive, self._send))

    async def _receive(self):
        await self.left.wait()
        return {"type": "http.disconnect"}

    async def _send(self, message):
        self.started.set()
        if message["type"] == "http.response.body":
            await asyncio.Event().wait()


@pytest.mark.parametrize("limit", ["AT_ONCE", "AT_ONCE_BY_CAMPAIGN"])
async def test_past_a_limit_it_is_refused_until_a_reader_leaves(limit, monkeypatch):
    monkeypatch.setattr(downloads, limit, 2)
    table = Tabletop()
    async with archived(table) as archive:
        readers = [StalledReader(archive, table.ana) for _ in range(2)]
        await asyncio.gather(*(reader.started.wait() for reader in readers))
        refused = await archive.ask(table.gm)
        assert refused.status_code == 429
        assert "limit of 2 exports" in refused.json()["detail"]
        for reader in readers:
            reader.left.set()
            await reader.served
            assert await archive.export(table.gm)


async def test_a_stalled_reader_loses_its_slot(monkeypatch):
    monkeypatch.setattr(downloads, "AT_ONCE", 1)
    monkeypatch.setattr(downloads, "STALL_SECONDS", 0.01)
    table = Tabletop()
    async with archived(table) as archive:
        await StalledReader(archive, table.ana).served
        assert await archive.export(table.gm)


async def test_a_name_cannot_break_out_of_its_header():
    table = Tabletop()
    table.gm.send("campaign.edit", name='../Cœur "brûlé"\r\nSet-Cookie: a=\u202e骰')
    async with archived(table) as archive:
        answer = await archive.ask(table.ana, format="csv")
    assert answer.headers["content-disposition"] == (
        'attachment; filename="arkadia-coeur-brule-set-cookie-a.csv"; '
        "filename*=UTF-8''arkadia-C%C5%93ur-br%C3%BBl%C3%A9-Set-Cookie-a-%E9%AA%B0.csv"
    )
    assert answer.headers["content-type"] == "text/csv; charset=utf-8"


def test_a_stored_hit_taken_makes_the_export_version_2(gm):
    def version():
        return json.loads(gm.request("GET", "export?format=jsonl").text.splitlines()[0])["version"]

    target = gm.send("character.add", name="Baron", hidden=False)["id"]
    against = {"character": target, "defence": "RESISTANCE_PHYSIQUE"}
    attack = gm.send("roll.test", against=against, faces=[19])["id"]
    assert version() == 1
    gm.send("blow.take", attack=attack)
    assert version() == 2
