from types import SimpleNamespace

import pytest

from arkadia_server.audit.queries.seat_query import SeatQuery
from arkadia_server.store.opening import open_store
from tests.support.histories import stored
from tests.support.tabletop import Tabletop


@pytest.fixture
def database():
    """SQLite, unless a module says otherwise."""


@pytest.fixture
async def game(database, tmp_path):
    """A tabletop with Ana's Ysolde. `await game.query(chair)` reads all that was played so far."""
    top, store, campaigns = Tabletop(), await open_store(database, tmp_path), {}

    async def query(chair):
        if top.head not in campaigns:
            campaigns[top.head] = await stored(store, top)
        return await SeatQuery.open(store, campaigns[top.head], chair.viewpoint, top.head.position)

    hero = top.ana.add("character.add", name="Ysolde", skills={"FOR": 2})
    yield SimpleNamespace(top=top, gm=top.gm, ana=top.ana, bob=top.bob, hero=hero, query=query)
    await store.close()
