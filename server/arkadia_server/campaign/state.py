"""What replay rebuilds. Nothing here is ever changed in place, so an old state stays true."""

from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple

from msgspec import Struct, field

from arkadia_client.protocol.fields import Role
from arkadia_rules.codes import Defence, Derived, Rollable, Skill
from arkadia_rules.corruption import Corruption
from arkadia_rules.damage import Severity
from arkadia_rules.settings import Settings
from arkadia_rules.visibility import Purpose, Visibility
from arkadia_server.campaign.debate import DebateUnderWay
from arkadia_server.campaign.preparation import Encounter, Preset
from arkadia_server.campaign.roll import R, Roll
from arkadia_server.campaign.travel import DayUnderWay, Plan


class Seat(Struct, frozen=True):
    id: str
    name: str
    role: Role
    link: str  # the event that gave it its current link
    physical_dice: bool = False
    revoked: bool = False


class NextKey(Struct, frozen=True):
    """A seat's unused dice key, which derives from the event that announced it."""

    commitment: str
    announced_by: str


class Trait(Struct, frozen=True):
    label: str
    value: int
    skills: tuple[Rollable, ...]
    always: bool


class Weapon(Struct, frozen=True):
    name: str
    skill: Rollable
    die: int
    track: str | None


class Spell(Struct, frozen=True):
    name: str
    die: int | None
    corruption: int


class Counter(Struct, frozen=True):
    name: str
    value: int


class Character(Struct, frozen=True):
    id: str
    name: str
    owner: str | None = None
    party: bool = False
    hidden: bool = False
    archived: bool = False
    skills: dict[Skill, int] = field(default_factory=dict)
    armour: int = 0
    overrides: dict[Derived, int] = field(default_factory=dict)
    derived: dict[Derived, int] = field(default_factory=dict)
    talents: tuple[Trait, ...] = ()
    conditions: tuple[Trait, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    counters: tuple[Counter, ...] = ()
    harm: dict[Severity, int] = field(default_factory=dict)
    corruption: Corruption = field(default_factory=Corruption)
    portrait: str | None = None
    spells: tuple[Spell, ...] = ()
    defeated: bool = False
    # Only the GM reads these, even on a player's character.
    true_name: str = ""
    gm_notes: str = ""
    copy_of: str | None = None


class Track(Struct, frozen=True):
    id: str
    name: str
    character: str | None
    visibility: Visibility
    die: int
    full_die: int
    threshold: int
    revision: str
    archived: bool = False


class Request(Struct, frozen=True):
    id: str
    visibility: Visibility
    characters: tuple[str, ...]
    awaited: tuple[str, ...]
    skill: Rollable
    dc: int | None  # None against a defence, which is read when each one rolls
    target: str | None
    defence: Defence | None
    hide_dc: bool
    purpose: Purpose | None
    label: str | None
    day: str | None = None  # of travel
    salt: str | None = None  # of the seal on its DC


class Turn(Struct, frozen=True):
    character: str
    round: int
    acted: tuple[str, ...] | None = None  # earlier this round. None is those placed before it.

    def earlier(self, order: Sequence[str]) -> tuple[str, ...]:
        return tuple(order[: order.index(self.character)]) if self.acted is None else self.acted


# Who has acted, by round, in those still in play besides the turn's. Hashed keys must be text.
OtherRounds = tuple[tuple[int, tuple[str, ...]], ...]


class Fight(Struct, frozen=True):
    order: tuple[str, ...]
    turn: Turn
    shown: Turn | None  # the turn that the table saw last, which a hidden one leaves as it is
    other_rounds: OtherRounds = ()

    @property
    def acted(self) -> tuple[str, ...]:
        return self.turn.earlier(self.order)


class Wound(Struct, frozen=True):
    """Harm applied from a damage roll."""

    id: str  # of the event that applied it
    roll: str
    character: str
    severity: Severity


class Blow(Struct, Generic[R], frozen=True, omit_defaults=True):
    """An attack and what stands on it, whoever sees each part. blows.py reads it."""

    attack: Roll[R]
    reactions: dict[str, Roll[R]] = field(default_factory=dict)
    damages: dict[str, Roll[R]] = field(default_factory=dict)
    wounds: dict[str, Wound] = field(default_factory=dict)  # by damage roll
    taken: bool = False
    closed: bool = False  # by the GM, with no wound
    lapsed: bool = False  # its fight has ended, so only a wound is still offered
    finished: bool = False  # as far as those who see the attack know


class Session(Struct, frozen=True):
    id: str
    name: str | None


class Scene(Struct, frozen=True):
    id: str
    title: str
    picture: str | None


class UsedPicture(NamedTuple):
    by: str  # the viewpoint that it counts against
    shown: bool  # to the table, at any time


class Campaign(Struct, frozen=True):
    id: str = ""
    name: str = ""
    archived: bool = False
    settings: Settings = field(default_factory=Settings)
    session: Session | None = None
    fight: Fight | None = None
    pins: tuple[str, ...] = ()  # the entries that the GM has pinned
    scene: Scene | None = None
    readied: tuple[Scene, ...] = ()
    travel_plan: Plan | None = None
    today: DayUnderWay | None = None
    debating: DebateUnderWay | None = None
    encounters: dict[str, Encounter] = field(default_factory=dict)  # the last edited comes last
    presets: dict[str, Preset] = field(default_factory=dict)


class State(Struct, frozen=True):
    campaign: Campaign = field(default_factory=Campaign)
    seats: dict[str, Seat] = field(default_factory=dict)
    keys: dict[str, NextKey] = field(default_factory=dict)
    characters: dict[str, Character] = field(default_factory=dict)
    tracks: dict[str, Track] = field(default_factory=dict)
    requests: dict[str, Request] = field(default_factory=dict)
    answers: dict[str, dict[str, Roll]] = field(default_factory=dict)  # by request, then character
    blows: dict[str, Blow] = field(default_factory=dict)  # by attack
    pictures: dict[str, UsedPicture] = field(default_factory=dict)  # all that the log names
    last_seen_as: dict[str, str] = field(default_factory=dict)  # names, when hidden again
    last_archived: tuple[str, ...] = ()  # NPCs: see archives.py
    invitation: str = ""  # the edition of the join code: empty until it is first renewed

    def owner_of(self, character: str | None) -> str | None:
        return None if character is None else self.characters[character].owner

    def is_hidden(self, character: str | None) -> bool:
        return character is not None and self.characters[character].hidden

    def standing(self, ids: Iterable[str]) -> list[str]:
        """Those who are not defeated."""
        return [id for id in ids if not self.characters[id].defeated]

    def track_visibility(self, track: Track) -> Visibility:
        """A track keeps its own visibility, but is hidden while its character is."""
        return "secret" if self.is_hidden(track.character) else track.visibility
