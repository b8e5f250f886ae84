"""Who is connected, on any node. A node's rows lapse unless it keeps renewing them."""

import asyncio
from collections.abc import Collection
from contextlib import suppress

from sqlalchemy import text

from arkadia_server.store.interface import StoreUnavailable
from arkadia_server.store.postgres.driver import Pool
from arkadia_server.store.query import Query

RENEW_SECONDS = 5.0
LAPSE_SECONDS = 15.0

_NOW = "date_part('epoch', now())"  # the database's clock, which all nodes share
_WRITE = Query(
    text(f"""
    INSERT INTO presence (campaign, seats, node, expires)
    SELECT *, CAST(:node AS text), {_NOW} + :lapse
    FROM unnest(CAST(:campaigns AS text[]), CAST(:seats AS text[]))
    ON CONFLICT (campaign, node) DO UPDATE SET seats = excluded.seats, expires = excluded.expires
    """)
)
_SWEEP = Query(
    text(f"""
    DELETE FROM presence WHERE (campaign, node) IN (
        SELECT campaign, node FROM presence WHERE expires < {_NOW} FOR UPDATE SKIP LOCKED)
    """)
)
_LEAVE = Query(text("DELETE FROM presence WHERE node = :node"))
_ELSEWHERE = Query(
    text(f"""
    SELECT seats FROM presence WHERE campaign = :campaign AND node <> :node AND expires > {_NOW}
    """)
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
        """Whoever gets the turn writes for all who are waiting, and they share a failure too."""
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
