"""Schemathesis reads our OpenAPI document and sends a real server what it allows, and what not."""

import json
import subprocess
import sys

import pytest

from tests.support.servers import environment

# Left out: that whatever fits the schema is accepted. The game refuses much that fits.
CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
    "negative_data_rejection",
    "ignored_auth",
)
EXCEPTIONS = """
# A wrong ticket reads as `closed`, like a declined one.
[[operations]]
include-name = "GET /api/campaigns/{campaign}/joins/{join}"
checks.ignored_auth.enabled = false
"""


def configuration(server, gm, seat):
    """Each operation gets the bearer that it declares, and ids that exist."""
    code = gm.get("invitation")["link"].rpartition(".")[2]
    bearers = {"seat": seat.token, "host": server.host_key, "join": code}
    lines = ["max-redirects = 0", "checks.enabled = false"]
    lines += [f"checks.{check}.enabled = true" for check in CHECKS]
    lines += ["[parameters]", f'"path.campaign" = "{gm.campaign}"']
    # Never the seat that is sending: a new link or a revocation would end the run's access.
    lines.append(f'"path.seat" = "{gm.add_seat("Spare").id}"')
    for scheme, token in bearers.items():
        lines += [f"[auth.openapi.{scheme}]", f'bearer = "{token}"']
    return "\n".join(lines) + EXCEPTIONS


def table(server, role):
    gm = server.create_campaign()
    player = gm.add_seat("Thalia")
    gm.send("session.start")
    character = player.send("character.add", name="Thalia", skills={"FOR": 2})["id"]
    player.send("roll.test", character=character, skill="FOR", dc=12)
    gm.send("roll.damage", die=8, character=character, visibility="blind")
    gm.send("roll.wear", track=gm.send("track.add", name="Rations", die=12)["id"])
    return gm, {"gm": gm, "player": player}[role]


def fuzz(server, role, folder, *options):
    gm, seat = table(server, role)
    (folder / "schemathesis.toml").write_text(configuration(server, gm, seat))
    done = subprocess.run(
        [
            *(sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/api/openapi.json"),
            *("--generation-database", "none"),
            *("--suppress-health-check", "all", "--exclude-path", "/api/demo"),
            *("--report", "har", "--report-har-path", "calls.har", *options),
        ],
        cwd=folder,
        env=environment(NO_PROXY="*"),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    calls = json.loads((folder / "calls.har").read_text(encoding="utf-8"))["log"]["entries"]
    inside = {call["response"]["status"] for call in calls if gm.campaign in call["request"]["url"]}
    assert {200, 422} <= inside, "the run never got past the door"
    assert seat.get("state")


def test_a_short_run_finds_nothing(start_server, postgres_url, tmp_path):
    options = ("--seed", "1", "--phases", "fuzzing", "--max-examples", "5")
    fuzz(start_server(database=postgres_url), "gm", tmp_path, *options)


@pytest.mark.chaos
@pytest.mark.parametrize("role", ["gm", "player"])
def test_a_long_run_finds_nothing(start_server, postgres_url, tmp_path, role):
    options = ("--seed", "2", "--phases", "coverage,fuzzing", "--max-examples", "100")
    fuzz(start_server(database=postgres_url), role, tmp_path, *options)
