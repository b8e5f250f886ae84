"""Logs and metrics say how the server is doing, and nothing of what is played on it."""

import asyncio
import json
import logging

import pytest
from prometheus_client.parser import text_string_to_metric_families

from arkadia_server.observability import JsonLines, TextLines
from tests.support.postgres import sql
from tests.support.processes import wait_until
from tests.support.servers import Server
from tests.support.sockets import Wire

METRICS_KEY = "key-of-the-metrics"
NOTE, LABEL, QUERY = "the-innkeeper-lies", "ambush-at-the-ford", "who-is-the-traitor"


@pytest.fixture(scope="module")
def talkative():
    with Server(log_level="debug", log_format="json", metrics_key=METRICS_KEY) as server:
        yield server.start()


def scrape(server, key=METRICS_KEY):
    return server.http.get("/metrics", headers={"Authorization": f"Bearer {key}"})


def reading(server, name, **labels):
    families = text_string_to_metric_families(scrape(server).text)
    samples = (sample for family in families for sample in family.samples)
    return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())


def log_lines(server):
    return [json.loads(line) for line in server.output.splitlines() if line.startswith("{")]


def test_nothing_of_the_play_reaches_the_logs_or_the_metrics(talkative):
    gm = talkative.create_campaign()
    roll = gm.send("roll.damage", die=20, visibility="secret", note=NOTE, label=LABEL)["roll"]
    gm.attempt("roll.damage", die=NOTE)
    gm.request("GET", "feed", params={"after": QUERY})
    gm.request("GET", f"{QUERY}/{gm.token}")
    with Wire(gm, query=f"?{QUERY}") as wire:
        assert NOTE in json.dumps(wire.hello())

    told = scrape(talkative).text + talkative.output
    private = [gm.token, talkative.host_key, METRICS_KEY, NOTE, LABEL, QUERY]
    private += [gm.campaign, gm.id, roll["id"], "secret", "faces"]
    assert [text for text in private if text in told] == []
    command = {"method": "POST", "route": "/api/campaigns/{campaign}/commands", "status": 422}
    assert any(command.items() <= line.items() for line in log_lines(talkative))


def test_there_are_no_metrics_without_a_key(server):
    assert scrape(server, server.host_key).status_code == 404


def test_only_the_metrics_key_reads_the_metrics(talkative):
    assert talkative.http.get("/metrics").status_code == 401
    assert scrape(talkative, talkative.create_campaign().token).status_code == 401
    assert scrape(talkative).status_code == 200


def test_metrics_count_commands_requests_and_sockets(talkative):
    def counts():
        return [
            reading(talkative, "arkadia_command_seconds_count", outcome="ok"),
            reading(talkative, "arkadia_command_seconds_count", outcome="invalid"),
            reading(talkative, "arkadia_request_seconds_count", method="POST", status="422"),
        ]

    gm = talkative.create_campaign()
    before = counts()
    gm.send("roll.damage", die=6)
    gm.attempt("roll.damage", die=7)
    with Wire(gm) as wire:
        wire.hello()
        wire.command("session.start")
        # An earlier test's socket may still be closing.
        wait_until(lambda: reading(talkative, "arkadia_sockets") == 1, "one socket to be counted")
    assert [now - then for now, then in zip(counts(), before, strict=True)] == [2, 1, 1]


def test_a_database_error_that_quotes_a_note_is_not_logged(start_server, postgres_url):
    server = start_server(database=postgres_url, log_level="debug")
    gm = server.create_campaign()
    # The error then quotes the whole event.
    check = "CHECK (encode(event, 'escape')::integer > 0) NOT VALID"
    sql(postgres_url, f"ALTER TABLE events ADD {check}")
    assert gm.attempt("roll.damage", die=6, note=NOTE).status_code >= 500
    server.stop()
    assert "status=5" in server.output
    assert NOTE not in server.output


@pytest.mark.parametrize("formatter", [JsonLines(), TextLines()])
def test_an_exception_is_logged_by_type_and_place_without_its_text(formatter, caplog):
    try:
        try:
            raise KeyError(NOTE)
        except KeyError as cause:
            raise ValueError(LABEL) from cause
    except ValueError:
        logging.getLogger("arkadia_server.api").exception("%s failed", "a\x1b[2J\nroute")
    line = formatter.format(caplog.records[0])
    assert all(text in line for text in ("ValueError", "KeyError", "test_an_exception", "route"))
    assert [text for text in (NOTE, LABEL, "\x1b", "\nroute") if text in line] == []


async def test_what_libraries_quote_is_left_out(caplog):
    logging.getLogger("uvicorn.error").warning("Refused %s", QUERY)
    asyncio.get_running_loop().call_soon(int, NOTE)
    await asyncio.sleep(0)
    lines = [json.loads(JsonLines().format(record)) for record in caplog.records]
    assert NOTE in caplog.records[1].getMessage()
    assert [line["message"] for line in lines] == ["Refused %s", "Exception in callback int"]


@pytest.mark.chaos
def test_each_worker_has_series_of_its_own(start_server, postgres_url):
    server = start_server("--workers", "2", database=postgres_url, metrics_key=METRICS_KEY)
    seen = set()

    def both_answered():
        families = text_string_to_metric_families(scrape(server).text)
        [worker] = {sample.labels["worker"] for family in families for sample in family.samples}
        seen.add(worker)
        return len(seen) == 2

    wait_until(both_answered, "a scrape of each worker")
