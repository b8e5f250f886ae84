"""Looking one thing up never reads a whole campaign, even with a plan made while it was empty."""

import re
import sqlite3
from contextlib import closing

import asyncpg

from arkadia_server.store import sqlite_queries as sqlite
from arkadia_server.store import statements
from arkadia_server.store.index import statements as index
from arkadia_server.store.index.secrets import STILL_SECRET
from arkadia_server.store.index.tables import SCHEMA
from arkadia_server.store.opening import migrate
from arkadia_server.store.postgres import driver as postgres
from arkadia_server.store.postgres.appending import LONE_APPEND
from arkadia_server.store.sqlite.folder import FILE

# Each with the column that must narrow the search.
LOOKUPS = [
    (statements.HEAD_AT, "position"),
    (statements.RECORDS, "position"),
    (statements.RECORDS_AT, "position"),
    (statements.RECEIPTED, "command"),
    (statements.RECORD_BY_ID, "id"),
]


def test_in_an_index_in_memory():
    with closing(sqlite3.connect(":memory:")) as memory:
        memory.executescript(SCHEMA)
        for query, column in (
            *((each, "id") for each in (index.PLACES, index.ROWS_OF_ROLL)),
            *((each, "topic") for each in (index.MARKS_OF, index.VALUES, index.MARKS[True])),
        ):
            sql = query.sql(sqlite.DIALECT)
            plan = memory.execute(f"EXPLAIN QUERY PLAN {sql}", [1] * sql.count("?")).fetchall()
            assert re.search(rf"(\(|AND ){column}[=>]", plan[0][-1]), sql


def test_a_page_of_secrets_is_read_in_order_and_stops_when_full():
    query = index.search(frozenset(STILL_SECRET), ((1, True),), True)
    with closing(sqlite3.connect(":memory:")) as memory:
        memory.executescript(SCHEMA)
        sql = query.sql(sqlite.DIALECT)
        plan = memory.execute(f"EXPLAIN QUERY PLAN {sql}", [1] * sql.count("?")).fetchall()
    assert "position>? AND position<?" in plan[0][-1]
    assert "TEMP B-TREE" not in str(plan)


async def test_on_sqlite(tmp_path):
    await migrate(None, tmp_path)
    with closing(sqlite3.connect(tmp_path / FILE)) as file:
        for query, column in LOOKUPS:
            sql = query.sql(sqlite.DIALECT)
            plan = file.execute(f"EXPLAIN QUERY PLAN {sql}", [1] * sql.count("?")).fetchall()
            assert f"AND {column}" in plan[0][-1], sql


async def test_on_postgres(postgres_url):
    await migrate(postgres_url, None)
    connection = await asyncpg.connect(f"{postgres_url}?plan_cache_mode=force_generic_plan")
    lookups = [(query.sql(postgres.DIALECT), column) for query, column in LOOKUPS]
    for number, (sql, column) in enumerate([*lookups, (LONE_APPEND, "position")]):
        await connection.execute(f"PREPARE lookup{number} AS {sql}")
        nulls = ", ".join("NULL" for n in range(1, 20) if f"${n}" in sql)
        plan = [
            row[0] for row in await connection.fetch(f"EXPLAIN EXECUTE lookup{number}({nulls})")
        ]
        conditions = "".join(line for line in plan if "Index Cond" in line).replace('"', "")
        assert f"({column} " in conditions, "\n".join(plan)
    await connection.close()
