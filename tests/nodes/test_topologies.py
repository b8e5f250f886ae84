"""Nodes behind a pooler, and the store that allows only one."""

from tests.support.club import Evening, start_together
from tests.support.pgbouncer import PgBouncer
from tests.support.servers import Server

POLLING = "polling instead"


async def test_behind_pgbouncer_a_node_listens_if_it_has_a_direct_url_and_else_polls(postgres_url):
    with (
        PgBouncer(postgres_url) as pooler,
        Server(database=pooler.url, listen_database=postgres_url) as listening,
        Server(database=pooler.url) as polling,
    ):
        evening = Evening(start_together(listening, polling), postgres_url)
        async with evening.checked():
            await evening.play_on()
        assert not evening.told("unavailable")
        assert POLLING in polling.output
        assert POLLING not in listening.output


def test_a_second_process_on_the_embedded_store_is_refused(start_server):
    first = start_server()
    second = start_server(data=first.data, wait=False)
    assert second.wait() == 1
    [line] = second.output.splitlines()
    assert str(first.data) in line
    assert first.create_campaign().send("roll.damage", die=6)
