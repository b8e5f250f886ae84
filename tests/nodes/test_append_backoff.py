"""A node leaves room for the others only while it has a queue of commands."""

import asyncio

from arkadia_client.protocol.roll_commands import RollDamage
from arkadia_server.live import append_backoff
from arkadia_server.live.campaign_registry import CampaignRegistry
from arkadia_server.store.opening import open_store
from tests.support.processes import PATIENCE


async def test_a_roll_that_meets_a_read_in_a_quiet_campaign_never_pauses(postgres_url, monkeypatch):
    monkeypatch.setattr(append_backoff, "RUN_SECONDS", 0)
    monkeypatch.setattr(append_backoff, "PAUSE_COMMANDS", 1e9)
    monkeypatch.setattr(append_backoff, "LONGEST_PAUSE_SECONDS", 2 * PATIENCE)
    store = await open_store(postgres_url, None)
    try:
        registry = CampaignRegistry(store)
        campaign, issued = await registry.create_campaign("Les Cendres")
        gm = await registry.enter(campaign, issued.token)
        async with asyncio.timeout(PATIENCE):
            _, [record] = await asyncio.gather(gm.runner.refresh(), gm.send(RollDamage(die=6)))
        assert record.head == gm.runner.head
    finally:
        await store.close()
