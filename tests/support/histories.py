"""Campaigns played with no server, then put in a store."""

from uuid import uuid4

from arkadia_server.live.access import token_for
from arkadia_server.live.world import hash_token
from tests.support.tabletop import Tabletop
from tests.support.twins import Twin


def generated(seed, moves, variant=0):
    """A tabletop after seeded play of every kind, hidden things included."""
    top = Tabletop(seed)
    Twin(top.gm, [top.ana, top.bob], lambda: top.gm.state, seed, variant).play(moves)
    return top


async def stored(store, top):
    """The id of a new campaign holding the tabletop's log. A seat's token is its id."""
    campaign = str(uuid4())
    tokens = [token_for(seat, hash_token(seat.id)) for seat in top.state.seats.values()]
    await store.create(campaign, b"seed", top.records[:1], tokens)
    for start in range(1, len(top.records), 500):
        head = top.records[start - 1].head
        assert await store.append(campaign, head, top.records[start : start + 500])
    return campaign
