"""A database URL means what it means to libpq, or is refused."""

import asyncio
import subprocess
from urllib.parse import urlsplit

import pytest

from arkadia_server.store.interface import StoreError
from arkadia_server.store.opening import open_store
from arkadia_server.store.postgres.address import parse
from arkadia_server.store.postgres.connecting import connect
from tests.support.logs import Log
from tests.support.postgres import find_programs, sql, with_database
from tests.support.processes import eventually, free_port, on_port, wait_until
from tests.support.relay import Relay

URL = "postgresql://u:hunter2@127.0.0.1/db"
WHERE = (
    "SELECT concat_ws(' ', current_database(), current_user, inet_server_port(),"
    " current_setting('search_path'), current_setting('application_name'))"
)


async def answer(url, query=WHERE):
    connection = await connect(parse(url), prepare=False)
    try:
        return await connection.fetchval(query)
    finally:
        await connection.close()


@pytest.mark.parametrize(
    ("template", "variables"),
    [
        ("{login}@{host}:{port}/postgres?dbname={name}", {}),
        ("{login}@{host}:{closed}/{name}?port={port}", {}),
        ("{login}@%2Fnowhere:{port}/{name}?host={host}", {}),
        ("nobody:wrong@{host}:{port}/{name}?user={user}&password={password}", {}),
        ("{login}@/{name}?host={host},{host}&port={closed},{port}", {}),
        ("{login}@{host}/?dbname=postgres&dbname={name}", {"PGPORT": "{port}"}),
        ("{login}@{host}:{port}/{name}?application_name=a+b%20c", {"PGDATABASE": "postgres"}),
        ("{login}@{host}:{port}", {"PGDATABASE": "{name}", "PGOPTIONS": "-c search_path=mine"}),
        ("{login}@%2Fnowhere:{port}/{name}?hostaddr={host}", {}),
        ("{login}@{host}?service=club", {"PGSERVICEFILE": "{services}", "PGPORT": "{closed}"}),
        ("{login}@{host}:{port}/{name}?target_session_attrs=prefer-standby", {}),
    ],
)
def test_it_opens_what_psql_opens(shared_url, tmp_path, monkeypatch, template, variables):
    real = urlsplit(shared_url)
    parts = {"user": real.username, "password": real.password, "name": real.path[1:]}
    parts |= {"host": "127.0.0.1", "port": real.port, "closed": free_port()}
    parts |= {"login": f"{real.username}:{real.password}", "services": tmp_path / "services"}
    parts["services"].write_text("[club]\nport={port}\ndbname={name}\n".format(**parts))
    for name, value in ({"PGAPPNAME": "same"} | variables).items():
        monkeypatch.setenv(name, value.format(**parts))
    url = "postgresql://" + template.format(**parts)
    psql = [find_programs() / "psql", "-XAtw", "-c", WHERE, url]
    expected = subprocess.run(psql, capture_output=True, text=True, check=True).stdout.strip()
    assert expected.startswith(parts["name"])
    assert asyncio.run(answer(url)) == expected
    assert parts["name"] in parse(url).place


@pytest.mark.parametrize(
    ("option", "variable"),
    [
        ("channel_binding=require", "PGCHANNELBINDING"),
        ("channel_binding=required", "PGCHANNELBINDING"),
        ("gssencmode=require", "PGGSSENCMODE"),
        ("require_auth=scram-sha-256", "PGREQUIREAUTH"),
        ("requirepeer=postgres", "PGREQUIREPEER"),
        ("sslcertmode=require", "PGSSLCERTMODE"),
        ("sslcrl=revoked.pem", "PGSSLCRL"),
        ("sslcrldir=revoked", "PGSSLCRLDIR"),
        ("sslnegotiation=direct", "PGSSLNEGOTIATION"),
        ("ssl_min_protocol_version=SSLv3", "PGSSLMINPROTOCOLVERSION"),
        ("target_session_attrs=readwrite", "PGTARGETSESSIONATTRS"),
    ],
)
def test_safety_that_cannot_be_given_is_refused(monkeypatch, tmp_path, option, variable):
    name, _, value = option.partition("=")

    def refused(url):
        with pytest.raises(StoreError, match=f"{name}|TLS version") as raised:
            parse(url)
        assert "hunter2" not in str(raised.value)

    refused(f"{URL}?{option}")
    (tmp_path / "services").write_text(f"[club]\n{option}\n")
    monkeypatch.setenv("PGSERVICEFILE", str(tmp_path / "services"))
    refused(f"{URL}?service=club")
    monkeypatch.setenv(variable, value)
    refused(URL)


async def test_what_providers_add_is_taken(shared_url):
    added = (
        "schema=public&pgbouncer=true&supa=base-pooler.x&connection_limit=1&pool_timeout=0"
        "&channel_binding=prefer&gssencmode=disable&connect_timeout=15&client_encoding=latin1"
    )
    assert await answer(f"{shared_url}?{added}", "SELECT chr(339)") == "œ"


async def test_an_unknown_option_or_another_schema_is_refused(shared_url):
    for option, cause in ("sslaccept=strict", "sslaccept"), ("schema=club", "search_path"):
        with pytest.raises(StoreError, match=cause):
            await open_store(f"{shared_url}?{option}", None)


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
async def test_a_database_that_is_not_utf_8_is_refused_untouched(cluster_url, encoding):
    name = f"arkadia_test_{free_port()}"
    sql(cluster_url, f"CREATE DATABASE {name} ENCODING {encoding} LOCALE 'C' TEMPLATE template0")
    url = with_database(cluster_url, name)
    try:
        with pytest.raises(StoreError, match=f"{encoding}, and Arkadia needs UTF-8"):
            await open_store(url, None)
        assert sql(url, "SELECT FROM pg_tables WHERE schemaname = 'public'") == []
    finally:
        sql(cluster_url, f"DROP DATABASE {name} WITH (FORCE)")


def with_first_host(url, port):
    return url.replace("@", f"@127.0.0.1:{port},")


async def test_a_silent_first_host_at_start(shared_url, relay, opened, monkeypatch):
    monkeypatch.setattr("arkadia_server.store.postgres.connecting.HEAD_START_SECONDS", 0.05)
    relay.go_silent()
    store = await opened(with_first_host(shared_url, relay.port))
    store.watch(lambda *_: None)
    await (await Log.create(store)).add()
    await eventually(lambda: store.signals.listening, "LISTEN")


async def test_hosts_are_taken_in_order(shared_url, relay):
    second = Relay(shared_url)
    second.open = False
    with second:
        assert await answer(with_first_host(second.link(shared_url), relay.port), "SELECT 1")
        assert await answer(with_first_host(relay.link(shared_url), second.port), "SELECT 1")
    nowhere = with_first_host(on_port(shared_url, free_port()), free_port())
    with pytest.raises(StoreError, match="refused"):
        await open_store(nowhere, None)


@pytest.mark.chaos
def test_a_first_host_that_falls_silent_while_serving(postgres_url, start_server):
    with Relay(postgres_url) as first:
        server = start_server(database=with_first_host(postgres_url, first.port))
        gm = server.create_campaign()
        gm.send("roll.damage", die=6)
        listening = (
            "SELECT pid FROM pg_stat_activity"
            " WHERE query LIKE 'LISTEN%' AND datname = current_database()"
        )
        [before] = wait_until(lambda: sql(postgres_url, listening), "LISTEN")
        first.go_silent()
        assert gm.attempt("roll.damage", id="a" * 16, die=6).status_code == 503
        assert gm.send("roll.damage", id="a" * 16, die=6)
        wait_until(lambda: set(sql(postgres_url, listening)) - {before}, "LISTEN on the second")
        assert server.restart().create_campaign()
