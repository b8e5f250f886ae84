"""Appends that arrive while the database is busy share its next commit."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import NamedTuple

from arkadia_server.records import Head, Record
from arkadia_server.store.database import TIMEOUT_SECONDS
from arkadia_server.store.interface import StoreUnavailable, Token

# In one large group every campaign would wait at once, leaving the process idle during its commit.
# A longer queue means that commits are slow, and a group then takes half of it.
GROUP_APPENDS = 32
GROUP_RECORDS = 1000
LULL_SECONDS = 0.05


class Append(NamedTuple):
    campaign: str
    previous: Head
    records: Sequence[Record]
    tokens: Sequence[Token]
    join: str | None = None


class _Waiting(NamedTuple):
    append: Append
    deadline: float
    outcome: asyncio.Future[bool]


# Takes appends to distinct campaigns and a deadline; gives the campaigns that were appended to.
Commit = Callable[[Sequence[Append], float], Awaitable[Collection[str]]]


class GroupCommit:
    def __init__(self, commit: Commit, writers: int) -> None:
        self._commit = commit
        self._free_writers = writers
        self._waiting: list[_Waiting] = []
        self._draining: set[asyncio.Task[None]] = set()
        self._loop = asyncio.get_running_loop()
        self._busy_until = 0.0

    async def append(self, append: Append) -> bool:
        deadline = self._loop.time() + TIMEOUT_SECONDS
        if not self._free_writers:
            outcome = self._loop.create_future()
            self._waiting.append(_Waiting(append, deadline, outcome))
            return bool(await outcome)
        # With a writer free there is no timer, no queue and no other task.
        self._free_writers -= 1
        try:
            return bool(await self._commit((append,), deadline))
        finally:
            if self._waiting:
                task = self._loop.create_task(self._drain())
                self._draining.add(task)
                task.add_done_callback(self._draining.discard)
            else:
                self._free_writers += 1

    async def finish(self) -> None:
        await asyncio.gather(*self._draining)

    def is_busy(self) -> bool:
        """Whether an append is queueing, or was a moment ago."""
        return bool(self._draining) or self._loop.time() < self._busy_until

    async def _drain(self) -> None:
        try:
            while group := self._next_group():
                await self._commit_group(group)
                self._busy_until = self._loop.time() + LULL_SECONDS
        finally:
            self._free_writers += 1

    def _next_group(self) -> list[_Waiting]:
        group: dict[str, _Waiting] = {}
        later = []
        size, now = 0, self._loop.time()
        most = max(GROUP_APPENDS, len(self._waiting) // 2)
        for waiting in self._waiting:
            if waiting.outcome.done():
                continue
            is_full = len(group) >= most or size >= GROUP_RECORDS
            if waiting.deadline <= now:
                waiting.outcome.set_exception(StoreUnavailable("no answer in time"))
            elif is_full or waiting.append.campaign in group:
                later.append(waiting)
            else:
                group[waiting.append.campaign] = waiting
                size += len(waiting.append.records)
        self._waiting = later
        return list(group.values())

    async def _commit_group(self, group: list[_Waiting]) -> None:
        try:
            appended = await self._commit([each.append for each in group], group[0].deadline)
        except Exception as error:
            if len(group) > 1 and not isinstance(error, StoreUnavailable):
                # One of them is at fault, and must not fail the others.
                for waiting in group:
                    await self._commit_group([waiting])
                return
            for waiting in group:
                if not waiting.outcome.done():
                    waiting.outcome.set_exception(error)
        else:
            for waiting in group:
                if not waiting.outcome.done():
                    waiting.outcome.set_result(waiting.append.campaign in appended)
