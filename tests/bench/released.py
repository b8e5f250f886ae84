"""The first release, taken from git, to measure against."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.servers import ARKADIA

COMMIT = "e1f8147"
PACKAGES = "rules", "client", "server"


@contextmanager
def released():
    """Its `arkadia` command. It runs with today's libraries, and has no pages."""
    root = Path(__file__).parents[2]
    archive = subprocess.check_output(["git", "archive", COMMIT, *PACKAGES], cwd=root)
    with TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        path = os.pathsep.join(f"{folder}/{package}" for package in PACKAGES)
        yield ("env", f"PYTHONPATH={path}", *ARKADIA)
