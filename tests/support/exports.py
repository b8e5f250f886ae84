"""Exports of a `Tabletop`, through the real route and store, and ways to check and forge them."""

import io
import json
import tempfile
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import httpx

from arkadia_client.protocol import proof
from arkadia_client.verifying.findings import Flaw
from arkadia_client.verifying.verifier import Verifier
from arkadia_server.api.app import create_app
from arkadia_server.api.service import Service
from arkadia_server.audit.replaying import replayed
from arkadia_server.config import Config
from arkadia_server.live.campaign_registry import CampaignRegistry
from arkadia_server.refusals import Refusal
from arkadia_server.store.opening import open_store
from tests.support.histories import stored


class Archive:
    """A seat's id is also its token here."""

    def __init__(self, app, table, data=None):
        self.app, self.data = app, data
        self.base = f"/api/campaigns/{table.state.campaign.id}"
        self.path = f"{self.base}/export"

    async def ask(self, chair, headers=(), *, route="export", **query):
        headers = {"Authorization": f"Bearer {chair.id}", **dict(headers)}
        given = {name: value for name, value in query.items() if value is not None}
        async with httpx.AsyncClient(transport=httpx.ASGITransport(self.app)) as http:
            url = f"http://table.test{self.base}/{route}"
            return await http.get(url, params=given, headers=headers)

    async def export(self, chair, **query):
        response = await self.ask(chair, **query)
        assert response.status_code == 200, response.text
        return response.content


@asynccontextmanager
async def archived(table):
    with tempfile.TemporaryDirectory() as folder:
        store = await open_store(None, Path(folder))
        try:
            await stored(store, table, table.state.campaign.id)
            async with CampaignRegistry(store).running() as registry:
                app = create_app(Service(Config(), registry, "host key"))
                yield Archive(app, table, Path(folder))
        finally:
            await store.close()


def parsed(export):
    return [json.loads(line) for line in export.splitlines()]


def written(lines):
    return b"".join(proof.canonical(line) + b"\n" for line in lines)


def verified(export):
    verifier = Verifier(io.BufferedReader(io.BytesIO(export)))
    for _ in verifier:
        pass
    return verifier


def flaw_in(export):
    try:
        verified(export)
    except Flaw as flaw:
        return flaw
    return None


def check_any_file(content):
    """Whatever the bytes, verify and replay end with a result or with a line and a cause."""
    if flaw := flaw_in(content):
        assert flaw.line >= 1
        assert len(flaw.message.en) < 2000
    else:
        with suppress(Flaw, Refusal):
            replayed(Verifier(io.BufferedReader(io.BytesIO(content))), None)


def rehashed(lines):
    """What a cheating server would publish: both chains, recomputed over its own story."""
    header, *records = lines
    public, private = header["head"], header["gm_head"]
    for record in records:
        shown = record.get("table", record["entry"])
        if shown.pop("hash", None):
            public = proof.public_hash(public, proof.canonical(shown))
            shown["hash"] = record["entry"]["hash"] = public
        if private:
            event, entry = proof.canonical(record["event"]), proof.canonical(record["entry"])
            private = record["hash"] = proof.event_hash(private, event, entry)
    return written(lines)
