"""Half the checks of a long file, made by a child process that reads it at the same time.

The two halves only ever agree that a file is sound. If either fails, in any way, the caller checks
it again in one process, so the fault that it names does not depend on which half was quicker.
"""

import gc
import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import IO, TypeVar

LONG_BYTES = 16 * 1024 * 1024  # some 7,000 events. For fewer, the child's start is not won back.
BUFFER_BYTES = 256 * 1024

T = TypeVar("T")


def is_long(file: Path) -> bool:
    """Never a pipe, which can be read only once."""
    return os.path.isfile(file) and os.path.getsize(file) >= LONG_BYTES


@contextmanager
def on_second_core(check: Callable[[IO[bytes]], T], file: Path) -> Iterator[Callable[[], T]]:
    """Starts `check`, a module's function. Gives what waits for its result, or raises."""
    version = _version(file)
    command = [sys.executable, "-P", "-m", __name__, check.__module__, check.__name__, str(file)]
    with Popen(command, stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL) as child:

        def result() -> T:
            found: T
            found, its_version = pickle.loads(child.communicate()[0])
            if not version == its_version == _version(file):
                raise OSError("the file changed while it was read")
            return found

        try:
            yield result
        finally:
            child.kill()


def _version(file: Path | int) -> tuple[int, int, int]:
    status = os.stat(file)
    return status.st_ino, status.st_size, status.st_mtime_ns


def _check(module: str, function: str, path: str) -> None:
    gc.disable()
    with open(path, "rb", BUFFER_BYTES) as file:
        found = getattr(import_module(module), function)(file)
        pickle.dump((found, _version(file.fileno())), sys.stdout.buffer)


if __name__ == "__main__":
    _check(*sys.argv[1:])
