"""A store that takes no write says why, in the answer, the log and /healthz, and recovers."""

import signal
from urllib.parse import urlsplit

from tests.faults.test_full_disk import FILLABLE
from tests.support.postgres import sql
from tests.support.processes import wait_until


def assert_refuses(server, gm, cause, logged):
    def refused():
        return gm.attempt("roll.text", text="d6").json().get("cause") == cause

    wait_until(refused, cause)
    assert server.http.get("/healthz").json()["cause"] == cause
    assert server.output.count(logged) == 1
    assert gm.get("feed")["entries"]


def test_a_full_disk_under_sqlite(start_server):
    server = start_server(command=FILLABLE)
    gm = server.create_campaign()
    server.process.send_signal(signal.SIGUSR1)
    assert_refuses(server, gm, "disk_failing", "disk I/O error")
    server.process.send_signal(signal.SIGUSR2)
    wait_until(server.healthy, "/healthz to recover with no command")
    gm.send("roll.text", text="d6")


def test_a_full_then_a_read_only_postgres(start_server, postgres_url, cluster_url):
    server, name = start_server(database=postgres_url), urlsplit(postgres_url).path[1:]
    gm = server.create_campaign()
    sql(
        postgres_url,
        "CREATE FUNCTION is_full() RETURNS trigger LANGUAGE plpgsql"
        " AS $$ BEGIN RAISE disk_full USING MESSAGE = 'No space left'; END $$",
    )
    sql(postgres_url, "CREATE TRIGGER no_room BEFORE INSERT ON events EXECUTE FUNCTION is_full()")
    assert_refuses(server, gm, "disk_full", "No space left")
    sql(postgres_url, "DROP TRIGGER no_room ON events")
    assert server.healthy()
    assert sql(postgres_url, "SELECT DISTINCT campaign FROM events") == [(gm.campaign,)]

    sql(cluster_url, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    sql(
        cluster_url,
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1",
        name,
    )
    wait_until(lambda: "read_only" in server.http.get("/healthz").text, "/healthz to say why")
    assert_refuses(server, gm, "read_only", "cannot execute INSERT in a read-only transaction")
    sql(cluster_url, f"ALTER DATABASE {name} RESET default_transaction_read_only")
    wait_until(server.healthy, "/healthz to recover with no command")
    gm.send("roll.text", text="d6")
