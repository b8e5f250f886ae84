"""Who is connected and who is at the door, for the GM. Neither is part of play."""

import time
from collections.abc import Callable, Coroutine
from datetime import UTC, datetime
from typing import Any

from arkadia_client.protocol.answers import Lobby
from arkadia_server.live.environment import timestamp
from arkadia_server.live.table import Table
from arkadia_server.live.viewers import json_frame
from arkadia_server.store.interface import Join, LobbyStore


def expiry(join: Join) -> str:
    return timestamp(datetime.fromtimestamp(join.expires, UTC))


class Lobbies:
    """One worker takes the changed lobbies in turn, so a crowd arriving costs few writes."""

    def __init__(
        self, store: LobbyStore, spawn: Callable[[Coroutine[Any, Any, None]], None]
    ) -> None:
        self._store = store
        self._spawn = spawn
        self._changed: dict[Table, None] = {}
        self._announced: dict[str, set[str] | None] = {}  # None if the write is in doubt
        self._shown: dict[Table, None] = {}  # those that a GM is looking at
        self._working = False

    async def read(self, table: Table) -> Lobby:
        await self._announce(table)
        present = await self._store.present(table.id)
        joins = await self._store.joins(table.id, time.time())
        return {
            "present": [
                id for id, seat in table.state.seats.items() if id in present and not seat.revoked
            ],
            "joins": [
                {"id": j.id, "name": j.name, "character": j.character, "expires": expiry(j)}
                for j in joins
            ],
        }

    def changed(self, table: Table) -> None:
        self._changed[table] = None
        self.retry()

    def poll(self) -> None:
        self._changed |= self._shown
        self.retry()

    def retry(self) -> None:
        if self._changed and not self._working:
            self._working = True
            self._spawn(self._work())

    async def _work(self) -> None:
        try:
            while self._changed:
                for table in list(self._changed):
                    del self._changed[table]
                    try:
                        await self._update(table)
                    except BaseException:
                        self._changed[table] = None
                        raise
        finally:
            self._working = False

    async def _update(self, table: Table) -> None:
        if not any(viewer.lobby is not None for viewer in table.viewers):
            self._shown.pop(table, None)
            return await self._announce(table)
        self._shown[table] = None
        frame = json_frame({"type": "lobby", **await self.read(table)})
        for viewer in table.viewers:
            if viewer.lobby not in (None, frame):
                viewer.lobby = frame
                viewer.send(frame)
        return None

    async def _announce(self, table: Table) -> None:
        seats = {viewer.token.seat for viewer in table.viewers}
        if seats == self._announced.get(table.id, set()):
            return
        self._announced[table.id] = seats
        try:
            await self._store.announce(table.id, seats)
        except BaseException:
            self._announced[table.id] = None
            raise
        if self._announced.get(table.id) == set():
            del self._announced[table.id]
