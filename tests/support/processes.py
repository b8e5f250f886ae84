"""Child processes of the tests: their ports, their output, and waiting for them."""

import asyncio
import secrets
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

PATIENCE = 60  # seconds; only a failing test waits this long


def free_port():
    """Below the range of outgoing connections, so that none takes it during a restart."""
    while True:
        port = 15000 + secrets.randbelow(17000)
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port


def on_port(url, port):
    """The same URL and credentials, on another port of loopback."""
    parts = urlsplit(url)
    user, at, _ = parts.netloc.rpartition("@")
    return parts._replace(netloc=f"{user}{at}127.0.0.1:{port}").geturl()


def wait_until(condition, what, timeout=PATIENCE):
    """Return the first true value of `condition()`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {timeout} s for {what}")
        time.sleep(0.02)
    return value


async def eventually(condition, what):
    """`wait_until`, for a test that shares its event loop with what it waits for."""
    deadline = asyncio.get_running_loop().time() + PATIENCE
    while not (value := condition()):
        assert asyncio.get_running_loop().time() < deadline, f"Waited {PATIENCE} s for {what}"
        await asyncio.sleep(0.02)
    return value


class Process:
    """A program that can be ended and started again. Its output is kept across runs."""

    def __init__(self):
        self.process = None
        self._scratch = tempfile.TemporaryDirectory(prefix="arkadia-test-")
        self.folder = Path(self._scratch.name)
        self._log = self.folder / "output.log"
        self._log.touch()

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    def launch(self, command, **options):
        assert not self.running, "already running"
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **options
            )

    def wait_for(self, condition, what, timeout=PATIENCE):
        """Like `wait_until`, but fails at once, with the output, if the program exits."""

        def check():
            if not self.running:
                code = self.process.returncode
                raise ChildProcessError(f"Exit {code} while waiting for {what}:\n{self.output}")
            return condition()

        return wait_until(check, what, timeout)

    def wait(self):
        return self.process.wait(PATIENCE)

    def stop(self):
        """Ask it to end, and return its exit code."""
        self.process.terminate()
        return self.wait()

    def kill(self):
        self.process.kill()
        self.wait()

    def close(self):
        if self.running:
            self.kill()
        self._scratch.cleanup()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
