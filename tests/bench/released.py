"""The first release, taken from git, to measure against."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

COMMIT = "e1f8147"
PACKAGES = "rules", "client", "server"


@contextmanager
def released():
    """The folder of its source, and what to put before a command that is to import it."""
    source = subprocess.check_output(["git", "archive", COMMIT], cwd=Path(__file__).parents[2])
    with TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x"], input=source, cwd=folder, check=True)
        subprocess.run(
            [sys.executable, "-m", "compileall", "-q", *PACKAGES], cwd=folder, check=True
        )
        path = os.pathsep.join(f"{folder}/{package}" for package in PACKAGES)
        yield Path(folder), ("env", f"PYTHONPATH={path}")
