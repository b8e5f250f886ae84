"""A real PostgreSQL for the tests: a given one, else a local cluster, else a container."""

import asyncio
import os
import secrets
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import asyncpg

from tests.support.processes import Process, free_port

# Packagers keep the server's programs off the PATH.
INSTALLATIONS = (
    ("/usr/lib/postgresql", "*/bin"),
    ("/usr", "pgsql-*/bin"),
    ("/opt/homebrew/opt", "postgresql*/bin"),
    ("/usr/local/opt", "postgresql*/bin"),
    ("C:/Program Files/PostgreSQL", "*/bin"),
)
NO_POSTGRES = (
    "The tests need PostgreSQL. ARKADIA_TEST_DATABASE is not set, no initdb is installed, and"
    " no container could start ({cause}). `make test` installs PostgreSQL."
)


def find_programs():
    """The folder that holds initdb and postgres, or None."""
    installed = [found for root, pattern in INSTALLATIONS for found in Path(root).glob(pattern)]
    for folder in [None, *sorted(installed, reverse=True)]:
        if initdb := shutil.which("initdb", path=folder):
            return Path(initdb).resolve().parent
    return None


def unprivileged():
    """Popen options for a program that refuses to run as root."""
    if not hasattr(os, "geteuid") or os.geteuid() != 0:
        return {}
    import pwd

    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def sql(url, statement, *arguments):
    """The rows of one statement. In a thread, so that it works with or without a running loop."""

    async def fetch():
        connection = await asyncpg.connect(url, timeout=10)
        try:
            return await connection.fetch(statement, *arguments)
        finally:
            await connection.close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, fetch()).result()


def with_database(url, name):
    return urlsplit(url)._replace(path=f"/{name}").geturl()


def create_database(cluster_url):
    name = f"arkadia_test_{secrets.token_hex(8)}"
    sql(cluster_url, f"CREATE DATABASE {name}")
    return with_database(cluster_url, name)


@contextmanager
def fresh_database(cluster_url):
    url = create_database(cluster_url)
    try:
        yield url
    finally:
        sql(cluster_url, f"DROP DATABASE {urlsplit(url).path[1:]} WITH (FORCE)")


class Cluster(Process):
    """A cluster of the test's own, on loopback. Keyword arguments are PostgreSQL settings."""

    def __init__(self, **settings):
        self.programs = find_programs()
        if self.programs is None:
            raise FileNotFoundError("This test needs initdb. `make test` installs PostgreSQL.")
        super().__init__()
        self.settings = settings
        self.port = free_port()
        self.password = secrets.token_hex(12)
        self.data = self.folder / "data"
        if owner := unprivileged():
            os.chown(self.folder, owner["user"], owner["group"])

    @property
    def url(self):
        """The superuser's URL."""
        return f"postgresql://postgres:{self.password}@127.0.0.1:{self.port}/postgres"

    def create_database(self):
        return create_database(self.url)

    def start(self):
        if not self.data.exists():
            self._initialise()
        settings = {
            "port": self.port,
            "listen_addresses": "127.0.0.1",
            "unix_socket_directories": "",
            **self.settings,
        }
        flags = [f"--{name}={value}" for name, value in settings.items()]
        command = [self.programs / "postgres", "-D", self.data, *flags]
        self.launch(command, cwd=self.folder, **unprivileged())
        self.wait_for(self._answers, "PostgreSQL to answer")
        return self

    def stop(self):
        """A clean shutdown that does not wait for clients."""
        return self._shut_down(signal.SIGINT)

    def crash(self):
        """End every backend at once, with no checkpoint: the next start has to recover."""
        self._shut_down(signal.SIGQUIT)

    def restart(self):
        if self.running:
            self.stop()
        return self.start()

    def copy(self, *, standby=False):
        """A stopped cluster holding what this running one holds now; a standby then follows it."""
        twin = Cluster(**self.settings)
        twin.password = self.password
        follow = ["--write-recovery-conf"] if standby else []
        twin.run("pg_basebackup", "-d", self.url, "-D", twin.data, "-c", "fast", "-N", *follow)
        return twin

    def roll_back_to(self, copy):
        """Start again, on the same port, from a stopped copy, which is used up."""
        if self.running:
            self.stop()
        shutil.rmtree(self.data)
        copy.data.rename(self.data)
        return self.start()

    def run(self, program, *arguments):
        """Run one of PostgreSQL's programs as the cluster's owner."""
        done = subprocess.run(
            [self.programs / program, *arguments],
            cwd=self.folder,
            capture_output=True,
            text=True,
            **unprivileged(),
        )
        assert done.returncode == 0, f"{program} failed:\n{done.stderr}"
        return done.stdout

    def close(self):
        if self.running:
            self.run("pg_ctl", "stop", "-D", self.data, "--mode=immediate", "--no-wait")
            self.wait()
        super().close()

    def _shut_down(self, how):
        self.process.send_signal(how)
        return self.wait()

    def _initialise(self):
        password = self.folder / "password"
        password.write_text(self.password)
        password.chmod(0o644)
        self.run(
            "initdb",
            *("-D", self.data, "-U", "postgres", "--auth=password", f"--pwfile={password}"),
            *("--encoding=UTF8", "--no-locale", "--no-sync"),
        )

    def _answers(self):
        try:
            return sql(self.url, "SELECT 1")
        except (OSError, asyncpg.CannotConnectNowError, asyncpg.ConnectionDoesNotExistError):
            return False


@contextmanager
def any_cluster(**settings):
    """The URL of a cluster where databases may be created. `settings` apply to a local one."""
    with ExitStack() as stack:
        if given := os.environ.get("ARKADIA_TEST_DATABASE"):
            yield given
        elif find_programs():
            yield stack.enter_context(Cluster(**settings)).start().url
        else:
            yield _container(stack).get_connection_url()


def _container(stack):
    from docker.errors import DockerException
    from testcontainers.community.postgres import PostgresContainer

    try:
        return stack.enter_context(PostgresContainer("postgres:17-alpine", driver=None))
    except DockerException as error:
        raise RuntimeError(NO_POSTGRES.format(cause=error)) from None
