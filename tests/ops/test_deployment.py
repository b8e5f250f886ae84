"""deploy/compose.yaml as plain processes on loopback, with its own variables, SQL and Caddyfile."""

import re
import ssl
import subprocess
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import asyncpg
import httpx
import pytest
import yaml
from websockets.exceptions import ConnectionClosed

from tests.support.postgres import Cluster, sql
from tests.support.processes import PATIENCE, Process, free_port, wait_until
from tests.support.programs import need_program
from tests.support.servers import ARKADIA, Server, create_campaign, environment
from tests.support.sockets import Wire

DEPLOY = Path(__file__).parents[2] / "deploy"
SERVICES = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
# Its own authority instead of ACME, no port but the site's, and every request in its log.
ON_LOOPBACK = "local_certs\ndefault_bind 127.0.0.1\nauto_https disable_redirects\ndebug"


@dataclass
class Deployment:
    secrets: dict
    nodes: list
    caddy: Process
    tls: ssl.SSLContext
    http: httpx.Client

    def create_campaign(self):
        return create_campaign(self.http, self.secrets["HOST_KEY"], "Le Club")

    def watch(self, seat, stack, after=None):
        wire = stack.enter_context(Wire(seat, ssl=self.tls))
        return wire, wire.hello(after=after)


def run(*command, **variables):
    subprocess.run(command, env=environment(**variables), check=True)


def variables_of(service, secrets, cluster):
    def fill(text):
        text = re.sub(r"\$\{(\w+):[?-](\w*)\}", lambda found: secrets.get(found[1], found[2]), text)
        return text.replace("@postgres:5432", f"@127.0.0.1:{cluster.port}")

    return {name: fill(text) for name, text in SERVICES[service]["environment"].items()}


def prepare_database(cluster, secrets):
    psql = cluster.programs / "psql"
    run(psql, cluster.url, "-f", DEPLOY / "roles.sql", **variables_of("postgres", secrets, cluster))
    owner = variables_of("migrate", secrets, cluster)
    run(*ARKADIA, *SERVICES["migrate"]["command"], **owner)
    here = {"--host=postgres": "--host=127.0.0.1", "--file=/grants.sql": f"-f{DEPLOY}/grants.sql"}
    arguments = [here.get(word, word) for word in SERVICES["grant"]["command"][1:]]
    run(psql, *arguments, PGPORT=cluster.port, **variables_of("grant", secrets, cluster))


def node_of(service, secrets, cluster):
    variables = variables_of(service, secrets, cluster)
    settings = {name.removeprefix("ARKADIA_").lower(): text for name, text in variables.items()}
    settings["trusted_proxies"] += ",127.0.0.1"
    return Server(**settings)


def start_caddy(caddy, site, nodes):
    homes = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], caddy.folder)
    addresses = " ".join(f"127.0.0.1:{node.port}" for node in nodes)
    caddy.launch(
        [need_program("caddy"), "run", "--config", DEPLOY / "Caddyfile"],
        env=environment(SITE=site, NODES=addresses, CADDY_OPTIONS=ON_LOOPBACK, **homes),
    )
    caddy.wait_for(lambda: "certificate obtained" in caddy.output, "Caddy's certificate")
    return ssl.create_default_context(cafile=caddy.folder / "caddy/pki/authorities/local/root.crt")


def answers(http):
    try:
        return http.get("/healthz").status_code == 200
    except httpx.TransportError:
        return False


def roll_unless_unavailable(seat):
    """Always the same command, as a client resends it. Old Caddys retry no request with a body."""
    response = seat.attempt("roll.damage", id="the-same-each-time", die=8)
    return response.status_code != 503 and response.json()["entry"]["id"]


@pytest.fixture(scope="module")
def running():
    site = f"localhost:{free_port()}"
    made = subprocess.check_output(["sh", DEPLOY / "make-env", site], text=True)
    secrets = dict(line.split("=") for line in made.splitlines())
    with Cluster() as cluster, Process() as caddy, ExitStack() as stack:
        prepare_database(cluster.start(), secrets)
        nodes = [
            stack.enter_context(node_of(name, secrets, cluster)).start(wait=False)
            for name in re.findall(r"(\w+):8000", SERVICES["caddy"]["environment"]["NODES"])
        ]
        for node in nodes:
            node.wait_for(node.healthy, "a node")
        tls = start_caddy(caddy, site, nodes)
        options = {"verify": tls, "trust_env": False, "timeout": PATIENCE}
        with httpx.Client(base_url=f"https://{site}", **options) as http:
            yield Deployment(secrets, nodes, caddy, tls, http)


@pytest.fixture
def deployment(running):
    for node in running.nodes:
        if not node.running:
            node.start()
    wait_until(lambda: answers(running.http), "the site")
    yield running
    print(running.caddy.output)  # shown if the test fails


def test_a_table_plays_over_tls_and_through_the_loss_of_a_node(deployment):
    gm = deployment.create_campaign()
    display = gm.add_seat("TV", "display")
    assert display.link.startswith(f"https://{deployment.secrets['SITE']}/display#")

    with ExitStack() as stack:
        wires = [deployment.watch(display, stack)[0] for _ in deployment.nodes]
        rolls = [gm.send("roll.damage", die=6)["id"] for _ in range(4)]
        for wire in wires:
            assert [wire.receive()["entry"]["id"] for _ in rolls] == rolls

        # In turn, so each node has one of the two sockets.
        assert deployment.nodes[0].stop() == 0
        missed = wait_until(lambda: roll_unless_unavailable(gm), "the other node")
        fates = set()
        for wire in wires:
            try:
                fates.add(wire.receive()["entry"]["id"])
            except ConnectionClosed as closed:
                fates.add(closed.rcvd.code)
        assert fates == {missed, 1012}

        _, welcome = deployment.watch(display, stack, after=rolls[-1])
        assert [entry["id"] for entry in welcome["entries"]] == [missed]


def test_the_site_insists_on_tls_and_keeps_metrics_inside(deployment):
    headers = deployment.http.get("/healthz").headers
    assert "max-age" in headers["strict-transport-security"]
    assert headers["cross-origin-opener-policy"] == "same-origin"  # the node believed its proxy

    key = {"Authorization": f"Bearer {deployment.secrets['METRICS_KEY']}"}
    assert deployment.http.get("/metrics", headers=key).status_code == 404
    assert deployment.nodes[1].http.get("/metrics", headers=key).status_code == 200


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE events SET hash = ''",
        "DELETE FROM events",
        "TRUNCATE events",
        "DELETE FROM subjects",
        "UPDATE campaigns SET seed = ''",
        "DROP TABLE events",
        "DROP TRIGGER append_only ON events",
        "ALTER TABLE events DISABLE TRIGGER append_only",
        "DROP FUNCTION refuse_change CASCADE",
        "DROP SCHEMA public CASCADE",
        "CREATE TABLE other ()",
        "CREATE TEMPORARY TABLE events ()",
        "SET session_replication_role = replica",
        "SET ROLE arkadia_owner",
    ],
)
def test_the_role_of_a_node_cannot_touch_the_log(running, statement):
    with pytest.raises(asyncpg.InsufficientPrivilegeError):
        sql(running.nodes[0].database, statement)


def test_the_role_of_a_node_can_restore_and_back_up(deployment, start_server, tmp_path):
    laptop = start_server()
    gm = laptop.create_campaign()
    roll = gm.send("roll.damage", die=6)
    node = deployment.nodes[0]
    run(*ARKADIA, "backup", tmp_path / "laptop", ARKADIA_DATA=laptop.data)
    run(*ARKADIA, "restore", tmp_path / "laptop", ARKADIA_DATABASE=node.database)
    run(*ARKADIA, "backup", tmp_path / "club", ARKADIA_DATABASE=node.database)
    assert [found["id"] for found in gm.on(node).get("rolls")["rolls"]] == [roll["id"]]


def test_with_no_node_the_answer_is_unavailable_and_no_log_holds_a_secret(deployment):
    gm = deployment.create_campaign()
    for node in deployment.nodes:
        node.kill()
    response = gm.request("GET", "rolls", params={"q": "traitor"})
    assert (response.status_code, response.json()["code"]) == (503, "unavailable")

    wait_until(lambda: "http.log.error" in deployment.caddy.output, "Caddy to log the failure")
    logs = "".join(process.output for process in (deployment.caddy, *deployment.nodes))
    secrets = [text for name, text in deployment.secrets.items() if name != "SITE"]
    assert [text for text in (*secrets, gm.token, "traitor") if text in logs] == []
