"""Keeps the open SQLite file and the data folder the same thing, whatever is done to the folder.

SQLite goes on writing to a file that was moved or deleted. So the folder is looked at before and
after each commit, and nothing is confirmed until it is in the file that the next start would open.
"""

import logging
import os
import sqlite3
import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from arkadia_server.file_identity import file_identity
from arkadia_server.store.interface import DataMoved, StoreError
from arkadia_server.store.sqlite import folder
from arkadia_server.store.sqlite.driver import Threads, lenient
from arkadia_server.store.sqlite.salvage import salvage

log = logging.getLogger(__name__)

Copy = Callable[[sqlite3.Connection, sqlite3.Connection], None]


class FileKeeper:
    """The methods that take the writer block: call them on its thread."""

    def __init__(self, data: Path, lock: sqlite3.Connection, readers: Sequence[Threads]) -> None:
        self._data = data.absolute()
        self._file = self._data / folder.FILE
        self._paths = [
            *(f"{self._file}{part}" for part in folder.PARTS),
            str(self._data / folder.LOCK),
        ]
        self._lock = lock
        self._readers = readers
        self._told: str | None = None

    def remember(self) -> None:
        """Call once the connections are open."""
        self._identities = [_identity(path) for path in self._paths]
        # Closed only after the connections: closing it would release their locks on the file.
        self._descriptor: int | None = os.open(self._file, os.O_RDONLY)
        self._modified = os.fstat(self._descriptor).st_mtime_ns

        self.place = file_identity(self._descriptor, str(self._file.resolve()))

    def is_in_place(self) -> bool:
        found = [_identity(path) for path in self._paths]
        return self._descriptor is not None and found == self._identities

    def has_changed(self) -> bool:
        """Whether the file, rather than its journal, was written to since this was last asked."""
        assert self._descriptor is not None
        before, self._modified = self._modified, os.fstat(self._descriptor).st_mtime_ns
        return self._modified != before

    def recover(self, writer: Threads) -> None:
        """Put the open file's content back in the folder, or raise DataMoved."""
        if self.is_in_place():
            return
        if self._is_only_moved():
            # A second copy would fork the record. The journal may have stayed behind: empty it.
            with suppress(sqlite3.Error):
                writer.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            raise self._refuse(
                f"the data in {self._data} was moved while in use. Nothing is lost, and no command"
                " is taken. Move it back, or stop the server and start it with --data at the new"
                " place."
            )
        try:
            aside = self._renew(writer, sqlite3.Connection.backup, "replaced")
        except (OSError, sqlite3.Error, StoreError) as error:
            for each in self._readers:
                each.refusal = DataMoved  # what they would read might not outlive this process
            raise self._refuse(
                f"the data in {self._data} was deleted or replaced while in use, and cannot be"
                f" written back ({getattr(error, 'strerror', None) or error}). No command is taken."
                " Leave the server running and clear that cause: it then writes the data back."
            ) from None
        log.error(
            "the data in %s was deleted or replaced while in use, perhaps by a sync tool. It has"
            " been written back, with every confirmed roll.%s",
            self._data,
            f" What stood in its place is in {aside}." if aside else "",
        )

    def found_in_place(self) -> None:
        self._told = None
        for each in self._readers:
            each.refusal = None

    def rewrite_corrupt(self, writer: Threads) -> None:
        aside = self._renew(writer, lambda old, new: salvage(lenient(old), new), "corrupt")
        log.error(
            "%s had a corrupt page. What could be read is now in a new file, and the old one is in"
            " %s. Run `arkadia check`.",
            self._file,
            aside,
        )

    def recover_before_closing(self, writer: Threads) -> None:
        """A deleted file ends with its last connection, so save it somewhere, whatever it takes."""
        try:
            self.recover(writer)
        except DataMoved:
            if not self._is_only_moved():
                rescued = Path(tempfile.mkdtemp(prefix="arkadia-rescued-"))
                _write(writer.connection, rescued / folder.FILE, sqlite3.Connection.backup)
                log.error("the data was saved in %s: move that folder to a safe place", rescued)

    def close(self) -> None:
        self._close_descriptor()
        self._lock.close()

    def _close_descriptor(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None

    def _is_only_moved(self) -> bool:
        """The file still has a name, somewhere else, and nothing has taken its place."""
        is_named = self._descriptor is not None and os.fstat(self._descriptor).st_nlink > 0
        return is_named and not os.path.lexists(self._file)

    def _refuse(self, message: str) -> DataMoved:
        if message != self._told:
            self._told = message
            log.error("%s", message)
        return DataMoved("its file was moved or replaced")

    def _renew(self, writer: Threads, copy: Copy, why: str) -> Path | None:
        """Copy the open file, and open the copy in its place. Gives where the other one went."""
        self._data.mkdir(mode=0o700, parents=True, exist_ok=True)
        if _identity(self._paths[-1]) != self._identities[-1]:
            lock = folder.lock(self._data)
            self._lock.close()
            self._lock, self._identities[-1] = lock, _identity(self._paths[-1])
        fresh, aside = self._data / folder.NEXT_FILE, None
        with ExitStack() as stack:
            if self._descriptor is not None:  # or else an earlier attempt has made the copy
                _write(writer.connection, fresh.with_suffix(".partial"), copy)
                fresh.with_suffix(".partial").replace(fresh)
            for threads in (*self._readers, writer):
                stack.enter_context(threads.disconnected())
            self._close_descriptor()
            if fresh.exists():
                aside = folder.install_next(self._data, why)
        self.remember()
        self.found_in_place()
        return aside


def _identity(path: str) -> tuple[int, int] | None:
    try:
        found = os.stat(path)
    except OSError:
        return None
    return found.st_dev, found.st_ino


def _write(source: sqlite3.Connection, target: Path, copy: Copy) -> None:
    target.unlink(missing_ok=True)
    target.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(target, isolation_level=None)) as new:
            new.execute("PRAGMA journal_mode = OFF")
            copy(source, new)
            new.execute("PRAGMA journal_mode = WAL")
        with target.open("r+b") as written:
            os.fsync(written.fileno())
    except BaseException:
        target.unlink(missing_ok=True)
        raise
    finally:
        source.text_factory = str
