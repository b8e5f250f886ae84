import pytest

from arkadia_client import Table
from tests.support.relay import Relay


@pytest.fixture
def gm(server):
    return server.create_campaign()


@pytest.fixture
async def relay(server):
    async with Relay(server.port) as opened:
        yield opened


@pytest.fixture
async def table(gm, relay):
    """The GM's, through the relay."""
    async with Table(relay.link(gm.link)) as opened:
        yield opened
