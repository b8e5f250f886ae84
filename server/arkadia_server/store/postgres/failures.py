"""The failures of PostgreSQL that have a cause of their own to tell."""

from arkadia_server.store.database import Corrupt
from arkadia_server.store.interface import DiskFailing, DiskFull, ReadOnly, StoreUnavailable


class Denied(StoreUnavailable):
    """This role may not run the statement, or this provider's PostgreSQL cannot."""


_BY_SQLSTATE: dict[str, type[StoreUnavailable]] = {
    "0A000": Denied,  # not supported
    "25006": ReadOnly,
    "42501": Denied,  # no privilege
    "42883": Denied,  # no such function
    "53100": DiskFull,
    "55000": Denied,  # not with the server's settings
    "58030": DiskFailing,
    "XX001": Corrupt,  # a table
    "XX002": Corrupt,  # an index
}


def known_failure(error: BaseException) -> StoreUnavailable | None:
    if isinstance(error, UnicodeDecodeError):
        return Corrupt("stored text is not UTF-8")
    kind = _BY_SQLSTATE.get(getattr(error, "sqlstate", ""))
    return kind(str(error).partition("\n")[0]) if kind else None
