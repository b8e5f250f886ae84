import pytest

from arkadia_client import Table
from tests.support.relay import Relay


@pytest.fixture
def relay(server):
    with Relay(server.url) as opened:
        yield opened


@pytest.fixture
async def table(gm, relay):
    """The GM's, through the relay."""
    async with Table(relay.link(gm.link)) as opened:
        yield opened
