"""Real `arkadia serve` processes, and a small synchronous way to play on them."""

import os
import secrets
import signal
import sys
from contextlib import suppress
from dataclasses import dataclass

import httpx

from tests.support.forking import Forked
from tests.support.processes import PATIENCE, Process, free_port

ARKADIA = (sys.executable, "-m", "arkadia_server")


def environment(**variables):
    """This process's variables, less the developer's own Arkadia settings. None unsets one."""
    inherited = {name: text for name, text in os.environ.items() if not name.startswith("ARKADIA_")}
    merged = inherited | {"PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1", "ARKADIA_BROWSER": "0"}
    merged |= variables
    return {name: str(value) for name, value in merged.items() if value is not None}


def expect_json(response, status):
    assert response.status_code == status, f"{response.status_code}: {response.text}"
    return response.json()


class Unpooled(httpx.BaseTransport):
    """A connection for each request: none outlives a restart, and no thread closes another's."""

    def handle_request(self, request):
        # It is plain HTTP, and loading the certificates is slow.
        limits = httpx.Limits(max_keepalive_connections=0)
        return httpx.HTTPTransport(verify=False, limits=limits).handle_request(request)


class Server(Process):
    """`Server("--workers", "2", database=url, rate_limit=5).start()`.

    Positional arguments are flags. Keyword arguments become ARKADIA_* variables, and None unsets
    one. With no `database`, the store is SQLite in `.data`. With no `command`, such as
    ARKADIA, the process is forked from one that has made its imports.
    """

    def __init__(self, *flags, port=None, command=None, **settings):
        super().__init__()
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.arguments = ["serve", "--port", str(self.port), *flags]
        has_workers = "--workers" in flags or "workers" in settings  # they start from its script
        self.command = command or (ARKADIA if has_workers else None)
        defaults = {
            "host_key": secrets.token_hex(16),
            "rate_limit": 0,
            "data": self.folder / "data",
            "state": self.folder / "state",
            "backups": None if settings.get("database") else self.folder / "backups",
        }
        self.settings = defaults | settings
        self.host_key = self.settings["host_key"]
        self.data = self.settings["data"]
        self.database = self.settings.get("database")
        self.http = httpx.Client(
            base_url=self.url, timeout=PATIENCE, trust_env=False, transport=Unpooled()
        )

    def start(self, *, wait=True):
        variables = {f"ARKADIA_{name.upper()}": value for name, value in self.settings.items()}
        options = {"env": environment(**variables), "cwd": self.folder}
        if self.command:
            self.launch([*self.command, *self.arguments], start_new_session=True, **options)
        else:
            assert not self.running, "already running"
            self.process = Forked(self.arguments, log=self._log, **options)
        if wait:
            self.wait_for(self.healthy, "the server to be healthy")
        return self

    def healthy(self):
        try:
            return self.http.get("/healthz").status_code == 200
        except httpx.TransportError:
            return False

    def metrics(self):
        """It needs a `metrics_key`."""
        key = {"Authorization": f"Bearer {self.settings['metrics_key']}"}
        return self.http.get("/metrics", headers=key).text

    def kill(self):
        """SIGKILL, for its workers too."""
        if hasattr(os, "killpg") and self.running:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
        super().kill()

    def restart(self):
        """On the same port and store, after a clean stop if it still runs."""
        if self.running:
            self.stop()
        return self.start()

    def close(self):
        self.http.close()
        super().close()

    def create_campaign(self, name="Les Cendres"):
        """The GM's seat in a new campaign."""
        return create_campaign(self.http, self.host_key, name)


def create_campaign(http, host_key, name):
    headers = {"Authorization": f"Bearer {host_key}"}
    made = expect_json(http.post("/api/campaigns", json={"name": name}, headers=headers), 201)
    return Seat(http, made["campaign"], made["seat"], made["token"], made["link"])


@dataclass(frozen=True)
class Seat:
    http: httpx.Client
    campaign: str
    id: str
    token: str
    link: str

    @property
    def live_url(self):
        origin = str(self.http.base_url).rstrip("/").replace("http", "ws", 1)
        return f"{origin}/api/campaigns/{self.campaign}/live"

    def on(self, server):
        """The same seat, talking to another node."""
        return Seat(server.http, self.campaign, self.id, self.token, self.link)

    def request(self, method, path, *, headers=None, **options):
        """The response, whatever its status. `path` is below the campaign's: "state"."""
        url = f"/api/campaigns/{self.campaign}/{path}"
        headers = {"Authorization": f"Bearer {self.token}"} | (headers or {})
        return self.http.request(method, url, headers=headers, **options)

    def get(self, path, **query):
        return expect_json(self.request("GET", path, params=query or None), 200)

    def attempt(self, type, /, **fields):
        """The response to a command, whatever its status."""
        command = {"id": secrets.token_urlsafe(16), "type": type, **fields}
        return self.request("POST", "commands", json=command)

    def send(self, type, /, **fields):
        """The first entry of a command that must succeed."""
        return expect_json(self.attempt(type, **fields), 200)["entry"]

    def join_code(self):
        return self.get("invitation")["link"].rpartition(".")[2]

    def add_seat(self, name, role="player"):
        made = expect_json(self.request("POST", "seats", json={"name": name, "role": role}), 201)
        return Seat(self.http, self.campaign, made["seat"], made["token"], made["link"])
