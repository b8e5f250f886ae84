"""A node's marks: for each campaign, a small file with the latest head that it has shown anyone.

A mark is written after the commit and before anything is sent, so a killed process loses none.
It reaches the disk a few seconds later, so that a roll waits for one flush and not two.
"""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from arkadia_server.file_identity import file_identity
from arkadia_server.records import Head

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

log = logging.getLogger(__name__)

FOLDER = "marks"
NODE_FILE = "node"
MARK_BYTES = 256  # always this many, within one sector, so that a write replaces a whole mark
EVER = "9999"  # later than any timestamp


class Mark(NamedTuple):
    head: Head
    at: str  # no event up to that head is dated later


UNREADABLE = Mark(Head(2**62), EVER)  # no log holds it, and no earlier renewal answers it

_DECODER = msgspec.json.Decoder(Mark)


class Marks:
    """Processes may share the folder. If it cannot be written, play goes on with no `node`."""

    def __init__(self, state: Path) -> None:
        self.node: str | None = None  # names this folder, while it has missed no write
        self._folder = state.absolute() / FOLDER
        self._unflushed: set[str] = set()
        self._has_failed = False
        try:
            self._make_folder()
            with self._locked(NODE_FILE, os.O_CREAT) as file:
                # Nothing writes to it, so its times also show a copy that was laid over it.
                found = os.fstat(file)
                self.node = file_identity(file, found.st_mtime_ns, found.st_ctime_ns)
        except OSError as error:
            self._fail(error)

    def read(self, name: str) -> Mark | None:
        try:
            with self._locked(name) as file:
                return _read(file)
        except OSError:
            return None

    def advance(self, name: str, mark: Mark, answered: Mark | None) -> None:
        """A mark only moves back from one that a renewal has `answered`."""
        try:
            with self._locked(name, os.O_CREAT) as file:
                old = _read(file)
                if old is None or old == answered or old.head.position < mark.head.position:
                    os.lseek(file, 0, os.SEEK_SET)
                    os.write(file, msgspec.json.encode(mark).ljust(MARK_BYTES))
                    self._unflushed.add(name)
        except OSError as error:
            self._fail(error)
            if not self._folder.exists():
                with suppress(OSError):
                    self._make_folder()
                    self.advance(name, mark, answered)

    def flush(self) -> None:
        """It blocks, and may be called from another thread."""
        for name in list(self._unflushed):
            self._unflushed.discard(name)
            with suppress(OSError), open(self._folder / name, "r+b") as file:
                os.fsync(file.fileno())

    def _make_folder(self) -> None:
        self._folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._folder.mkdir(mode=0o700, exist_ok=True)

    def _fail(self, error: OSError) -> None:
        self.node = None
        with suppress(OSError):  # nor may the next start take this folder for a whole one
            (self._folder / NODE_FILE).unlink()
        if not self._has_failed:
            self._has_failed = True
            log.warning(
                "cannot keep marks in %s (%s). If an older copy of the data is put back in the same"
                " place, only a GM's device can now tell. Set ARKADIA_STATE to a writable folder.",
                self._folder,
                error.strerror,
            )

    @contextmanager
    def _locked(self, name: str, flags: int = 0) -> Iterator[int]:
        """Opened each time, so that nothing is written to a file that was deleted or replaced."""
        file = os.open(f"{self._folder}/{name}", os.O_RDWR | flags, 0o600)
        try:
            _lock(file)
            yield file
        finally:
            os.close(file)


def _lock(file: int) -> None:
    """Until the file is closed. Another process holds it for a few microseconds."""
    if sys.platform == "win32":
        for _ in range(1000):  # its waiting lock would sleep for a second
            with suppress(PermissionError):
                msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
                return
        msvcrt.locking(file, msvcrt.LK_LOCK, 1)
    else:
        fcntl.flock(file, fcntl.LOCK_EX)


def _read(file: int) -> Mark | None:
    stored = os.read(file, MARK_BYTES).strip(b"\0")  # a power cut may leave a new file blank
    try:
        return _DECODER.decode(stored) if stored else None
    except (msgspec.DecodeError, UnicodeDecodeError):
        return UNREADABLE
