"""What the narration knows besides the entry itself: names, sides, and the house rules."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple, Self, TypeVar

from arkadia_client.narration.namesakes import likeness, numbered
from arkadia_client.protocol.entries import Entry
from arkadia_client.protocol.state import CharacterView, StateView
from arkadia_rules.settings import Settings

View = TypeVar("View", bound=Mapping[str, Any])


class CastSeat(NamedTuple):
    name: str
    role: str


class CastCharacter(NamedTuple):
    name: str
    party: bool
    owner: str | None = None
    archived: bool = False


def _character(view: CharacterView) -> CastCharacter:
    return CastCharacter(view["name"], view["party"], view["owner"], view["archived"])


@dataclass(slots=True)
class Cast:
    """Narrate an entry, then `take` it. A revoked seat keeps its name."""

    seats: dict[str, CastSeat] = field(default_factory=dict)
    characters: dict[str, CastCharacter] = field(default_factory=dict)
    settings: dict[str, Any] | None = None  # before the entry, if known
    revoked: set[str] = field(default_factory=set)  # among the seats
    _labels: dict[tuple[str, str], str] = field(default_factory=dict, init=False, compare=False)

    @classmethod
    def of(cls, state: StateView) -> Self:
        return cls(
            {id: CastSeat(seat["name"], seat["role"]) for id, seat in state["seats"].items()},
            {id: _character(each) for id, each in state["characters"].items()},
        )

    def take(self, entry: Entry) -> None:
        match entry["type"]:
            case "campaign.created":
                self.settings = asdict(Settings())
            case "campaign.configured":
                self.settings = dict(entry["settings"])
            case "seat.added" | "seat.edited" | "seat.relinked" | "seat.revoked":
                self.seats[entry["subject"]] = CastSeat(entry["name"], entry["role"])
                if entry["type"] == "seat.revoked":
                    self.revoked.add(entry["subject"])
                self._labels.clear()
            case "character.added" | "character.edited" | "character.revealed" | "character.hidden":
                id, sheet = entry["character"], entry["after"]
                known = self.characters.get(id)
                if sheet:
                    self.characters[id] = _character(sheet)
                else:
                    self.characters.pop(id, None)
                if known != self.characters.get(id):
                    self._labels.clear()

    def label(self, id: str | None, name: str) -> str:
        """A character's `name`, unless another bears it: then "Ysolde (Ana)", or "Bandit #47"."""
        if id is None:
            return name
        if (id, name) not in self._labels:
            self._labels[id, name] = self._label(id, name)
        return self._labels[id, name]

    def label_now(self, id: str | None) -> str | None:
        """By today's name, for a character that this seat sees."""
        return self.label(id, self.characters[id].name) if id in self.characters else None

    def labelled(self, view: View) -> View:
        """The view with labels for names. In a view, the field `x_name` names the id in `x`."""
        if not self.characters:
            return view
        copy: Any = dict(view)
        for key, value in view.items():
            if type(value) is dict:
                copy[key] = self.labelled(value)
            elif value and key[-5:] == "_name" and key != "track_name":
                copy[key] = self.label(view.get(key[:-5]), value)
        labelled: View = copy
        return labelled

    def _label(self, id: str, name: str) -> str:
        own, alike = self.characters.get(id) or CastCharacter(name, False), likeness(name)
        namesakes = {
            other: each
            for other, each in self.characters.items()
            if other != id and likeness(each.name) == alike and (own.archived or not each.archived)
        }
        by_owner = namesakes and all(each.owner != own.owner for each in namesakes.values())
        if by_owner and (owner := self._seat_label(own.owner)):
            return f"{name} ({owner})"
        return numbered(id, name, namesakes)

    def _seat_label(self, id: str | None) -> str | None:
        names = {key: seat.name for key, seat in self.seats.items() if key not in self.revoked}
        if id is None or (name := names.pop(id, None)) is None:
            return None
        return numbered(id, name, [key for key in names if likeness(names[key]) == likeness(name)])
