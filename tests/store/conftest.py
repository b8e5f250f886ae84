from contextlib import AsyncExitStack

import pytest

from arkadia_server.store.opening import open_store
from tests.support.logs import Log
from tests.support.postgres import fresh_database
from tests.support.relay import Relay


@pytest.fixture
async def opened(tmp_path):
    """Opens stores, and closes them after the test."""
    async with AsyncExitStack() as stack:

        async def open_one(database, data=tmp_path / "data", **options):
            store = await open_store(database, data, **options)
            stack.push_async_callback(store.close)
            return store

        yield open_one


@pytest.fixture(scope="session")
def shared_url(cluster_url):
    """For tests that only touch campaigns of their own."""
    with fresh_database(cluster_url) as url:
        yield url


@pytest.fixture
def relay(shared_url):
    with Relay(shared_url) as opened:
        yield opened


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    return request.getfixturevalue("shared_url") if request.param == "postgres" else None


@pytest.fixture(params=["sqlite", "postgres"])
def own_database(request):
    """Name it before `opened`: dropping it waits for any connection that is being opened."""
    return request.getfixturevalue("postgres_url") if request.param == "postgres" else None


@pytest.fixture
async def store(database, opened):
    return await opened(database)


@pytest.fixture
async def log(store):
    return await Log.create(store)
