"""Commands that keep the table: sessions, settings, seats, sheets, tracks and fights."""

from typing import Annotated, Literal

from pydantic import Field

from arkadia_client.protocol import limits
from arkadia_client.protocol.fields import (
    TEXT,
    Armour,
    BaseCommand,
    Body,
    Bonus,
    Count,
    Group,
    Id,
    Name,
    Note,
    Number,
    Score,
    Threshold,
)
from arkadia_rules.codes import Derived, Rollable, Skill
from arkadia_rules.damage import Severity
from arkadia_rules.dice import Die
from arkadia_rules.settings import WearEnd
from arkadia_rules.visibility import Visibility
from arkadia_rules.wear import DEFAULT_THRESHOLD

_ON_A_SHEET = Field(max_length=limits.SHEET_ITEMS)


class SessionStart(BaseCommand):
    type: Literal["session.start"] = "session.start"
    name: Name | None = None


class SessionEnd(BaseCommand):
    type: Literal["session.end"] = "session.end"
    name: Name | None = None


class SettingsChange(Body):
    default_dc: Number | None = None
    dc_presets: Annotated[list[Number], Field(max_length=limits.DC_PRESETS)] | None = None
    naturals_decide: bool | None = None
    physical_resistance_base: Bonus | None = None
    wear_ends: WearEnd | None = None
    corruption_resets: bool | None = None


class CampaignConfigure(BaseCommand):
    type: Literal["campaign.configure"] = "campaign.configure"
    settings: SettingsChange


class CampaignEdit(BaseCommand):
    type: Literal["campaign.edit"] = "campaign.edit"
    name: Name | None = None
    archived: bool | None = None


class SeatEdit(BaseCommand):
    type: Literal["seat.edit"] = "seat.edit"
    seat: Id
    name: Name | None = None
    physical_dice: bool | None = None


class TraitInput(Body):
    """A talent or a lasting condition. With no `skills`, it suits every test.

    The server adds it to a test if `always`; otherwise the roller sends it as a modifier.
    """

    label: Name
    value: Bonus
    skills: Annotated[list[Rollable], _ON_A_SHEET] = Field(default_factory=list)
    always: bool = True


class WeaponInput(Body):
    name: Name
    skill: Rollable
    die: Die
    track: Id | None = None  # one of this character's tracks


class SpellInput(Body):
    name: Name
    die: Die | None = None  # of its damage
    corruption: Count = 0  # what each casting adds to the temporary corruption


class CounterInput(Body):
    name: Name
    value: Number = 0


class SheetLists(Body):
    talents: Annotated[list[TraitInput], _ON_A_SHEET] | None = None
    conditions: Annotated[list[TraitInput], _ON_A_SHEET] | None = None
    weapons: Annotated[list[WeaponInput], _ON_A_SHEET] | None = None
    spells: Annotated[list[SpellInput], _ON_A_SHEET] | None = None
    counters: Annotated[list[CounterInput], _ON_A_SHEET] | None = None


class SheetFields(SheetLists):
    """`skills` and `overrides` merge, and null lifts an override. A list replaces the old one."""

    owner: Id | None = None
    hidden: bool | None = None
    party: bool | None = None  # a player character, even before anyone owns it
    portrait: Id | None = None  # a picture's id; null removes it
    defeated: bool | None = None  # it stays in the turn order, and takes no turn
    # Only the GM reads or writes these two. Null or "" removes one.
    true_name: Annotated[str, Field(max_length=limits.NAME_LENGTH, pattern=TEXT)] | None = None
    gm_notes: Note | None = None
    skills: dict[Skill, Score] | None = None
    armour: Armour | None = None
    overrides: dict[Derived, Number | None] | None = None


class CharacterAdd(BaseCommand, SheetFields):
    type: Literal["character.add"] = "character.add"
    name: Name


class CharacterEdit(BaseCommand, SheetFields):
    type: Literal["character.edit"] = "character.edit"
    character: Id
    name: Name | None = None
    archived: bool | None = None
    base: SheetLists | None = None  # the lists as last read, so that others' edits are kept


class CounterChange(BaseCommand):
    type: Literal["counter.change"] = "counter.change"
    character: Id
    name: Name
    by: Number


class HarmChange(BaseCommand):
    """Either `character`, `severity` and `by`, or a damage `roll` to apply to its target."""

    type: Literal["harm.change"] = "harm.change"
    character: Id | None = None
    severity: Severity | None = None
    by: Number | None = None
    roll: Id | None = None


class BlowTake(BaseCommand):
    """The target of a hit will neither dodge nor block. The GM reopens it with `taken: false`."""

    type: Literal["blow.take"] = "blow.take"
    attack: Id
    taken: bool = True


class BlowClose(BaseCommand):
    """The GM ends a blow with no wound, or reopens it with `closed: false`."""

    type: Literal["blow.close"] = "blow.close"
    attack: Id
    closed: bool = True


class CorruptionChange(BaseCommand):
    type: Literal["corruption.change"] = "corruption.change"
    character: Id
    by: Number
    permanent: bool = False  # change the permanent level itself, to mend a slip
    may_cross: bool = True  # if false, it is refused rather than add a permanent point


class TrackAdd(BaseCommand):
    type: Literal["track.add"] = "track.add"
    name: Name
    die: Die
    threshold: Threshold = DEFAULT_THRESHOLD
    character: Id | None = None
    visibility: Visibility | None = None


class TrackEdit(BaseCommand):
    type: Literal["track.edit"] = "track.edit"
    track: Id
    name: Name | None = None
    die: Die | None = None  # a repair
    full_die: Die | None = None
    threshold: Threshold | None = None
    character: Id | None = None  # null gives it to the whole table
    visibility: Visibility | None = None
    archived: bool | None = None


class FightStart(BaseCommand):
    """Sorted by INITIATIVE. Those in `reveal` stop being hidden."""

    type: Literal["fight.start"] = "fight.start"
    characters: Group
    reveal: Annotated[list[Id], Field(max_length=limits.GROUP)] = Field(default_factory=list)


class FightNext(BaseCommand):
    type: Literal["fight.next"] = "fight.next"
    back: bool = False


class FightShare(BaseCommand):
    """They act along with whoever has the turn, and take none of their own this round."""

    type: Literal["fight.share"] = "fight.share"
    characters: Group


class FightEdit(BaseCommand):
    """The whole new order: this reorders, adds and removes."""

    type: Literal["fight.edit"] = "fight.edit"
    order: Group


class FightEnd(BaseCommand):
    type: Literal["fight.end"] = "fight.end"


class PinSet(BaseCommand):
    """Keeps an entry on top of the GM's notebook. Nobody else is told."""

    type: Literal["pin.set"] = "pin.set"
    entry: Id
    pinned: bool
