"""With the synchronous standby away, nothing is confirmed or shown that a promotion would lose."""

from contextlib import ExitStack, suppress

import httpx
import pytest

from tests.support.pgbouncer import PgBouncer
from tests.support.postgres import sql, with_database
from tests.support.processes import wait_until
from tests.support.sockets import Wire

pytestmark = pytest.mark.chaos

ROLL = {"id": "sent-with-no-standby", "die": 8, "label": "Unconfirmed"}
WAITING = (
    "SELECT pid FROM pg_stat_activity WHERE wait_event = 'SyncRep' OR wait_event_type = 'Lock'"
)


@pytest.fixture
def url(cluster):
    """As a role with no special rights, on a database whose own default is lax."""
    sql(cluster.url, "CREATE ROLE club LOGIN PASSWORD 'pw'")
    sql(cluster.url, "CREATE DATABASE club OWNER club")
    sql(cluster.url, "ALTER DATABASE club SET synchronous_commit = local")
    return f"postgresql://club:pw@127.0.0.1:{cluster.port}/club"


@pytest.fixture
def standby(cluster, url):
    with cluster.copy(standby=True) as copy:
        copy.start()
        sql(cluster.url, "ALTER SYSTEM SET synchronous_standby_names = '*'")
        sql(cluster.url, "SELECT pg_reload_conf()")
        in_step = "SELECT FROM pg_stat_replication WHERE sync_state = 'sync'"
        wait_until(lambda: sql(cluster.url, in_step), "the standby")
        yield copy


def is_told_absent(server):
    with suppress(httpx.TransportError):
        return server.http.get("/healthz").json().get("cause") == "standby_absent"


def is_shown(seat):
    return "Unconfirmed" in seat.request("GET", "feed").text


@pytest.mark.parametrize("pooled", [False, True])
def test_retries_leave_no_more_backends_waiting(cluster, url, standby, start_server, pooled):
    with ExitStack() as stack:
        server = start_server(database=stack.enter_context(PgBouncer(url)).url if pooled else url)
        gm, other = server.create_campaign(), server.create_campaign()
        assert all(seat.send("roll.damage", die=6) for seat in (gm, other))
        assert server.healthy()
        standby.stop()
        wait_until(lambda: is_told_absent(server), "/healthz to see it unprompted")
        assert gm.attempt("roll.damage", **ROLL).status_code == 503
        assert is_told_absent(server)
        for _ in range(10):
            for seat in gm, other:
                assert seat.attempt("roll.damage", **ROLL).json()["cause"] == "standby_absent"
                with Wire(seat) as wire:
                    assert wire.hello()["type"] == "welcome"
        with pytest.raises(AssertionError, match="standby_absent"):
            server.create_campaign()
        assert len(sql(cluster.url, WAITING)) == 1
        assert gm.get("feed")
        assert not is_shown(gm)
        assert server.output.count("waiting for the synchronous standby") == 1

        standby.start()
        wait_until(lambda: gm.attempt("roll.damage", **ROLL).is_success, "the standby's return")
        assert len(gm.get("feed")["entries"]) == 4
        assert server.healthy()


@pytest.mark.parametrize("ending", ["stop", "crash", "pg_terminate_backend"])
def test_a_commit_that_stopped_waiting_is_not_confirmed(
    cluster, url, standby, start_server, ending
):
    both = f"{url.rpartition('/')[0]},127.0.0.1:{standby.port}/club?target_session_attrs=read-write"
    server = start_server(database=both)
    gm = server.create_campaign()
    with Wire(gm) as wire:
        wire.hello()
        standby.stop()
        assert gm.attempt("roll.damage", **ROLL).status_code == 503
        if ending == "pg_terminate_backend":
            sql(cluster.url, f"SELECT pg_terminate_backend(pid, 9000) FROM ({WAITING}) AS stuck")
        else:
            getattr(cluster, ending)()
            cluster.start()
        assert len(sql(url, "SELECT FROM events")) == 3, "PostgreSQL itself now shows it"
        later = start_server(database=both, wait=False)
        wait_until(lambda: is_told_absent(later), "another node")
        for node in server, later:
            for _ in range(3):
                assert gm.on(node).attempt("roll.damage", **ROLL).status_code == 503
                assert not is_shown(gm.on(node))
        assert len(sql(cluster.url, WAITING)) <= 2
        assert "Unconfirmed" not in str(wire.drain())

    cluster.crash()
    sql(standby.start().url, "SELECT pg_promote()")
    assert len(sql(with_database(standby.url, "club"), "SELECT FROM events")) == 2
    wait_until(lambda: gm.attempt("roll.damage", **ROLL).is_success, "the new primary")
    assert is_shown(gm)


def test_a_cancelled_wait_is_no_confirmation(cluster, url, standby, start_server):
    gm = start_server(database=url).create_campaign()
    with Wire(gm) as wire:
        wire.hello()
        standby.stop()
        wire.send({"type": "command", "command": {"type": "roll.damage", **ROLL}})
        cancel = f"SELECT pg_cancel_backend(pid) FROM ({WAITING}) AS stuck"
        wait_until(lambda: sql(cluster.url, cancel), "the commit to wait")
        assert wire.until("reply")[-1]["error"]["code"] == "unavailable"
        assert not is_shown(gm)
        assert "Unconfirmed" not in str(wire.frames)
