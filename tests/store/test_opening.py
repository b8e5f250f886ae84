"""Addresses, migrations, roles, and the guards on the log."""

import asyncio
import os
import secrets
import sqlite3
import subprocess
import sys
from contextlib import closing
from urllib.parse import quote, urlsplit

import asyncpg
import pytest

from arkadia_server.store.interface import StoreError
from arkadia_server.store.opening import migrate, open_store
from arkadia_server.store.postgres.address import parse
from arkadia_server.store.schema import metadata
from arkadia_server.store.sqlite.folder import FILE
from tests.support.logs import Log
from tests.support.postgres import Cluster, sql, with_database
from tests.support.processes import free_port, on_port

CHANGES = ["UPDATE events SET gm_entry = event", "DELETE FROM events", "DELETE FROM subjects"]


def as_role(url, login):
    parts = urlsplit(url)
    return parts._replace(netloc=f"{login}@{parts.netloc.rpartition('@')[2]}").geturl()


async def refusal(database, data, **options):
    with pytest.raises(StoreError) as raised:
        await open_store(database, data, **options)
    assert "\n" not in str(raised.value)
    return str(raised.value)


@pytest.mark.parametrize(
    "url",
    [
        "hunter2",
        "mysql://u:hunter2@127.0.0.1/db",
        "postgres://u:hunter2@127.0.0.1:port/db",
        "postgres://u:hunter2@127.0.0.1:99999/db",
        "postgres://u:hunter2@[::1/db",
        "postgres://u:1/hunter2@127.0.0.1/db",
        "postgres://u:1?hunter2@127.0.0.1/db",
        "postgres://u:1#hunter2@127.0.0.1/db",
        "postgres://u:hunter2",
        "postgres://u:hunter2@127.0.0.1/db?sslmode=sure",
    ],
)
def test_a_malformed_url_is_never_quoted(url):
    with pytest.raises(StoreError, match="malformed") as raised:
        parse(url)
    assert "hunter2" not in str(raised.value)


async def test_failures_to_connect_name_their_cause(shared_url, tmp_path):
    wrong = as_role(shared_url, f"{urlsplit(shared_url).username}:hunter2")
    nowhere = on_port(wrong, free_port())
    for url, cause in {
        wrong: "password authentication failed",
        nowhere: "refused",
        with_database(shared_url, "missing"): '"missing" does not exist',
    }.items():
        message = await refusal(url, tmp_path)
        assert cause in message
        assert "hunter2" not in message
    assert "refused" in await refusal(shared_url, tmp_path, listen=nowhere)


async def test_the_urls_that_people_have(tmp_path, opened):
    with Cluster() as cluster:
        cluster.settings |= {"unix_socket_directories": cluster.folder, "fsync": "off"}
        cluster.start()
        sql(cluster.url, "CREATE ROLE odd SUPERUSER LOGIN PASSWORD 'p@ss/é'")
        login, folder = f"postgres:{cluster.password}", str(cluster.folder)
        for url in (
            cluster.url.replace("postgresql:", "postgres:") + "?sslmode=disable",
            f" {cluster.url}?sslmode=prefer&connect_timeout=9&application_name=x\n",
            as_role(cluster.url, "odd:p@ss%2Fé"),
            f"postgresql://{login}@/postgres?host={folder}&port={cluster.port}",
            f"postgresql://{login}@{quote(folder, safe='')}:{cluster.port}/postgres",
        ):
            assert await (await opened(url)).campaigns() == []
        assert "SSL" in await refusal(f"{cluster.url}?sslmode=require", tmp_path)


def test_nodes_that_start_together_migrate_once(postgres_url):
    script = (
        "import asyncio, sys; from arkadia_server.store.opening import migrate;"
        "import arkadia_server.store.postgres.store; print(flush=True); input();"
        "asyncio.run(migrate(sys.argv[1], None)); print('alembic' in sys.modules)"
    )

    def run(count):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        command = [sys.executable, "-c", script, postgres_url]
        nodes = [subprocess.Popen(command, **pipes) for _ in range(count)]
        for node in nodes:
            node.stdout.readline()
        for node in nodes:
            print(file=node.stdin, flush=True)
        return [(node.communicate()[0].strip(), node.returncode) for node in nodes]

    assert [code for _, code in run(2)] == [0, 0]
    assert run(1) == [("False", 0)], "a current schema must not cost the import of Alembic"


async def test_the_migration_makes_the_tables_that_the_statements_expect(tmp_path):
    await migrate(None, tmp_path)
    with closing(sqlite3.connect(tmp_path / FILE)) as file:
        for table in metadata.tables.values():
            made = file.execute(f"PRAGMA table_info({table.name})")
            assert {(name, not required, key > 0) for _, name, _, required, _, key in made} == {
                (column.name, column.nullable, column.primary_key) for column in table.columns
            }


async def test_a_newer_schema_is_refused(postgres_url, tmp_path):
    newer = "UPDATE alembic_version SET version_num = '9000'"
    for database in (postgres_url, None):
        await migrate(database, tmp_path)
    sql(postgres_url, newer)
    with closing(sqlite3.connect(tmp_path / FILE, isolation_level=None)) as file:
        file.execute(newer)
    for database in (postgres_url, None):
        assert "newer Arkadia" in await refusal(database, tmp_path)


async def test_a_plain_role_serves_but_cannot_migrate_or_alter(postgres_url, tmp_path, opened):
    role = f"server_{secrets.token_hex(4)}"
    sql(postgres_url, f"CREATE ROLE {role} LOGIN PASSWORD 'pw'")
    sql(postgres_url, "REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    url = as_role(postgres_url, f"{role}:pw")
    try:
        assert "`arkadia migrate`" in await refusal(url, tmp_path)
        await migrate(postgres_url, tmp_path)
        assert "lacks SELECT" in await refusal(url, tmp_path)
        sql(postgres_url, f"GRANT SELECT, INSERT ON ALL TABLES IN SCHEMA public TO {role}")
        assert "lacks UPDATE" in await refusal(url, tmp_path)
        changing = "joins, presence, indexed"
        sql(postgres_url, f"GRANT UPDATE, DELETE ON {changing} TO {role}")
        store = await opened(url)
        log = await Log.create(store)
        await log.add({"subjects": ["it"]})
        for _ in range(2):
            picture = await store.pictures.upload(log.id, "gm", b"sent twice", lambda ids: None)
        assert await store.pictures.keep(log.id, "gm", picture)
        await asyncio.gather(store.host_key("key"), store.indexer.reach(log.id, 2))
        for statement in (*CHANGES, "DROP TRIGGER append_only ON events"):
            with pytest.raises(asyncpg.InsufficientPrivilegeError):
                sql(url, statement)
    finally:
        sql(postgres_url, f"DROP OWNED BY {role}")
        sql(postgres_url, f"DROP ROLE {role}")


async def test_postgres_refuses_even_its_owner_a_change(shared_url, opened):
    await Log.create(await opened(shared_url))
    for url in (shared_url, f"{shared_url}?session_replication_role=replica"):
        for statement in (*CHANGES, "TRUNCATE events"):
            with pytest.raises(asyncpg.RaiseError, match="append-only"):
                sql(url, statement)


async def test_sqlite_refuses_a_change(tmp_path, opened):
    log = await Log.create(await opened(None, tmp_path))
    await log.add({"subjects": ["it"]})
    with closing(sqlite3.connect(tmp_path / FILE)) as file:
        for statement in (*CHANGES, "REPLACE INTO events SELECT * FROM events"):
            with pytest.raises(sqlite3.IntegrityError, match="append-only"):
                file.execute(statement)


async def test_the_data_folder_is_private_and_for_one_process(tmp_path, opened):
    data = tmp_path / "100% à moi?"
    await Log.create(await opened(None, data))
    if os.name == "posix":
        assert data.stat().st_mode & 0o777 == 0o700
        assert {file.stat().st_mode & 0o777 for file in data.iterdir()} == {0o600}
    assert "Another Arkadia process" in await refusal(None, data)


async def test_what_is_no_data_folder_is_refused(tmp_path):
    (tmp_path / FILE).write_text("not a database " * 100)
    assert "not a database" in await refusal(None, tmp_path)
    assert "not a folder" in await refusal(None, tmp_path / FILE)
