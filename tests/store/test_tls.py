"""TLS to a real PostgreSQL, whose certificate names localhost."""

import os
import shutil
import subprocess

import pytest

from arkadia_server.store.interface import StoreError
from arkadia_server.store.postgres.address import parse
from arkadia_server.store.postgres.preparing import first_connection
from tests.support.postgres import Cluster, sql, unprivileged

pytestmark = pytest.mark.skipif(not shutil.which("openssl"), reason="It needs openssl.")

NEW = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
SIGNED = "-CA root.crt -CAkey root.key -addext basicConstraints=CA:FALSE"
AUTHORITY = "ca -config ca.cnf -name ca -cert root.crt -keyfile root.key -md sha256 -crldays 2"


@pytest.fixture(scope="module")
def secured():
    with Cluster(fsync="off", ssl="on", ssl_max_protocol_version="TLSv1.2") as cluster:
        folder = cluster.folder
        (folder / "ca.cnf").write_text("[ca]\ndatabase = issued\n")
        (folder / "issued").touch()
        for command in (
            f"{NEW} -subj /CN=root -out root.crt -keyout root.key",
            f"{NEW} -subj /CN=other -out other.crt -keyout other.key",
            f"{NEW} {SIGNED} -subj /CN=ana -out ana.crt -keyout ana.key",
            f"{NEW} {SIGNED} -subj /CN=db -out db.crt -keyout db.key"
            " -addext subjectAltName=DNS:localhost",
            f"{AUTHORITY} -gencrl -out none.crl",
            f"{AUTHORITY} -revoke db.crt",
            f"{AUTHORITY} -gencrl -out db.crl",
        ):
            subprocess.run(
                ["openssl", *command.split()], cwd=folder, check=True, capture_output=True
            )
        if owner := unprivileged():
            os.chown(folder / "db.key", owner["user"], owner["group"])
        files = {"ssl_cert_file": "db.crt", "ssl_key_file": "db.key", "ssl_ca_file": "root.crt"}
        cluster.settings |= {name: folder / file for name, file in files.items()}
        yield cluster.start()


@pytest.fixture(autouse=True)
def _among_the_certificates(secured, tmp_path, monkeypatch):
    monkeypatch.chdir(secured.folder)
    monkeypatch.setenv("HOME", str(tmp_path))


async def seen(secured, options, host="localhost"):
    """What the server says of the connection, or else the refusal."""
    try:
        address = parse(f"{secured.url.replace('127.0.0.1', host)}?{options}")
        async with first_connection(address) as connection:
            query = "SELECT ssl, client_dn FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
            is_secure, client = await connection.fetchrow(query)
            return client or ("encrypted" if is_secure else "plain")
    except StoreError as error:
        return str(error)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", "encrypted"),
        ("sslmode=disable", "plain"),
        ("sslmode=require", "encrypted"),
        ("sslmode=disable&ssl=true", "encrypted"),
        ("sslmode=verify-full&sslrootcert=root.crt", "encrypted"),
        ("sslmode=verify-full&sslrootcert=other.crt", "verify failed"),
        ("sslmode=verify-full&sslrootcert=missing.crt", "cannot read its TLS files (sslrootcert)"),
        ("sslmode=verify-full&ssl=true", "verify failed"),
        ("sslmode=require&sslrootcert=other.crt", "verify failed"),
        ("sslrootcert=other.crt", "verify failed"),
        ("sslrootcert=system", "verify failed"),
        ("sslrootcert=system&sslmode=require", "needs sslmode=verify-full"),
        ("sslmode=verify-ca", "needs sslrootcert"),
        ("sslrootcert=root.crt&sslcrl=none.crl", "encrypted"),
        ("sslrootcert=root.crt&sslcrl=db.crl", "revoked"),
        ("sslmode=require&sslcert=ana.crt&sslkey=ana.key", "/CN=ana"),
        ("sslcert=ana.crt&sslkey=ana.key", "/CN=ana"),
        ("sslmode=require&ssl_min_protocol_version=TLSv1.3", "Cannot connect"),
    ],
)
async def test_each_option_is_honoured(secured, options, expected):
    assert expected in await seen(secured, options)


@pytest.mark.parametrize("options", ["sslmode=verify-full", "sslrootcert=system"])
async def test_the_systems_authorities_vouch_for_a_name(secured, monkeypatch, options):
    monkeypatch.setenv("SSL_CERT_FILE", "root.crt")
    assert await seen(secured, options) == "encrypted"
    assert "mismatch" in await seen(secured, options, "127.0.0.1")


async def test_libpqs_own_files_and_variables(secured, tmp_path, monkeypatch):
    (tmp_path / ".postgresql").mkdir()
    shutil.copy("root.crt", tmp_path / ".postgresql")
    monkeypatch.setenv("PGSSLMODE", "verify-full")
    assert await seen(secured, "") == "encrypted"
    assert "mismatch" in await seen(secured, "", "127.0.0.1")
    assert await seen(secured, "sslmode=verify-ca", "127.0.0.1") == "encrypted"
    monkeypatch.setenv("PGSSLCRL", "db.crl")
    assert "revoked" in await seen(secured, "")


@pytest.mark.chaos
def test_every_connection_of_a_server_is_verified(secured, start_server, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(secured.folder / "root.crt"))
    url = secured.create_database().replace("127.0.0.1", "localhost")
    start_server(database=f"{url}?sslmode=verify-full").create_campaign().send("roll.damage", die=6)
    query = (
        "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE datname = $1"
    )
    assert [row[0] for row in sql(secured.url, query, url.rpartition("/")[2])] == [True]
