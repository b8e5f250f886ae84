"""Who is connected, on any node. A node's rows lapse unless it keeps renewing them."""

import asyncio
from collections.abc import Collection
from contextlib import suppress

from sqlalchemy import ARRAY, Double, Text, bindparam, delete, func, literal_column, select, tuple_
from sqlalchemy.dialects.postgresql import insert

from arkadia_server.store.interface import StoreUnavailable
from arkadia_server.store.postgres.driver import Pool
from arkadia_server.store.postgres.standby import HASTILY
from arkadia_server.store.query import Query
from arkadia_server.store.schema import presence
from arkadia_server.store.statements import given

RENEW_SECONDS = 5.0
LAPSE_SECONDS = 15.0

# The database's clock, which all nodes share.
_NOW = func.date_part(literal_column("'epoch'"), func.now(), type_=Double)
_HASTILY = literal_column(HASTILY, Text)
_node = bindparam("node", type_=Text)
_lists = func.unnest(*(bindparam(name, type_=ARRAY(Text)) for name in ("campaigns", "seats")))
_rows = _lists.table_valued("campaign", "seats").render_derived()
_insert = insert(presence).from_select(
    ["campaign", "seats", "node", "expires"], select(_rows, _node, _NOW + bindparam("lapse"))
)
_WRITE = Query(
    _insert.on_conflict_do_update(
        index_elements=presence.primary_key,
        set_={"seats": _insert.excluded.seats, "expires": _insert.excluded.expires},
    ).returning(_HASTILY)
)
_lapsed = select(*presence.primary_key).where(presence.c.expires < _NOW)
_SWEEP = Query(
    delete(presence)
    .where(tuple_(*presence.primary_key).in_(_lapsed.with_for_update(skip_locked=True)))
    .returning(_HASTILY)
)
_LEAVE = Query(delete(presence).where(presence.c.node == _node).returning(_HASTILY))
_ELSEWHERE = Query(
    select(presence.c.seats).where(
        *given(presence.c.campaign), presence.c.node != _node, presence.c.expires > _NOW
    )
)


class Presence:
    def __init__(self, node: str, pool: Pool) -> None:
        self._node = node
        self._pool = pool
        self._here: dict[str, frozenset[str]] = {}
        self._unwritten: set[str] = set()
        self._writing = asyncio.Lock()  # so that an older list never lands on a newer one
        self._failures = 0
        self._renewing: asyncio.Task[None] | None = None

    async def announce(self, campaign: str, seats: Collection[str]) -> None:
        if seats:
            self._here[campaign] = frozenset(seats)
        else:
            self._here.pop(campaign, None)
        self._renewing = self._renewing or asyncio.create_task(self._keep_renewing())
        await self._write([campaign])

    async def present(self, campaign: str) -> set[str]:
        rows = await self._pool.fetch(_ELSEWHERE, campaign=campaign, node=self._node)
        return set(self._here.get(campaign, ())).union(*(seats.split() for (seats,) in rows))

    async def leave(self) -> list[str]:
        """Withdraw this node. Gives the campaigns where it had seats."""
        if self._renewing:
            self._renewing.cancel()
            await asyncio.gather(self._renewing, return_exceptions=True)
            with suppress(StoreUnavailable):
                await self._pool.fetch(_LEAVE, node=self._node)
        return list(self._here)

    async def _write(self, changed: Collection[str]) -> None:
        """The lock's holder writes for every waiter. If it fails, they all fail at once."""
        self._unwritten.update(changed)
        failures = self._failures
        async with self._writing:
            if failures != self._failures:
                raise StoreUnavailable("presence could not be written")
            campaigns, self._unwritten = list(self._unwritten), set()
            if not campaigns:
                return
            seats = [" ".join(self._here.get(campaign, ())) for campaign in campaigns]
            try:
                await self._pool.fetch(
                    _WRITE, node=self._node, lapse=LAPSE_SECONDS, campaigns=campaigns, seats=seats
                )
            except BaseException as error:
                self._unwritten.update(campaigns)
                self._failures += isinstance(error, StoreUnavailable)
                raise

    async def _keep_renewing(self) -> None:
        while True:
            await asyncio.sleep(RENEW_SECONDS)
            if self._here or self._unwritten:
                with suppress(StoreUnavailable):
                    await self._write(self._here)
                    await self._pool.fetch(_SWEEP)
