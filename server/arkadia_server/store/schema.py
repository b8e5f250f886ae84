"""The tables, as the latest migration leaves them. Every key of play starts with the campaign."""

from sqlalchemy import BigInteger, Column, Double, LargeBinary, MetaData, Table, Text

REVISION = "0002"

metadata = MetaData()

campaigns = Table(
    "campaigns",
    metadata,
    Column("id", Text, primary_key=True),
    Column("seed", LargeBinary, nullable=False),
    Column("created", Double, nullable=False),
    Column("checksum", BigInteger),
)

# One row holds an event, its views and its receipt: see rows.py.
events = Table(
    "events",
    metadata,
    Column("campaign", Text, primary_key=True),
    Column("position", BigInteger, primary_key=True),
    Column("id", Text, nullable=False),
    Column("hash", Text, nullable=False),
    Column("public_head", Text, nullable=False),
    Column("subjects", Text, nullable=False),
    Column("seat", Text),
    Column("command", Text),
    Column("digest", Text),
    Column("size", BigInteger),
    # Only rows of schema 0001 use these two. Later ones have all their entries in the third.
    Column("table_entry", LargeBinary),
    Column("seat_entries", LargeBinary),
    Column("gm_entry", LargeBinary, nullable=False),
    Column("event", LargeBinary, nullable=False),
    Column("checksum", BigInteger),
)

subjects = Table(
    "subjects",
    metadata,
    Column("campaign", Text, primary_key=True),
    Column("subject", Text, primary_key=True),
    Column("position", BigInteger, primary_key=True),
)

tokens = Table(
    "tokens",
    metadata,
    Column("campaign", Text, primary_key=True),
    Column("hash", Text, primary_key=True),
    Column("seat", Text, nullable=False),
    Column("link", Text, nullable=False),
    Column("checksum", BigInteger),
)

# Those that the log names, and those that wait for it to: see pictures.py.
pictures = Table(
    "pictures",
    metadata,
    Column("campaign", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

uploads = Table(
    "uploads",
    metadata,
    Column("campaign", Text, primary_key=True),
    Column("sender", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("sent", Double, nullable=False),
    Column("expires", Double, nullable=False),
    Column("content", LargeBinary, nullable=False),
)

joins = Table(
    "joins",
    metadata,
    Column("campaign", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("ticket_hash", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("character", Text),
    Column("expires", Double, nullable=False),
    Column("seat", Text),
    Column("seat_link", Text),
)

presence = Table(
    "presence",
    metadata,
    Column("campaign", Text, primary_key=True),
    Column("node", Text, primary_key=True),
    Column("seats", Text, nullable=False),
    Column("expires", Double, nullable=False),
)

settings = Table(
    "settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

# The audit index, derived from the entries: see index/chunks.py.
indexed = Table(
    "indexed",
    metadata,
    Column("campaign", Text, primary_key=True),  # a key: see index/format.py
    Column("position", BigInteger, primary_key=True),  # of the chunk's last event
    Column("ids", Text, nullable=False),
    Column("content", LargeBinary, nullable=False),
    Column("checksum", BigInteger),
)
