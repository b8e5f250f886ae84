"""Damaging a store behind its server's back, and stores as schema 0001 wrote them."""

import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, NullPool, create_engine
from sqlalchemy.ext.asyncio import create_async_engine

from arkadia_server.store import migrating
from arkadia_server.store.rows import SAME_AS_GM, subject_rows, to_row
from arkadia_server.store.schema import events
from arkadia_server.store.sqlite.folder import FILE
from tests.support.postgres import sql


def tamper(database, data, statement):
    """Run one statement past the triggers, on either store."""
    if database:
        guards = [f"ALTER TABLE {table} %s TRIGGER append_only" for table in ("events", "subjects")]
        off, on = (
            "; ".join(guard % how for guard in guards) for how in ("DISABLE", "ENABLE ALWAYS")
        )
        sql(database, f"DO $$ BEGIN {off}; {statement}; {on}; END $$")
        return
    with closing(sqlite3.connect(data / FILE, timeout=30, isolation_level=None)) as file:
        file.execute("BEGIN IMMEDIATE")
        triggers = file.execute(
            "SELECT name, sql FROM sqlite_master WHERE type = 'trigger'"
        ).fetchall()
        for name, _ in triggers:
            file.execute(f"DROP TRIGGER {name}")
        assert file.execute(statement).rowcount > 0, statement
        for _, definition in triggers:
            file.execute(definition)
        file.commit()


def replaced(database, column, old, new):
    """An assignment that changes some text within a column of bytes.

    A compressed row spells out only the first use of a text, and perhaps not its ends.
    """
    if database:
        return f"{column} = decode(replace(encode({column}, 'escape'), '{old}', '{new}'), 'escape')"
    return f"{column} = CAST(replace({column}, '{old}', '{new}') AS BLOB)"


def entries_cut(database, text):
    """A statement that damages the entries of each event that holds a text, but not the event."""
    found = f"position('{text}' IN event)" if database else f"instr(event, CAST('{text}' AS BLOB))"
    return f"UPDATE events SET gm_entry = substr(gm_entry, 2) WHERE {found} > 0"


def overwrite(file, old, new):
    content = file.read_bytes()
    assert old in content
    file.write_bytes(content.replace(old, new))


def wreck_page(file, holding, size=4096):
    """Fill with noise the last page that holds these bytes."""
    content = bytearray(file.read_bytes())
    start = content.rindex(holding) // size * size
    content[start : start + size] = b"\xa5" * size
    file.write_bytes(content)


def row_of_0001(campaign, record):
    """Nothing is compressed, and there is no checksum."""
    table = SAME_AS_GM if record.table_entry == record.gm_entry else record.table_entry
    seats = msgspec.msgpack.encode(record.seat_entries) if record.seat_entries else None
    return (*to_row(campaign, record)[:-5], table, seats, record.gm_entry, record.event)


async def store_as_0001(database, data, campaigns):
    """`campaigns` gives each one's records and tokens."""

    def write(connection):
        config = Config(attributes={"connection": connection})
        scripts = Path(migrating.__file__).with_name("migrations")
        config.set_main_option("script_location", str(scripts))
        command.upgrade(config, "0001")
        old = MetaData()
        old.reflect(connection)
        for id, (records, tokens) in campaigns.items():
            for name, rows in {
                "campaigns": [(id, bytes(32), 1.0)],
                "events": [row_of_0001(id, record) for record in records],
                "subjects": subject_rows(id, records),
                "tokens": [(id, *token) for token in tokens],
            }.items():
                table = events if name == "events" else old.tables[name]
                named = [dict(zip(table.c.keys(), row, strict=False)) for row in rows]
                connection.execute(old.tables[name].insert(), named)

    if database:
        url = database.replace("postgresql:", "postgresql+asyncpg:", 1)
        async with create_async_engine(url, poolclass=NullPool).begin() as connection:
            await connection.run_sync(write)
    else:
        data.mkdir()
        with create_engine(f"sqlite:///{data / FILE}", poolclass=NullPool).begin() as connection:
            write(connection)
