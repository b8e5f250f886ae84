"""Where PostgreSQL data is: its cluster, timeline, database and tables."""

import logging

from sqlalchemy import text

from arkadia_server.store.database import Reader
from arkadia_server.store.moves import Place
from arkadia_server.store.postgres.failures import Denied
from arkadia_server.store.query import Query

log = logging.getLogger(__name__)

_STARTED = "extract(epoch FROM pg_postmaster_start_time())"
# A promotion or a recovery to a point in time begins a timeline, which a WAL file's name gives.
_TIMELINE = """(SELECT system_identifier FROM pg_control_system()),
    left(pg_walfile_name(pg_current_wal_lsn()), 8)"""
# A restored dump has new tables, even in the same database.
_TABLES = """(SELECT oid FROM pg_database WHERE datname = current_database()),
    CAST(CAST('settings' AS regclass) AS oid)"""


def _place_by(cluster: str) -> Query:
    names = f"concat_ws('-', {cluster}, {_TABLES}), concat_ws('-', {_STARTED}, {_TABLES})"
    return Query(text(f"SELECT {names} WHERE NOT pg_is_in_recovery()"))


_BY_TIMELINE, _BY_START = _place_by(_TIMELINE), _place_by(_STARTED)


class Locator:
    """Where a provider hides the timeline, any restart may be a recovery, and counts as a move."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._query = _BY_TIMELINE

    async def place(self) -> Place | None:
        try:
            rows = await self._reader.fetch(self._query)
        except Denied as error:
            rows = await self._reader.fetch(_BY_START)
            self._query = _BY_START
            log.info("a restart of PostgreSQL will count as a move of the data: %s", error)
        return Place(*rows[0]) if rows else None
