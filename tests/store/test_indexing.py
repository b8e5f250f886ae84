import asyncio
import json
from functools import partial

from sqlalchemy import select

from arkadia_server.live.campaign_registry import CampaignRegistry
from arkadia_server.store.index import building, chunks
from arkadia_server.store.index.alike import AlikeRolls
from arkadia_server.store.index.facets import facets
from arkadia_server.store.index.format import index_key
from arkadia_server.store.index.tables import marks, rolls
from arkadia_server.store.index.topics import names, roll_topics
from arkadia_server.store.query import Query
from tests.support.histories import generated, stored


async def rows_of(store, campaign, until):
    index = await store.indexes.up_to(campaign, until)
    queries = (Query(select(table).order_by(*table.primary_key)) for table in (rolls, marks))
    return [await index.fetch(query) for query in queries]


async def test_a_growing_campaign_is_indexed_unasked(store, monkeypatch):
    monkeypatch.setattr(building, "BACKLOG", 20)
    top = generated(1, 20)
    campaign = await stored(store, top)

    async with asyncio.timeout(30):
        reached = partial(chunks.reached, store.database.quick, index_key(campaign))
        while await reached() != top.head.position:  # noqa: ASYNC110
            await asyncio.sleep(0.005)


async def test_a_restored_campaign_is_indexed_once_it_is_opened(store, monkeypatch):
    top = generated(1, 20)
    campaign = await stored(store, top, top.state.campaign.id)
    reached = partial(chunks.reached, store.database.quick, index_key(campaign))
    assert await reached() == 0

    monkeypatch.setattr(building, "BACKLOG", 20)
    async with asyncio.timeout(30), CampaignRegistry(store).running() as registry:
        await registry.runner(campaign).refresh()
        while await reached() != top.head.position:  # noqa: ASYNC110
            await asyncio.sleep(0.005)


async def test_a_busy_server_indexes_only_once_a_campaign_is_far_behind(store, monkeypatch):
    indexer, reached = (
        building.Indexer(store.database, store, is_busy=lambda: True),
        asyncio.Queue(),
    )
    monkeypatch.setattr(indexer, "reach", lambda _, until: reached.put(until))
    indexer.appended("campaign", 0, building.BACKLOG)
    await store.ping()
    assert reached.empty()
    indexer.appended("campaign", building.BACKLOG, 2 * building.BACKLOG)
    assert await asyncio.wait_for(reached.get(), 30) == 2 * building.BACKLOG
    await indexer.close()


async def test_nodes_indexing_at_once_write_what_one_would(shared_url, opened, monkeypatch, caplog):
    nodes, top = [await opened(shared_url) for _ in range(3)], generated(2, 60)
    alone, raced = await stored(nodes[0], top), await stored(nodes[0], top)
    await nodes[0].indexer.reach(alone, top.head.position)
    monkeypatch.setattr(building, "BATCH", 11)
    await asyncio.gather(*(node.indexer.reach(raced, top.head.position) for node in nodes))
    assert await chunks.reached(nodes[0].database.quick, index_key(raced)) == top.head.position
    expected = await rows_of(nodes[0], alone, top.head.position)
    assert all(expected)
    assert await rows_of(nodes[0], raced, top.head.position) == expected
    assert "rebuilding" not in caplog.text


def test_a_roll_gets_from_one_alike_what_it_would_get_alone():
    alike = AlikeRolls()
    for record in generated(2, 60).records:
        for entry in map(json.loads, map(record.entry_for, record.told)):
            if entry["type"] == "roll.made":
                alone = facets(entry, None), roll_topics(entry), names(entry)
                assert alike.derive(entry)[:3] == alone
