"""Whole campaigns going into a store and out of it: added, continued, rewritten or erased."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from sqlalchemy import Table, bindparam, literal_column, select

from arkadia_server.records import Head, Record
from arkadia_server.store import statements as sql
from arkadia_server.store.checked_log import LAST_POSITION
from arkadia_server.store.database import Corrupt, Database, Reader, Row, Transaction
from arkadia_server.store.deleting import (
    drop_after,
    drop_all_but_the_log,
    drop_within,
)
from arkadia_server.store.guard import Guard
from arkadia_server.store.interface import StoreUnavailable, Token, Topic
from arkadia_server.store.pictures import add_pictures, drop_pictures
from arkadia_server.store.query import Query
from arkadia_server.store.rows import campaign_row, is_sound, subject_rows, to_row, token_row
from arkadia_server.store.schema import events, settings, subjects

COMMIT_SECONDS = 600
BATCHES_A_TURN = 3  # on SQLite, before other campaigns' rolls get the writer

T = TypeVar("T")
Batches = Iterable[Sequence[Record]]


_END = Query(
    select(events.c.position, events.c.hash)
    .where(*sql.given(events.c.campaign), events.c.position <= bindparam("until"))
    .order_by(events.c.position.desc())
    .limit(literal_column("1"))
)
_SETTINGS = Query(select(settings.c.name))


class End(NamedTuple):
    """A log's last row, unchecked, so that a damaged log has one too."""

    position: int = Head().position
    hash: str = Head().hash


class LogMoved(Exception):
    """Someone else wrote to the campaign after it was compared with the file."""


class Rewrite(NamedTuple):
    """The smallest change that turns a stored log into another."""

    end: End  # of the stored log
    stale: list[tuple[int, int]]  # each (after, until] to delete
    mended: Batches  # what goes in their place
    kept: int  # all that comes after this position is deleted
    rest: Batches  # and this follows
    # Or only what comes up to `boundary`, which no stored row is near. The remainder is `beyond`.
    boundary: int | None = None
    beyond: Batches = ()


class Transfers:
    """On PostgreSQL each change is one transaction.

    SQLite has one writer, so a long run of new events is committed in turns. Between two, the log
    is a valid start of the final one, and the caller holds the campaign's commands back. So a
    restore that a crash cut short can be run again.
    """

    def __init__(
        self,
        database: Database,
        guard: Guard,
        changed: Callable[[Topic, str], None],
        *,
        in_turns: bool,
    ) -> None:
        self.lock = asyncio.Lock()  # held by callers, from comparing to writing
        self.may_delete = guard.may_lift
        self._database = database
        self._guard = guard
        self._changed = changed
        self._turn = BATCHES_A_TURN if in_turns else None

    async def end(self, campaign: str) -> End:
        return await _end(self._database.quick, campaign)

    async def holds(self, campaign: str) -> bool:
        """Also if it is damaged, and has lost its own row."""
        fetch = self._database.quick.fetch
        if await fetch(sql.SETTING, name=sql.UNFINISHED + campaign):
            return False
        return (
            bool(await fetch(sql.CAMPAIGN, campaign=campaign)) or await self.end(campaign) != End()
        )

    async def add(
        self,
        campaign: str,
        seed: bytes,
        tokens: Sequence[Token],
        batches: Batches,
        pictures: Iterable[tuple[str, bytes]] = (),
    ) -> None:
        """The campaign's own row goes in last, so nobody sees it until it is whole."""
        mark = sql.UNFINISHED + campaign
        try:
            pictures = iter(pictures)
            for picture in pictures if self._turn else ():
                async with self._database.transaction(slow=True) as t:
                    await t.insert(sql.ADD_SETTING, [(mark, "")])
                    await add_pictures(t, campaign, [picture])
            for turn, is_last in self._turns(iter(batches)):
                async with self._database.transaction(slow=True, seconds=COMMIT_SECONDS) as t:
                    await _take_turn(t)
                    await add_pictures(t, campaign, pictures)
                    await _insert(t, campaign, turn)
                    if not is_last:
                        await t.insert(sql.ADD_SETTING, [(mark, "")])
                        continue
                    await _list(t, campaign, seed, time.time(), tokens)
                    if self._turn:
                        await t.fetch(sql.DROP_SETTING, name=mark)
        except Exception:
            with suppress(StoreUnavailable):
                await self.drop_unfinished()
            raise
        self._changed("replaced", campaign)

    async def extend(
        self, campaign: str, end: End, tokens: Sequence[Token], batches: Batches
    ) -> None:
        """Nothing is deleted, so any role may."""
        for turn, _ in self._turns(iter(batches)):
            async with self._database.transaction(slow=True, seconds=COMMIT_SECONDS) as t:
                await _take_turn(t)
                await _require_end(t, campaign, end)
                await t.insert(sql.ADD_TOKEN_IF_NEW, [token_row(campaign, each) for each in tokens])
                # The first row goes in last. Until then a roll on another node can take its
                # place, where it would otherwise wait for us, and hold up the rolls sent with it.
                first, *others = next(turn)
                last = await _insert(t, campaign, [others]) or first
                last = await _insert(t, campaign, turn) or last
                await _insert(t, campaign, [[first]])
            end, tokens = End(last.position, last.hash), ()
        self._changed("log", campaign)

    async def rewrite(
        self,
        campaign: str,
        change: Rewrite,
        seed: bytes,
        tokens: Sequence[Token],
        pictures: Collection[str] = (),
    ) -> None:
        """`pictures` are those that the new log names. The others go."""
        rest = chain(change.rest, change.beyond if self._turn else ())
        async with self._database.transaction(slow=True, seconds=COMMIT_SECONDS) as t:
            await _take_turn(t)
            if not self._turn:
                await _insert(t, campaign, change.beyond)  # before appends have to wait for us
            async with self._guard.lifted(t):
                await _require_end(t, campaign, change.end, change.boundary)
                rows = await t.fetch(sql.CAMPAIGN, campaign=campaign)
                created = rows[0][2] if rows and is_sound(rows[0]) else time.time()
                await drop_all_but_the_log(t, campaign)
                await drop_pictures(t, campaign, but=pictures)
                if change.boundary:
                    await drop_within(t, campaign, change.kept, change.boundary)
                else:
                    await drop_after(t, campaign, change.kept)
                for after, until in change.stale:
                    await drop_within(t, campaign, after, until)
                await _insert(t, campaign, change.mended)
                await _insert(t, campaign, islice(rest, self._turn))
                await _list(t, campaign, seed, created, tokens)
        for turn, _ in self._turns(rest):
            async with self._database.transaction(slow=True) as t:
                await _insert(t, campaign, turn)
        self._changed("replaced", campaign)

    async def erase(self, campaign: str) -> None:
        async with self._database.transaction(slow=True, seconds=COMMIT_SECONDS) as t:
            await _take_turn(t)
            async with self._guard.lifted(t):
                await drop_all_but_the_log(t, campaign)
                await drop_after(t, campaign, 0)
                await drop_pictures(t, campaign)
                for mark in (sql.DEMO, sql.UNFINISHED):
                    await t.fetch(sql.DROP_SETTING, name=mark + campaign)
        self._changed("replaced", campaign)

    async def past_corruption(self, work: Callable[[], Awaitable[T]]) -> T:
        """Tries twice: SQLite's next write first copies a corrupt file to a sound one."""
        with suppress(Corrupt):
            return await work()
        async with self._database.transaction():
            pass
        return await work()

    async def scrub(self) -> None:
        """Clear what was erased out of the store's files."""
        await self._guard.scrub()

    async def drop_unfinished(self) -> None:
        """The events that an interrupted `add` left on SQLite."""
        for (name,) in await self._database.quick.fetch(_SETTINGS):
            if name.startswith(sql.UNFINISHED):
                await self.erase(name.removeprefix(sql.UNFINISHED))

    def _turns(
        self, batches: Iterator[Sequence[Record]]
    ) -> Iterator[tuple[Iterator[Sequence[Record]], bool]]:
        """The batches of each transaction, and whether it is the last."""
        if self._turn is None:
            if first := next(batches, None):
                yield chain([first], batches), True
            return
        turn = list(islice(batches, self._turn))
        while turn:
            following = list(islice(batches, self._turn))
            yield iter(turn), not following
            turn = following


async def _take_turn(transaction: Transaction) -> None:
    """Lifting the guard would wait for another node's restore, with every append behind it."""
    await transaction.lock("transfers")


async def _end(reader: Reader, campaign: str, until: int | None = None) -> End:
    rows = await reader.fetch(_END, campaign=campaign, until=until or LAST_POSITION)
    position, hashed = rows[0] if rows else End()
    return End(int(position), hashed)


async def _require_end(
    transaction: Transaction, campaign: str, end: End, until: int | None = None
) -> None:
    if await _end(transaction, campaign, until) != end:
        raise LogMoved


async def _insert(transaction: Transaction, campaign: str, batches: Batches) -> Record | None:
    """Gives the last record."""
    last = None

    def parts() -> Iterator[tuple[Table, Sequence[Row]]]:
        nonlocal last
        for records in filter(None, batches):
            rows, last = [to_row(campaign, record) for record in records], records[-1]
            if listed := subject_rows(campaign, records):
                yield subjects, listed
            yield events, rows  # last, so that the next batch is made while these go in

    await transaction.load(parts())
    return last


async def _list(
    transaction: Transaction, campaign: str, seed: bytes, created: float, tokens: Sequence[Token]
) -> None:
    await transaction.insert(sql.ADD_CAMPAIGN, [campaign_row(campaign, seed, created)])
    await transaction.insert(sql.ADD_TOKEN, [token_row(campaign, each) for each in tokens])
