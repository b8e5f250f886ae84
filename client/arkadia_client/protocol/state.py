"""A campaign's state as one seat sees it. A field that a seat may not know is absent."""

from typing import NotRequired

from typing_extensions import TypedDict

from arkadia_client.protocol.fields import Role
from arkadia_client.protocol.kinds.views import AgainstView
from arkadia_rules.codes import Derived, Rollable, Skill
from arkadia_rules.settings import WearEnd
from arkadia_rules.visibility import Purpose, Visibility


class SettingsView(TypedDict):
    default_dc: int
    dc_presets: list[int]
    naturals_decide: bool
    physical_resistance_base: int
    wear_ends: WearEnd
    corruption_resets: bool


class FightView(TypedDict):
    order: list[str]
    turn: str
    round: int


class CampaignView(TypedDict):
    id: str
    name: str
    archived: bool
    settings: SettingsView
    session: str | None
    session_name: str | None
    fight: FightView | None


class SeatView(TypedDict):
    id: str
    name: str
    role: Role
    physical_dice: bool
    commitment: str


class HarmView(TypedDict):
    fatigue: int
    severe: int
    critical: int


class CorruptionView(TypedDict):
    temporary: int
    permanent: int


class TraitView(TypedDict):
    label: str
    value: int
    skills: list[Rollable]
    always: bool


class WeaponView(TypedDict):
    name: str
    skill: Rollable
    die: int
    track: str | None


class CounterView(TypedDict):
    name: str
    value: int


class SheetView(TypedDict, total=False):
    """What only the owner and the GM read."""

    skills: dict[Skill, int]
    armour: int
    overrides: dict[Derived, int]
    derived: dict[Derived, int]
    corruption: CorruptionView
    talents: list[TraitView]
    conditions: list[TraitView]
    weapons: list[WeaponView]
    counters: list[CounterView]


class CharacterView(SheetView):
    id: str
    name: str
    owner: str | None  # may be a seat that has since been revoked
    party: bool  # a player character; an owned one always is
    harm: HarmView
    archived: bool
    hidden: NotRequired[bool]  # the GM's


class TrackView(TypedDict):
    id: str
    name: str
    character: str | None
    visibility: Visibility
    revision: str
    archived: bool
    masked: bool
    die: NotRequired[int]
    threshold: NotRequired[int]
    full_die: NotRequired[int]  # the die as made or last repaired


class RequestView(TypedDict):
    id: str
    visibility: Visibility
    characters: list[str]
    awaited: list[str]
    masked: bool
    skill: NotRequired[Rollable]
    dc: NotRequired[int | None]
    against: NotRequired[AgainstView]
    label: NotRequired[str | None]
    purpose: NotRequired[Purpose | None]
    hide_dc: NotRequired[bool]  # the GM's


class StateView(TypedDict):
    campaign: CampaignView
    seats: dict[str, SeatView]
    characters: dict[str, CharacterView]
    tracks: dict[str, TrackView]
    requests: dict[str, RequestView]


class Changes(TypedDict, total=False):
    """Each object replaces the old one whole, and null removes it."""

    campaign: CampaignView
    seats: dict[str, SeatView | None]
    characters: dict[str, CharacterView | None]
    tracks: dict[str, TrackView | None]
    requests: dict[str, RequestView | None]
