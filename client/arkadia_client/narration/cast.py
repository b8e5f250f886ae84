"""What the narration knows besides the entry itself: names, sides, and the house rules."""

from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple, Self

from arkadia_client.protocol.entries import Entry
from arkadia_client.protocol.state import StateView
from arkadia_rules.settings import Settings


class CastSeat(NamedTuple):
    name: str
    role: str


class CastCharacter(NamedTuple):
    name: str
    party: bool


@dataclass(slots=True)
class Cast:
    """Narrate an entry, then `take` it. Nobody is forgotten, so a revoked seat keeps its name."""

    seats: dict[str, CastSeat] = field(default_factory=dict)
    characters: dict[str, CastCharacter] = field(default_factory=dict)
    settings: dict[str, Any] | None = None  # before the entry, if known

    @classmethod
    def of(cls, state: StateView) -> Self:
        return cls(
            {id: CastSeat(seat["name"], seat["role"]) for id, seat in state["seats"].items()},
            {id: CastCharacter(c["name"], c["party"]) for id, c in state["characters"].items()},
        )

    def take(self, entry: Entry) -> None:
        match entry["type"]:
            case "campaign.created":
                self.settings = asdict(Settings())
            case "campaign.configured":
                self.settings = dict(entry["settings"])
            case "seat.added" | "seat.edited" | "seat.relinked" | "seat.revoked":
                self.seats[entry["subject"]] = CastSeat(entry["name"], entry["role"])
            case "character.added" | "character.edited" | "character.revealed":
                if sheet := entry["after"]:
                    self.characters[sheet["id"]] = CastCharacter(sheet["name"], sheet["party"])
