"""What the server asks of a store, in parts: each caller takes only the one that it needs.

Any method may raise StoreUnavailable, within seconds. An id may be any text at all.
No read gives altered bytes: it raises CampaignDamaged instead.
"""

from collections.abc import AsyncIterator, Collection, Sequence
from typing import Literal, NamedTuple, Protocol

from arkadia_server.records import Head, Record

Topic = Literal["log", "lobby", "replaced"]  # the last: added, rewritten or erased as a whole


class StoreUnavailable(Exception):
    """The database did not answer, so a write may or may not have happened."""


class CampaignDamaged(StoreUnavailable):
    """A read met altered or missing bytes. `scanning.scan_campaign` finds how far it is sound."""

    def __init__(self, campaign: str) -> None:
        super().__init__(campaign)
        self.campaign = campaign

    def __str__(self) -> str:
        return f"campaign {self.campaign} is damaged"


class CannotWrite(StoreUnavailable):
    """The database answers, but takes no write. The message is one line, safe to log."""


class DiskFull(CannotWrite):
    pass


class DiskFailing(CannotWrite):
    """An I/O error, which is also how SQLite reports a quota or a limit on a file's size."""


class ReadOnly(CannotWrite):
    pass


class DataMoved(CannotWrite):
    """The SQLite file is no longer where it was opened, and could not be put back."""


class StandbyAbsent(StoreUnavailable):
    """PostgreSQL's synchronous standby is not confirming commits."""


class StoreError(Exception):
    """The store cannot be opened. The message is one line, with no password in it."""


class StoreInUse(StoreError):
    """Another process holds the embedded store."""


class Token(NamedTuple):
    """A token works while `link` is the entry that gave its seat its latest link."""

    hash: str
    seat: str
    link: str


class StoredEntry(NamedTuple):
    position: int
    entry: bytes


class Join(NamedTuple):
    """A request for a seat. On approval, its ticket becomes the seat's token."""

    id: str
    ticket_hash: str
    name: str
    character: str | None
    expires: float  # seconds since the epoch
    seat: str | None = None  # to take back, in place of a new one
    seat_link: str | None = None  # the link that it had when asked for


class LogReader(Protocol):
    """Whole records, secrets included."""

    async def campaigns(self) -> list[str]:
        """Every campaign, oldest first."""

    async def head(self, campaign: str, at: int | None = None) -> Head | None:
        """The head as it is, or as it was at a position."""

    async def heads(self, campaigns: Collection[str]) -> dict[str, Head]: ...

    def events(self, campaign: str, after: int, until: int) -> AsyncIterator[Sequence[bytes]]:
        """The events in (after, until], in order, in chunks small enough not to stall the loop."""

    async def records(self, campaign: str, after: int, limit: int) -> list[Record]: ...

    async def about(self, campaign: str, subject: str, after: int = 0) -> list[Record]:
        """In order, the record with this id and those that list it as a subject."""


class EntryReader(Protocol):
    """The stored entries, as one viewpoint sees them."""

    async def locate(self, campaign: str, viewpoint: str, entry: str) -> int | None:
        """The position of an entry, if this viewpoint sees it."""

    async def entries(
        self, campaign: str, viewpoint: str, after: int, until: int, limit: int, *, latest: bool
    ) -> list[StoredEntry]:
        """The first or the `latest` entries in (after, until], oldest first either way."""

    async def entries_at(
        self, campaign: str, viewpoint: str, positions: Collection[int]
    ) -> list[StoredEntry]:
        """Those of these positions that this viewpoint sees, in order."""

    async def entries_with_subjects(
        self, campaign: str, viewpoint: str, after: int, until: int
    ) -> list[StoredEntry]:
        """Those in (after, until] whose event bears on something. A lost row goes unnoticed."""


class Uploads(Protocol):
    """The pictures that a viewpoint has sent, and that a command may name."""

    async def uploads(self, campaign: str, sender: str) -> set[str]: ...

    async def keep(self, campaign: str, sender: str, id: str) -> bool: ...


class LogStore(LogReader, EntryReader, Protocol):
    """What it takes to run a campaign."""

    @property
    def shared(self) -> bool:
        """Whether other processes may write too."""

    @property
    def pictures(self) -> Uploads: ...

    async def create(
        self, campaign: str, seed: bytes, records: Sequence[Record], tokens: Sequence[Token]
    ) -> None:
        """Begin a log. Dice keys and the join code derive from `seed`, which no backup holds."""

    async def seed(self, campaign: str) -> bytes | None: ...

    async def inspect(self, campaign: str, length: int) -> None:
        """Look for damage in all that is stored of it: now if it is short, or else soon."""

    def index_soon(self, campaign: str, length: int) -> None:
        """In the background, if a restore or an upgrade left it with no index."""

    async def require_sound(self, campaign: str) -> None:
        """Raise CampaignDamaged if it is known to be. Otherwise this costs nothing."""

    async def append(
        self,
        campaign: str,
        previous: Head,
        records: Sequence[Record],
        tokens: Sequence[Token] = (),
        join: str | None = None,
    ) -> bool:
        """Commit all or nothing, durably. The same commit removes the waiting `join`, if given.

        False if the log does not end at `previous`, if the receipt's command is already known,
        or if that join is gone.
        """

    async def wait_for_standby(self) -> None:
        """Until a failover can no longer lose what has been read. Call it before showing that."""

    async def answer(self, campaign: str, seat: str, command: str) -> list[Record]:
        """The records that a command made; empty if it is unknown."""


class ExportReader(LogReader, EntryReader, Protocol):
    """An export holds a viewpoint's entries, and the GM's holds the records too."""

    async def picture(self, campaign: str, id: str) -> bytes | None: ...


class SeatStore(Protocol):
    """Credentials. A seat's token is written by the append that issues it."""

    async def token(self, campaign: str, token_hash: str) -> Token | None: ...

    async def sound_tokens(self, campaign: str) -> list[Token]:
        """All but any that are damaged."""

    async def add_tokens(self, campaign: str, tokens: Sequence[Token]) -> None:
        """Further tokens for links that are already in the log."""

    async def host_key(self, proposed: str) -> str:
        """The stored host key; `proposed` becomes it if there is none."""


class LobbyStore(Protocol):
    """Who is waiting to join, and who is connected. Neither is in the log."""

    async def add_join(self, campaign: str, join: Join, limit: int, now: float) -> bool:
        """False if `limit` joins are already waiting. Expired ones are dropped.

        It replaces any that waits with the same ticket, and is not added if that is a token by now.
        """

    async def joins(self, campaign: str, now: float) -> list[Join]:
        """The joins still waiting, oldest first."""

    async def remove_join(self, campaign: str, join: str) -> bool:
        """False if it was already gone."""

    async def announce(self, campaign: str, seats: Collection[str]) -> None:
        """Say which seats are connected to this process."""

    async def present(self, campaign: str) -> set[str]:
        """The seats connected to any living process."""
