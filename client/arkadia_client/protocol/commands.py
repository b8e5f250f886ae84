"""Every command, and the other bodies that routes accept."""

from typing import Annotated, Literal

from pydantic import Field

from arkadia_client.protocol import limits
from arkadia_client.protocol import note_commands as notes
from arkadia_client.protocol import roll_commands as rolls
from arkadia_client.protocol import table_commands as table
from arkadia_client.protocol.debates import DebateCommand
from arkadia_client.protocol.encounters import EncounterCommand
from arkadia_client.protocol.fields import BaseCommand, Body, Hex, Id, Label, Name, Role
from arkadia_client.protocol.pictures import SceneCommand
from arkadia_client.protocol.presets import PresetDrop, PresetSave
from arkadia_client.protocol.travel import TravelCommand, TravelDanger

Batchable = (
    table.SessionStart
    | table.SessionEnd
    | table.CampaignConfigure
    | table.CampaignEdit
    | table.SeatEdit
    | table.CharacterAdd
    | table.CharacterEdit
    | table.CounterChange
    | table.HarmChange
    | table.CorruptionChange
    | table.TrackAdd
    | table.TrackEdit
    | table.FightStart
    | table.FightNext
    | table.FightShare
    | table.FightEdit
    | table.FightEnd
    | rolls.RequestOpen
    | rolls.RequestAmend
    | rolls.RequestCancel
    | SceneCommand
    | TravelCommand
    | DebateCommand
    | EncounterCommand
    | PresetSave
    | PresetDrop
)


class Batch(BaseCommand):
    type: Literal["batch"] = "batch"
    commands: Annotated[
        list[Annotated[Batchable, Field(discriminator="type")]],
        Field(min_length=1, max_length=limits.BATCH),
    ]


Command = (
    rolls.RollCommand
    | rolls.RollReveal
    | rolls.RollVoid
    | rolls.RollAmend
    | rolls.RollOverrule
    | table.BlowTake
    | table.BlowClose
    | table.PinSet
    | notes.NoteAdd
    | notes.NoteReveal
    | notes.NoteVoid
    | TravelDanger
    | Batchable
    | Batch
)
TaggedCommand = Annotated[Command, Field(discriminator="type")]


class NewCampaign(Body):
    name: Name


class NewSeat(Body):
    name: Name
    role: Role


class NewJoin(Body):
    name: Name  # shown to the GM. It names a new seat, and renames none.
    character: Id | None = None
    seat: Id | None = None
    token: Hex | None = None  # random: it opens the seat once approved


class PreviewQuery(Body):
    text: Label
    character: Id | None = None
