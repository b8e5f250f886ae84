"""Where PostgreSQL data is: its cluster, timeline, database and tables."""

from sqlalchemy import text

from arkadia_server.store.database import Reader
from arkadia_server.store.moves import Place
from arkadia_server.store.query import Query

# A restored dump has new tables, even in the same database. A promotion or a recovery to a point
# in time begins a timeline, which is how the name of a WAL file starts.
_PLACE = Query(
    text("""
        SELECT concat_ws('-',
                   (SELECT system_identifier FROM pg_control_system()),
                   left(pg_walfile_name(pg_current_wal_lsn()), 8),
                   (SELECT oid FROM pg_database WHERE datname = current_database()),
                   CAST(CAST('settings' AS regclass) AS oid)),
               CAST(extract(epoch FROM pg_postmaster_start_time()) AS text)
        WHERE NOT pg_is_in_recovery()
    """)
)


async def place_of(reader: Reader) -> Place | None:
    rows = await reader.fetch(_PLACE)
    return Place(*rows[0]) if rows else None
