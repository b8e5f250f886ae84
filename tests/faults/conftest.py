from contextlib import ExitStack
from typing import NamedTuple

import pytest

from tests.support.club import Evening, start_together
from tests.support.postgres import Cluster
from tests.support.relay import Relay
from tests.support.servers import Server


class Club(NamedTuple):
    """Two nodes that reach their PostgreSQL through a relay."""

    cluster: Cluster
    database: str
    relay: Relay
    nodes: list[Server]

    def evening(self, **options):
        return Evening(self.nodes, self.database, **options)


@pytest.fixture(scope="module")
def standing_club():
    with ExitStack() as stack:
        cluster = stack.enter_context(Cluster()).start()
        database = cluster.create_database()
        relay = stack.enter_context(Relay(cluster.url))
        in_the_clear = f"{relay.link(database)}?sslmode=disable"
        nodes = [stack.enter_context(Server(database=in_the_clear)) for _ in range(2)]
        yield Club(cluster, database, relay, start_together(*nodes))


@pytest.fixture
def club(standing_club):
    """Shared by a module, so it is put right before each test. No node may log a crash."""
    cluster, _, relay, nodes = standing_club
    relay.target, relay.rewrite = cluster.url, bytes
    relay.flow()
    for process in (cluster, *nodes):
        if not process.running:
            process.start()
    for node in nodes:
        node.wait_for(node.healthy, "the node to be back")
    logged = [len(node.output) for node in nodes]
    yield standing_club
    for node, before in zip(nodes, logged, strict=True):
        output = node.output[before:]
        print(output)
        assert " failed" not in output
        assert "Exception" not in output
