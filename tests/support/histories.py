"""Campaigns played with no server, then put in a store."""

from uuid import uuid4

from tests.support.tabletop import SEED, Tabletop
from tests.support.twins import Twin


def generated(seed, moves=100, variant="A"):
    """A tabletop after seeded play of every kind. Variants differ only in what is hidden."""
    table = Tabletop(f"{seed}/{variant}")
    Twin(table.gm, [table.ana, table.bob], lambda: table.gm.state, seed, variant).play(moves)
    return table


async def stored(store, table, campaign=None, seed=SEED):
    """The id of a campaign that now holds the tabletop's log: a new one, unless it is given."""
    campaign = campaign or str(uuid4())
    await store.create(campaign, seed, table.records[:1], table.tokens)
    for start in range(1, len(table.records), 500):
        head = table.records[start - 1].head
        assert await store.append(campaign, head, table.records[start : start + 500])
    return campaign
