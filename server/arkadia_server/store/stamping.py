"""Gives the rows of schema 0001 their checksums, once they have been checked by other means.

A row that fails is marked as damaged, so a migration neither blesses damage nor stops at it.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import msgspec
from sqlalchemy import Connection, Select, bindparam, select, type_coerce, update
from sqlalchemy.exc import DBAPIError
from sqlalchemy.types import NullType

from arkadia_server.records import Head
from arkadia_server.store.chains import row_follows
from arkadia_server.store.database import Row
from arkadia_server.store.rows import KNOWN_DAMAGED, checksum, event_checksum, to_record
from arkadia_server.store.scanning import LINKING
from arkadia_server.store.schema import campaigns, events, tokens

CHUNK = 1000
SEED_BYTES = 32

_SET_CHECKSUM = (
    update(events)
    .where(events.c.campaign == bindparam("of"), events.c.position == bindparam("at"))
    .values(checksum=bindparam("sum"))
)


def stamp_all(connection: Connection) -> None:
    """One transaction a campaign. Rows that are left out are checked by their chains when read."""
    rows: list[Row] = []
    with suppress(DBAPIError, UnicodeError), connection.begin():
        unstamped = select(campaigns).where(campaigns.c.checksum.is_(None))
        rows = _fetch(connection, unstamped)
    for row in rows:
        with suppress(DBAPIError, UnicodeError), connection.begin(), _unguarded(connection):
            links = _stamp_events(connection, row[0])
            _stamp_tokens(connection, row[0], links)
            is_whole = isinstance(row[1], bytes) and len(row[1]) == SEED_BYTES
            stamp = checksum(row[:-1]) if is_whole else KNOWN_DAMAGED
            connection.execute(
                update(campaigns).where(campaigns.c.id == row[0]).values(checksum=stamp)
            )


def _fetch(connection: Connection, query: Select[Any]) -> list[Row]:
    """As the driver gives them: SQLAlchemy would convert a damaged value, or fail on it."""
    raw = query.with_only_columns(*(type_coerce(c, NullType()) for c in query.selected_columns))
    return [tuple(row) for row in connection.execute(raw)]


@contextmanager
def _unguarded(connection: Connection) -> Iterator[None]:
    """Lifts the refusal of updates, within the transaction: a failure puts it back."""
    run = connection.exec_driver_sql
    if connection.dialect.name == "postgresql":
        run("ALTER TABLE events DISABLE TRIGGER USER")
        yield
        guards = "SELECT tgname FROM pg_trigger WHERE tgrelid = 'events'::regclass"
        for (name,) in run(f"{guards} AND NOT tgisinternal").all():
            run(f'ALTER TABLE events ENABLE ALWAYS TRIGGER "{name}"')
    else:
        run("BEGIN IMMEDIATE")
        guard = run("SELECT sql FROM sqlite_master WHERE name = 'events_no_update'").scalar()
        run("DROP TRIGGER IF EXISTS events_no_update")
        yield
        if guard:
            run(guard)


def _stamp_events(connection: Connection, campaign: str) -> dict[str, str]:
    """Stops at the first damaged row. Gives the seat of each entry that issued a link."""
    head, links = Head(), dict[str, str]()
    following = select(events).where(events.c.campaign == campaign).order_by(events.c.position)
    while rows := _fetch(
        connection, following.where(events.c.position > head.position).limit(CHUNK)
    ):
        stamps, is_damaged = [], False
        for row in rows:
            record = to_record(row) if row_follows(row, head) else None
            if record and record.subjects and b'"seat.' in record.gm_entry:
                entry = msgspec.json.decode(record.gm_entry)
                if entry["type"] in LINKING:
                    links[record.id] = entry["subject"]
            if record is None or record.seat_entries.keys() - links.values():
                stamps.append({"of": campaign, "at": row[1], "sum": KNOWN_DAMAGED})
                is_damaged = True
                break
            head = record.head
            if row[-1] is None:
                stamps.append({"of": campaign, "at": row[1], "sum": event_checksum(row[:-1])})
        if stamps:
            connection.execute(_SET_CHECKSUM, stamps)
        if is_damaged:
            break
    return links


def _stamp_tokens(connection: Connection, campaign: str, links: dict[str, str]) -> None:
    own = (tokens.c.campaign == campaign, tokens.c.checksum.is_(None))
    for row in _fetch(connection, select(tokens).where(*own)):
        _, hashed, seat, link, _ = row
        is_whole = links.get(link) == seat and re.fullmatch("[0-9a-f]{64}", str(hashed))
        stamp = checksum(row[:-1]) if is_whole else KNOWN_DAMAGED
        connection.execute(
            update(tokens).where(*own, tokens.c.hash == hashed).values(checksum=stamp)
        )
