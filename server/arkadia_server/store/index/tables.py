"""The tables of an index in memory.

A row is for the viewpoint in `audience`. The table's is also for all not listed in `overlaid`.
"""

from sqlalchemy import BigInteger, Boolean, Column, MetaData, Table, Text

_metadata = MetaData()

rolls = Table(
    "rolls",
    _metadata,
    Column("position", BigInteger, primary_key=True),  # where this viewpoint first saw it
    Column("audience", Text, primary_key=True),
    Column("overlaid", Text),
    Column("id", Text),
    Column("latest", BigInteger),  # the entry that shows it as it stands
    Column("session", Text),
    Column("kind", Text),
    Column("visibility", Text),
    Column("outcome", Text),
    Column("highlight", Text),
    Column("corrected", Boolean),
    Column("characters", Text),
    Column("words", Text),
    Column("dice", Text),
    Column("trial", Text),
)

marks = Table(
    "marks",
    _metadata,
    Column("topic", Text, primary_key=True),
    Column("position", BigInteger, primary_key=True),
    Column("audience", Text, primary_key=True),
    Column("overlaid", Text),
)

SCHEMA = f"""
PRAGMA temp_store = MEMORY;
CREATE TABLE rolls ({", ".join(rolls.c.keys())}, PRIMARY KEY (position, audience));
CREATE INDEX rolls_by_id ON rolls (id);
CREATE TABLE marks (
    {", ".join(marks.c.keys())}, PRIMARY KEY (topic, position, audience)
) WITHOUT ROWID;
"""
