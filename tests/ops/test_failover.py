"""The steps of "Failover" in docs/operations.md."""

import pytest

from tests.support.postgres import sql
from tests.support.processes import wait_until


@pytest.mark.chaos
def test_a_node_follows_the_promotion_of_a_synchronous_standby(cluster, start_server):
    url = cluster.create_database()
    with cluster.copy(standby=True) as standby:
        standby.start()
        sql(url, "ALTER SYSTEM SET synchronous_standby_names = '*'")
        sql(url, "SELECT pg_reload_conf()")
        in_step = "SELECT 1 FROM pg_stat_replication WHERE sync_state = 'sync'"
        wait_until(lambda: sql(url, in_step), "the standby")
        both = url.replace(f":{cluster.port}/", f":{cluster.port},127.0.0.1:{standby.port}/")
        server = start_server(database=f"{both}?target_session_attrs=read-write")
        gm = server.create_campaign()
        before = gm.send("roll.damage", die=6)

        cluster.crash()
        during = {"id": "sent-during-the-failover", "die": 8}
        assert gm.attempt("roll.damage", **during).status_code == 503
        sql(standby.url, "SELECT pg_promote()")
        wait_until(server.healthy, "the node to find the new primary")

        after = gm.send("roll.damage", **during)
        assert gm.get("feed")["entries"][-2:] == [before, after]
