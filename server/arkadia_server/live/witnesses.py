"""What this node knows of a rollback from outside the log: its marks, and moves of the data."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from arkadia_server.live.environment import SystemEnvironment, timestamp
from arkadia_server.live.marks import Marks
from arkadia_server.store.database import Corrupt
from arkadia_server.store.interface import CampaignDamaged, StoreUnavailable
from arkadia_server.store.moves import Place, Stay, last_unvouched_move
from arkadia_server.store.opening import Store

CLAIM_PAUSE = timedelta(minutes=10)  # after a renewal, before a GM's word can cause another
HEADS_AT_ONCE = 200
NO_MARKS = "unmarked"  # stands for any node that keeps none, and so can never vouch


class Witnesses:
    def __init__(self, store: Store, state: Path) -> None:
        self.marks = Marks(state)
        self._store = store
        self._started = datetime.now(UTC)
        self._stays: list[Stay] = []
        self._is_recorded = False  # whether the store has the last of these

    @property
    def claims_answered_after(self) -> str:
        """A renewal after this time answers any GM's claim, which bounds what a false one does."""
        return timestamp(max(self._started, datetime.now(UTC) - CLAIM_PAUSE))

    @property
    def unvouched_move(self) -> str | None:
        """As of the last `locate`. Keys that are older than this may have been disclosed."""
        return last_unvouched_move(self._stays, self.marks.node)

    async def locate(self) -> Place | None:
        """Find where the data is now, and record in it that this node serves it there."""
        place = await self._store.place()
        is_known = self._is_recorded and place and place.is_named(self._stays[-1].place)
        if not is_known or self.unvouched_move or self._node not in self._stays[-1].served:
            with suppress(Corrupt):  # the next write rewrites the file
                self._take(await self._store.moves.stays())
            if place:
                with suppress(StoreUnavailable):  # what can be read is still served
                    await self._record(place)
        return place

    async def campaigns_behind_their_mark(self) -> list[str]:
        marked = {}
        for count, (campaign, seed) in enumerate((await self._store.moves.seeds()).items()):
            if mark := self.marks.read(SystemEnvironment(seed).mark_name):
                marked[campaign] = mark.head
            if count % HEADS_AT_ONCE == 0:
                await asyncio.sleep(0)
        campaigns, behind = list(marked), []
        for start in range(0, len(campaigns), HEADS_AT_ONCE):
            some = campaigns[start : start + HEADS_AT_ONCE]
            heads = await self._store.heads(some)
            for id in some:
                with suppress(CampaignDamaged):  # its way back draws a new seed
                    head = marked[id]
                    if heads.get(id) != head and await self._store.head(id, head.position) != head:
                        behind.append(id)
        return behind

    async def vouch(self) -> None:
        """Once every campaign that was behind its mark has new keys."""
        node, stays = self.marks.node, self._stays
        if node and self._is_recorded and len(stays) > 1 and node not in stays[-1].checked:
            await self._store.moves.note(stays[-1], "checked", node)
            stays[-1].checked.add(node)

    @property
    def _node(self) -> str:
        return self.marks.node or NO_MARKS

    def _take(self, stays: list[Stay]) -> None:
        self._stays, self._is_recorded = stays, bool(stays)

    async def _record(self, place: Place) -> None:
        moves, stays = self._store.moves, self._stays
        if not stays or not place.is_named(stays[-1].place):
            now = timestamp(datetime.now(UTC))
            stay = Stay(stays[-1].number + 1 if stays else 1, place.id, now)
            # The move counts even if it cannot be written.
            self._stays, self._is_recorded = [*stays, stay], False
            await moves.begin(stay)
            self._take(stays := await moves.stays())
        if self._node not in stays[-1].served:
            await moves.note(stays[-1], "served", self._node)
            stays[-1].served.add(self._node)
