"""Copies what can be read of a corrupt SQLite file into a new one.

Campaigns share the file's pages, and SQLite can neither write to a corrupt page nor delete from
it. Without a new file, one bad page could stop every campaign, and the restore that mends one.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from arkadia_server.records import PICTURE
from arkadia_server.store.database import Row
from arkadia_server.store.interface import StoreError
from arkadia_server.store.rows import KNOWN_DAMAGED, is_sound, is_sound_record
from arkadia_server.store.schema import events

FAILURES_IN_A_ROW = 5000  # more rows than the pages under one interior page can hold

_COLUMNS = ", ".join(events.c.keys())  # in the order that their checksum has
_LOG = f"SELECT {_COLUMNS} FROM events WHERE campaign = ? ORDER BY position"
_LAST = "SELECT coalesce(max(position), 0) FROM events WHERE campaign = ?"
_PICTURES_NAMED = "SELECT DISTINCT campaign, subject FROM subjects WHERE instr(subject, ?) = 1"


def salvage(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    """Whatever is lost leaves its campaign seen to be damaged. `old` must be lenient."""
    schema = old.execute(
        "SELECT type, name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite_%' ORDER BY rowid"
    ).fetchall()
    new.execute("BEGIN")
    for kind in ("table", "index"):
        for sql in (sql for its_kind, _, sql in schema if its_kind == kind):
            new.execute(sql)
    listed = {id for (id,) in _readable(old, "SELECT id FROM campaigns")}
    is_whole = _copy_events(old, new, listed)
    ids = listed | {id for (id,) in new.execute("SELECT DISTINCT campaign FROM events")}
    _mark_lost_ends(old, new, ids, is_whole)
    special = ("events", "subjects", "campaigns", "tokens")
    for table in (name for kind, name, _ in schema if kind == "table" and name not in special):
        if not _copy(old, new, table):
            _copy(old, new, table, "ORDER BY 1 DESC")
    for table, column in (("campaigns", "id"), ("tokens", "campaign")):
        if not _copy(old, new, table):
            for id in ids:
                _copy(old, new, table, f"WHERE {column} = ?", id)
    listing = new.execute("SELECT campaign, position, subjects FROM events WHERE subjects != ''")
    _insert(new, "subjects", ((c, s, p) for c, p, text in listing for s in str(text).split()))
    # One by one, since a bad page in any picture ends a read of the whole table.
    for campaign, subject in new.execute(_PICTURES_NAMED, [PICTURE]).fetchall():
        id = subject.removeprefix(PICTURE)
        _copy(old, new, "pictures", "WHERE campaign = ? AND id = ?", campaign, id)
    for sql in (sql for kind, _, sql in schema if kind == "trigger"):
        new.execute(sql)
    for id in ids:
        if any(a < b for a, b in zip(_soundness(new, id), _soundness(old, id), strict=True)):
            raise StoreError(f"the copy would hold less of campaign {id} than the file does")
    new.commit()


class _Soundness(NamedTuple):
    events: int  # from the first, with no gap
    is_whole: bool
    tokens: int
    seeds: int


def _soundness(file: sqlite3.Connection, id: str) -> _Soundness:
    """Read through the keys, as the server does."""
    reached, is_whole = 0, False
    with suppress(_CorruptPage):
        for row in _read(file, _LOG, id):
            if row[1] != reached + 1 or not (row[-1] is None or is_sound_record(row)):
                break
            reached += 1
        else:
            is_whole = reached > 0 and list(_read(file, _LAST, id)) == [(reached,)]
    tokens, seeds = (
        sum(map(is_sound, _readable(file, f"SELECT * FROM {rows} = ?", id)))
        for rows in ("tokens WHERE campaign", "campaigns WHERE id")
    )
    return _Soundness(reached, is_whole, tokens, seeds)


def _insert(new: sqlite3.Connection, table: str, rows: Iterable[Row]) -> None:
    for row in rows:
        new.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def _copy(
    old: sqlite3.Connection, new: sqlite3.Connection, table: str, where: str = "", *values: object
) -> bool:
    """False if it stopped at a corrupt page."""
    with suppress(_CorruptPage):
        _insert(new, table, _read(old, f"SELECT * FROM {table} {where}", *values))
        return True
    return False


class _CorruptPage(Exception):
    pass


def _read(old: sqlite3.Connection, sql: str, *values: object) -> Iterator[Row]:
    given = 0
    try:
        for row in old.execute(sql, values):
            yield row
            given += 1
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_CORRUPT:
            raise
        if " LIMIT " not in sql:
            # Python reads one row ahead, and drops the row in hand if that fails.
            yield from _read(old, f"{sql} LIMIT 1 OFFSET {given}", *values)
        raise _CorruptPage from None


def _readable(old: sqlite3.Connection, sql: str, *values: object) -> Iterator[Row]:
    with suppress(_CorruptPage):
        yield from _read(old, sql, *values)


def _copy_events(old: sqlite3.Connection, new: sqlite3.Connection, ids: set[str]) -> bool:
    """By the key, then by the table itself, since either may be hit. False if the table was."""
    adding = f"INSERT OR IGNORE INTO events ({_COLUMNS}) VALUES ({', '.join('?' * len(events.c))})"
    for id in ids:
        new.executemany(adding, (row for row in _readable(old, _LOG, id) if is_sound_record(row)))
    if _copy(old, new, "events", "NOT INDEXED"):
        return True
    reached = _copy_around_bad_pages(old, new)
    beyond = "SELECT rowid FROM events WHERE campaign = ? AND +rowid >= ?"
    for id in ids:
        for (rowid,) in list(_readable(old, beyond, id, reached)):
            _copy(old, new, "events", "WHERE rowid = ?", rowid)
    return False


def _copy_around_bad_pages(old: sqlite3.Connection, new: sqlite3.Connection) -> int:
    """Gives the rowid at which it stopped."""
    # Not `>`: that starts from the row before, and so misses the first row after a bad page.
    first = "SELECT rowid, * FROM events WHERE rowid >= ? LIMIT 1"
    rowid, failures = 1, 0
    while failures < FAILURES_IN_A_ROW:
        try:
            rows = list(_read(old, first, rowid))
        except _CorruptPage:
            rowid, failures = rowid + 1, failures + 1
            continue
        if not rows:
            break
        _insert(new, "events", [rows[0][1:]])
        rowid, failures = max(rowid, rows[0][0]) + 1, 0
    return rowid


def _mark_lost_ends(
    old: sqlite3.Connection, new: sqlite3.Connection, ids: set[str], is_whole: bool
) -> None:
    """A lost end of a log leaves no gap. The key, a tree of its own, says where each ended."""
    for id in ids:
        [(kept,)] = new.execute(_LAST, [id])
        if not isinstance(kept, int):
            continue  # which is damage that shows
        try:
            [(ended,)] = _read(old, _LAST, id)
            is_cut = ended > kept
        except (_CorruptPage, TypeError):
            ended, is_cut = kept + 1, not is_whole
        if is_cut:
            new.execute(
                "INSERT OR IGNORE INTO events"
                " (campaign, position, id, hash, public_head, subjects, gm_entry, event, checksum)"
                " VALUES (?1, ?2, 'lost ' || ?2, '', '', '', x'', x'', ?3)",
                [id, ended, KNOWN_DAMAGED],
            )
