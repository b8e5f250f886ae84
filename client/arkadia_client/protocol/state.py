"""A campaign's state as one seat sees it. A field that a seat may not know is absent."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from arkadia_client.protocol.debates import DebateView
from arkadia_client.protocol.encounters import EncounterView
from arkadia_client.protocol.fields import Role
from arkadia_client.protocol.kinds.test import TestRoll
from arkadia_client.protocol.kinds.views import AgainstView
from arkadia_client.protocol.presets import PresetView
from arkadia_client.protocol.rolls import RollView
from arkadia_client.protocol.travel import DayView, TravelPlanView
from arkadia_rules.codes import Derived, Rollable, Skill
from arkadia_rules.damage import Severity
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


class FightState(FightView):
    waiting: list[str]  # those of `order` still to act this round, after `turn`


class SceneView(TypedDict):
    id: str
    title: str
    picture: NotRequired[str]


class CampaignView(TypedDict):
    id: str
    name: str
    archived: bool
    settings: SettingsView
    session: str | None
    session_name: str | None
    fight: FightState | None
    scene: NotRequired[SceneView]  # on every screen, if there is one
    readied: NotRequired[list[SceneView]]  # for the GM, if there are any
    encounters: NotRequired[list[EncounterView]]  # for the GM, if there are any
    presets: NotRequired[list[PresetView]]  # the same
    day: NotRequired[DayView]  # of travel, if one is under way
    travel_plan: NotRequired[TravelPlanView]  # for the GM
    debate: NotRequired[DebateView]
    pins: NotRequired[list[str]]  # for the GM, if there are any: the ids of the pinned entries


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


class SpellView(TypedDict):
    name: str
    die: int | None
    corruption: int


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
    spells: list[SpellView]  # if it has any


class CharacterView(SheetView):
    id: str
    name: str
    owner: str | None  # may be a seat that has since been revoked
    party: bool  # a player character; an owned one always is
    harm: HarmView
    archived: bool
    portrait: NotRequired[str]  # a picture's id
    defeated: NotRequired[bool]  # only if true
    hidden: NotRequired[bool]  # the GM's, as are the next three, which are absent if empty
    true_name: NotRequired[str]
    gm_notes: NotRequired[str]
    copy_of: NotRequired[str]  # its model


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
    full_die: NotRequired[int]  # the largest that it has had, unless set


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
    seal: NotRequired[str]  # of its DC, unless the table sees that, or that it is a defence
    day: NotRequired[str]  # of travel, whose card gathers it
    answers: NotRequired[dict[str, RollView]]  # by character; in the state, not in entries


BlowStep = Literal["reaction", "damage", "wound"]
BlowOutcome = Literal["missed", "hit", "dodged", "blocked"]


class WoundView(TypedDict):
    entry: str  # that applied it
    roll: str  # the damage
    character: str
    severity: Severity


class BlowView(TypedDict):
    """An attack and the unvoided steps that followed, as far as this seat sees them.

    A list has more than one roll only in a `clash`, or in a log from before blows were enforced.
    """

    id: str  # the attack's
    attack: TestRoll
    reactions: list[RollView]
    damages: list[RollView]
    wounds: list[WoundView]
    taken: bool  # the target takes the hit, with no reaction
    closed: bool  # the GM ended it with no wound
    outcome: BlowOutcome
    awaits: BlowStep | None  # the first step still to take, by anyone
    open: list[BlowStep]  # those that this seat may take now
    clash: NotRequired[list[str]]  # the GM's: rolls that contradict each other
    harm: NotRequired[list[Severity]]  # the GM's: what to offer for the wound, in order


class StateView(TypedDict):
    campaign: CampaignView
    seats: dict[str, SeatView]
    characters: dict[str, CharacterView]
    tracks: dict[str, TrackView]
    requests: dict[str, RequestView]
    blows: dict[str, BlowView]  # this session's: the unfinished, and the last few finished


class Changes(TypedDict, total=False):
    """Each object replaces the old one whole, and null removes it."""

    campaign: CampaignView
    seats: dict[str, SeatView | None]
    characters: dict[str, CharacterView | None]
    tracks: dict[str, TrackView | None]
    requests: dict[str, RequestView | None]
    blows: dict[str, BlowView | None]
