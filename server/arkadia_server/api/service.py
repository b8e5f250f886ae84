"""What every route of one process shares."""

from collections import Counter
from dataclasses import dataclass, field

from arkadia_server.config import Config
from arkadia_server.live.access import Access
from arkadia_server.live.host import Host
from arkadia_server.live.throttle import BURST_SECONDS, Bucket, Guesses
from arkadia_server.live.viewers import Socket
from arkadia_server.refusals import Reason

UNAVAILABLE = Reason(
    "unavailable",
    "The database is not answering, so the outcome is unknown. Send the same command again.",
    "La base de données ne répond pas : l’issue est inconnue. Renvoyez la même commande.",
)
STOPPING = Reason(
    "unavailable",
    "The server is stopping. Send the same command again.",
    "Le serveur s’arrête. Renvoyez la même commande.",
)
TOO_FAST = Reason(
    "rate_limited",
    "This seat is over the limit of {rate:g} commands a second.",
    "Cette place dépasse la limite de {rate:g} commandes par seconde.",
)
INTERNAL = Reason(
    "internal",
    "The server met an error of its own. Its log has the details.",
    "Le serveur a rencontré une erreur interne. Son journal en donne le détail.",
)


@dataclass
class Service:
    config: Config
    host: Host
    host_key: str
    lan_address: str | None = None  # what links name, when the asker came by loopback
    guesses: Guesses = field(default_factory=Guesses)
    sockets: int = 0
    silent: dict[Socket, None] = field(default_factory=dict)  # with no hello yet, oldest first
    sockets_by_seat: Counter[str] = field(default_factory=Counter)

    @property
    def ungreeted(self) -> int:
        return len(self.silent)

    def admit_write(self, access: Access) -> None:
        """Count one command against its seat's rate."""
        if self.host.draining:
            raise STOPPING()
        if rate := self.config.rate_limit:
            allowances, seat = access.table.allowances, access.seat.id
            if seat not in allowances:
                allowances[seat] = Bucket(rate, rate * BURST_SECONDS)
            if not allowances[seat].take():
                raise TOO_FAST(rate=rate)
