"""Real nodes on one database, a party playing on them, and the checker's verdict at the end."""

import asyncio
import sys
from contextlib import asynccontextmanager
from functools import partial

from websockets.asyncio.client import connect

from arkadia_server.store.opening import open_sql_store
from tests.support.checker import breaches, has_caught_up
from tests.support.players import Party, Player
from tests.support.processes import PATIENCE, eventually

CAPPED = "import resource as r; r.setrlimit(r.RLIMIT_DATA, (2**28, 2**28))"  # 256 MiB


def arkadia_after(*statements):
    """A `Server`'s command that first runs these, say to shorten a timeout or cap its memory."""
    program = "\n".join([*statements, "from arkadia_server.cli.main import main", "main()"])
    return sys.executable, "-c", program


def start_together(*nodes):
    for node in nodes:
        node.start(wait=False)
    for node in nodes:
        node.wait_for(node.healthy, "the server to be healthy")
    return nodes


def door(seat, **options):
    """Opens a socket on the seat's node."""
    defaults = {"proxy": None, "max_size": None, "ping_interval": None, "close_timeout": 0}
    return partial(connect, seat.live_url, open_timeout=PATIENCE, **defaults | options)


class Evening(Party):
    """A new campaign. `database` is where the checker reads the log, if not where the nodes do."""

    def __init__(self, nodes, database=None, roles=("player", "player", "display"), seed=0):
        self.nodes, self.database = nodes, database or nodes[0].database
        self.gm = nodes[0].create_campaign()
        self.seats = [self.gm, *(self.gm.add_seat(role, role) for role in roles)]
        seats = zip(self.seats, ("gm", *roles), strict=True)
        doors = [door(self.gm.on(node)) for node in nodes]
        super().__init__([(seat.id, role, seat.token) for seat, role in seats], doors, seed)

    def watch(self, seat, doors):
        """One more client, which only looks on."""
        self.players.append(player := Player(seat.id, "display", seat.token, doors))
        self.histories.append(player.history)
        return player

    @asynccontextmanager
    async def checked(self, pause=0.05):
        """Play goes on before, during and after the block. Then every promise must hold."""
        async with self.connected():
            async with self.playing(pause):
                yield self
            assert await self.breaches() == set()

    async def records(self):
        store = await open_sql_store(self.database, self.nodes[0].data, reading=True)
        try:
            return await store.records(self.gm.campaign, 0, 10**9)
        finally:
            await store.close()

    async def breaches(self):
        for node in self.nodes:
            await asyncio.to_thread(node.wait_for, node.healthy, "the node to be back")
        records = await self.records()
        await eventually(
            lambda: all(has_caught_up(history, records) for history in self.histories),
            "everyone to be shown the last entry",
        )
        states = [self.gm.on(node).get("state") for node in self.nodes]
        return breaches(self.histories, records, states)
