"""A node leaves room for the others only while it has a queue of commands."""

import asyncio

from arkadia_client.protocol.roll_commands import RollDamage
from arkadia_server.live import turns
from arkadia_server.live.host import Host
from arkadia_server.store.opening import open_store
from tests.support.processes import PATIENCE


async def test_a_roll_that_meets_a_read_at_a_quiet_table_leaves_no_gap(postgres_url, monkeypatch):
    monkeypatch.setattr(turns, "RUN_SECONDS", 0)
    monkeypatch.setattr(turns, "GAP_COMMANDS", 1e9)
    monkeypatch.setattr(turns, "LONGEST_GAP_SECONDS", 2 * PATIENCE)
    store = await open_store(postgres_url, None)
    try:
        host = Host(store)
        campaign, issued = await host.create_campaign("Les Cendres")
        gm = await host.enter(campaign, issued.token)
        async with asyncio.timeout(PATIENCE):
            _, [record] = await asyncio.gather(gm.table.refresh(), gm.send(RollDamage(die=6)))
        assert record.head == gm.table.head
    finally:
        await store.close()
