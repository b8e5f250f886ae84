"""Copies what can be read of a corrupt SQLite file into a new one.

Campaigns share the file's pages, and SQLite can neither write to a corrupt page nor delete from
it. Without a new file, one bad page could stop every campaign, and the restore that mends one.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress

from arkadia_server.store.database import Row
from arkadia_server.store.rows import KNOWN_DAMAGED

INDEX_TABLES = ("rolls", "marks", "indexed")
FAILURES_IN_A_ROW = 5000  # more rows than the pages under one interior page can hold


def salvage(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    """Whatever is lost leaves its campaign seen to be damaged. `old` must be lenient."""
    schema = old.execute(
        "SELECT type, name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite_%' ORDER BY rowid"
    ).fetchall()
    new.execute("BEGIN")
    for kind in ("table", "index"):
        for sql in (sql for its_kind, _, sql in schema if its_kind == kind):
            new.execute(sql)
    _copy_events(old, new)
    ids = [id for (id,) in new.execute("SELECT DISTINCT campaign FROM events")]
    special = ("events", "subjects", "campaigns", "tokens", *INDEX_TABLES)
    for table in (name for kind, name, _ in schema if kind == "table" and name not in special):
        _copy(old, new, table)
    for table, column in (("campaigns", "id"), ("tokens", "campaign")):
        if not _copy(old, new, table):
            for id in ids:
                _copy(old, new, table, f"WHERE {column} = ?", id)
    listing = new.execute("SELECT campaign, position, subjects FROM events WHERE subjects != ''")
    _insert(new, "subjects", ((c, s, p) for c, p, text in listing for s in str(text).split()))
    if not all(_copy(old, new, table) for table in INDEX_TABLES):
        for table in INDEX_TABLES:
            new.execute(f"DELETE FROM {table}")
    new.execute("ANALYZE sqlite_master")  # makes the planner's table, for the migration's hints
    _copy(old, new, "sqlite_stat1")
    for sql in (sql for kind, _, sql in schema if kind == "trigger"):
        new.execute(sql)
    new.commit()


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
    try:
        yield from old.execute(sql, values)
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_CORRUPT:
            raise
        raise _CorruptPage from None


def _copy_events(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    is_whole = _copy(old, new, "events", "NOT INDEXED")
    if not is_whole:
        _copy_around_bad_pages(old, new)
    _mark_lost_ends(old, new, is_whole)


def _copy_around_bad_pages(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    after, failures = 0, 0
    while failures < FAILURES_IN_A_ROW:
        try:
            rows = list(_read(old, "SELECT rowid, * FROM events WHERE rowid > ? LIMIT 1", after))
        except _CorruptPage:
            after, failures = after + 1, failures + 1
            continue
        if not rows:
            break
        _insert(new, "events", [rows[0][1:]])
        after, failures = max(after + 1, rows[0][0]), 0


def _mark_lost_ends(old: sqlite3.Connection, new: sqlite3.Connection, is_whole: bool) -> None:
    """A lost end of a log leaves no gap. The key, a tree of its own, says where each ended."""
    ids = {id for (id,) in new.execute("SELECT DISTINCT campaign FROM events")}
    with suppress(_CorruptPage):
        ids.update(id for (id,) in _read(old, "SELECT id FROM campaigns"))
    last = "SELECT coalesce(max(position), 0) FROM events WHERE campaign = ?"
    for id in ids:
        [(kept,)] = new.execute(last, [id])
        try:
            [(ended,)] = _read(old, last, id)
            is_cut = ended > kept
        except (_CorruptPage, TypeError):
            is_cut = not is_whole
        if not is_cut:
            continue
        new.execute(
            "INSERT OR IGNORE INTO events"
            " (campaign, position, id, hash, public_head, subjects, gm_entry, event, checksum)"
            " VALUES (?1, ?2 + 1, 'lost ' || ?2, '', '', '', x'', x'', ?3)",
            [id, kept, KNOWN_DAMAGED],
        )
