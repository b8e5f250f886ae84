"""A connection that repeats each of its writes on a second one."""

import sqlite3
from collections.abc import Callable
from typing import Any


class MirroredConnection(sqlite3.Connection):
    """Write through `execute`, `commit` and `rollback`. A `cursor` reaches this file alone."""

    mirror: sqlite3.Connection | None = None
    on_failure: Callable[[sqlite3.Error], None]  # must unset `mirror`. The write itself stands.
    _deletes_events = False

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        cursor = super().execute(sql, parameters)
        if self.mirror and not sql.startswith("SELECT"):
            self._deletes_events = self._deletes_events or sql.startswith("DROP TRIGGER")
            self._repeat(lambda mirror: mirror.execute(sql, parameters).fetchall())
        return cursor

    def commit(self) -> None:
        super().commit()
        self._repeat(sqlite3.Connection.commit)
        if self._deletes_events:
            # Flushed, or after a power cut the mirror would seem to hold what the file has lost.
            self._deletes_events = False
            self._repeat(lambda mirror: mirror.execute("PRAGMA wal_checkpoint").fetchall())

    def rollback(self) -> None:
        self._repeat(sqlite3.Connection.rollback)
        super().rollback()

    def _repeat(self, write: Callable[[sqlite3.Connection], object]) -> None:
        try:
            if self.mirror:
                write(self.mirror)
        except sqlite3.Error as error:
            self.on_failure(error)
