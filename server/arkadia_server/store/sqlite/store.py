"""The store on SQLite. No other process writes, so presence is in memory and nothing wakes us."""

import asyncio
import shutil
import sqlite3
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from pathlib import Path

from arkadia_server.records import Record
from arkadia_server.store import statements as sql
from arkadia_server.store.database import Corrupt, Row
from arkadia_server.store.group_commit import Append, GroupCommit
from arkadia_server.store.interface import Token, Topic
from arkadia_server.store.moves import Place
from arkadia_server.store.rows import subject_rows, to_row, token_row
from arkadia_server.store.sql_store import SqlStore
from arkadia_server.store.sqlite import folder
from arkadia_server.store.sqlite.database import SqliteDatabase
from arkadia_server.store.sqlite.guard import SqliteGuard
from arkadia_server.store.sqlite_queries import fetch, insert
from arkadia_server.store.transfers import Transfers

NEARLY_FULL_BYTES = 1024 * 1024
PROBE_BYTES = 64 * 1024  # more than the pages that a roll writes


class SqliteStore(SqlStore):
    shared = False

    def __init__(self, data: Path, database: SqliteDatabase, *, is_migrated: bool) -> None:
        super().__init__(database, GroupCommit(self._commit, writers=1), is_migrated=is_migrated)
        self._writer = database.writer
        self.transfers = Transfers(
            database, SqliteGuard(self._writer), self._changed, in_turns=True
        )
        self._data = data
        self._file = database
        self._require_in_place = database.require_in_place
        self._present: dict[str, set[str]] = {}

    @classmethod
    async def open(
        cls, data: Path, *, state: Path | None = None, reading: bool = False
    ) -> "SqliteStore":
        is_migrated = not reading or await asyncio.to_thread(folder.inspect, data)
        database = await asyncio.to_thread(SqliteDatabase, data, state, reading=reading)
        database.start()
        return cls(data, database, is_migrated=is_migrated)

    async def create(
        self, campaign: str, seed: bytes, records: Sequence[Record], tokens: Sequence[Token]
    ) -> None:
        try:
            await super().create(campaign, seed, records, tokens)
        except Corrupt:
            await super().create(campaign, seed, records, tokens)  # the file is rewritten first

    async def place(self) -> Place | None:
        return Place(self._file.place) if self._file.place else None

    async def ping(self) -> None:
        await self._require_in_place()
        await self._fetch(sql.PING)
        is_nearly_full = False
        with suppress(OSError):
            is_nearly_full = shutil.disk_usage(self._data).free < NEARLY_FULL_BYTES
        await self._health.require_writable(in_doubt=is_nearly_full)

    async def _probe(self) -> None:
        # Two commits, since SQLite writes nothing to the disk before one.
        async with self.database.transaction() as transaction:
            await transaction.fetch(sql.DROP_SETTING, name="probe")
            await transaction.insert(sql.ADD_SETTING, [("probe", "." * PROBE_BYTES)])
        async with self.database.transaction() as transaction:
            await transaction.fetch(sql.DROP_SETTING, name="probe")

    async def announce(self, campaign: str, seats: Collection[str]) -> None:
        if seats:
            self._present[campaign] = set(seats)
        else:
            self._present.pop(campaign, None)

    async def present(self, campaign: str) -> set[str]:
        return set(self._present.get(campaign, ()))

    def watch(self, wake: Callable[[Topic, str | None], None]) -> None:
        """No other process can have written."""

    async def _commit(self, appends: Sequence[Append], deadline: float) -> set[str]:
        try:
            return await self._commit_once(appends, deadline)
        except Corrupt:
            return await self._commit_once(appends, deadline)  # the file is rewritten first

    async def _commit_once(self, appends: Sequence[Append], deadline: float) -> set[str]:
        # Here, since compressing yields the GIL, which the writer would wait to get back.
        rows = [[to_row(each.campaign, record) for record in each.records] for each in appends]
        async with self._writer.exclusive(deadline):
            return await self._writer.run(lambda each: _append_all(each, appends, rows), deadline)


def _append_all(
    connection: sqlite3.Connection, appends: Sequence[Append], rows: Sequence[Sequence[Row]]
) -> set[str]:
    appended = set()
    connection.execute("BEGIN IMMEDIATE")
    for (campaign, previous, records, tokens, join), own in zip(appends, rows, strict=True):
        found = fetch(connection, sql.HEAD_AT, campaign=campaign, position=previous.position)
        if not found or found[0][1] != previous.hash:
            continue
        if join is not None:
            if not fetch(connection, sql.LOCK_JOIN, campaign=campaign, id=join):
                continue
            fetch(connection, sql.DROP_JOIN, campaign=campaign, id=join)
        insert(connection, sql.ADD_EVENT, own)
        insert(connection, sql.ADD_SUBJECT, subject_rows(campaign, records))
        insert(connection, sql.ADD_TOKEN, [token_row(campaign, token) for token in tokens])
        appended.add(campaign)
    connection.commit()
    return appended
