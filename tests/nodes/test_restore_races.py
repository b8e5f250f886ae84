"""Restores and erasing, while the campaign is being played."""

import asyncio
from contextlib import suppress

import pytest

from arkadia_client import Host, Seat, Table
from arkadia_client.errors import Conflict, Revoked
from arkadia_client.protocol.roll_commands import RollText
from tests.support.backups import download


async def test_an_open_table_follows_a_replace_and_an_erase(server, gm):
    older, alarms = download(server, gm.campaign).content, []
    async with (
        Host(f"{server.url}/#{server.host_key}") as host,
        Table(gm.link, on_alarm=alarms.append) as table,
    ):
        await table.send(RollText(text="d6"))
        await host.restore(older, replace=True)
        with suppress(Conflict):  # if it was sent with the commitment from before
            await table.send(RollText(text="d6"))
        assert (await table.send(RollText(text="d6"))).entry["type"] == "roll.made"
        await host.erase(gm.campaign)
        with pytest.raises(Revoked):
            await table.send(RollText(text="d6"))
    assert alarms


@pytest.mark.chaos
@pytest.mark.parametrize("nodes", [1, 2], ids=["sqlite", "postgres"])
async def test_replacing_under_play_damages_nothing_and_uses_no_key_twice(
    start_server, request, nodes
):
    database = request.getfixturevalue("postgres_url") if nodes == 2 else None
    servers = [start_server(database=database) for _ in range(nodes)]
    gm, keys, replaced = servers[0].create_campaign(), [], 0
    older = download(servers[0], gm.campaign).content

    async def play(server):
        async with Seat(gm.link.replace(servers[0].url, server.url)) as seat:
            for _ in range(150):
                keys.append((await seat.send(RollText(text="d6")))["entry"]["roll"]["proof"]["key"])
                await asyncio.sleep(0.03)

    playing = asyncio.gather(*map(play, servers))
    async with Host(f"{servers[0].url}/#{servers[0].host_key}") as host:
        while not playing.done():
            with suppress(Conflict):
                replaced += len(await host.restore(older, replace=True))
    await playing
    assert replaced
    assert len(set(keys)) == len(keys)
    assert download(servers[-1], gm.campaign).status_code == 200
    for server in servers:
        assert "damaged" not in server.output
        assert "Traceback" not in server.output
