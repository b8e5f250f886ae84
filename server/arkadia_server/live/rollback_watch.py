"""Looks for a rollback in campaigns that nobody is opening here, since another node may be."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from arkadia_server.live.campaign_registry import CampaignRegistry
from arkadia_server.live.witnesses import Witnesses
from arkadia_server.refusals import Refusal
from arkadia_server.store.interface import CampaignDamaged, StoreUnavailable
from arkadia_server.store.moves import Place

LOOK_SECONDS = 5
START_SECONDS = 3  # how long the first look may hold up the start


class RollbackWatch:
    def __init__(self, registry: CampaignRegistry, witnesses: Witnesses) -> None:
        self._registry = registry
        self._witnesses = witnesses
        self._checked: Place | None = None
        self._moves: list[str | None] = [None, None]  # what the last two looks found
        self._has_looked = asyncio.Event()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._registry.spawn(self._keep_looking())
        self._registry.spawn(self._keep_flushing())
        with suppress(TimeoutError):
            await asyncio.wait_for(self._has_looked.wait(), START_SECONDS)
        try:
            yield
        finally:
            await asyncio.to_thread(self._witnesses.marks.flush)

    async def look(self) -> None:
        place = await self._witnesses.locate()
        if place and place != self._checked:
            for campaign in await self._witnesses.campaigns_behind_their_mark():
                with suppress(CampaignDamaged, Refusal):
                    await self._registry.runner(campaign).refresh()
            self._checked = place
        if place:
            await self._witnesses.vouch()
        await self._renew_loaded_campaigns()

    async def _renew_loaded_campaigns(self) -> None:
        """After a move under a running node, once the other nodes have had two looks to vouch."""
        move = self._witnesses.unvouched_move
        is_settled = self._moves == [move, move]
        self._moves = [self._moves[-1], move]
        if not (move and is_settled):
            return
        for runner in list(self._registry.runners.values()):
            if runner.head.position and runner.follower.keys.predate(move):
                async with runner.paused():
                    runner.follower.keys.note_move(move)
                self._registry.spawn(runner.refresh())

    async def _keep_looking(self) -> None:
        while True:
            with suppress(StoreUnavailable):
                await self.look()
            self._has_looked.set()
            await asyncio.sleep(LOOK_SECONDS)

    async def _keep_flushing(self) -> None:
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            await asyncio.to_thread(self._witnesses.marks.flush)
