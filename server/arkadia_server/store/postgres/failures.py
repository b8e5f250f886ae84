"""The failures of PostgreSQL that have a cause of their own to tell."""

from arkadia_server.store.database import Corrupt
from arkadia_server.store.interface import DiskFailing, DiskFull, ReadOnly, StoreUnavailable

_BY_SQLSTATE: dict[str, type[StoreUnavailable]] = {
    "25006": ReadOnly,
    "53100": DiskFull,
    "58030": DiskFailing,
    "XX001": Corrupt,  # a table
    "XX002": Corrupt,  # an index
}


def known_failure(error: BaseException) -> StoreUnavailable | None:
    if isinstance(error, UnicodeDecodeError):
        return Corrupt("stored text is not UTF-8")
    kind = _BY_SQLSTATE.get(getattr(error, "sqlstate", ""))
    return kind(str(error).partition("\n")[0]) if kind else None
