"""From a command to its events: who may send each type, and which function decides it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from arkadia_client.protocol.commands import Batch, Command
from arkadia_rules.messages import Message, RuleError
from arkadia_rules.notation import NotationError
from arkadia_server.campaign import bounds
from arkadia_server.campaign.deciders import (
    blows,
    campaigns,
    characters,
    copies,
    corrections,
    debates,
    encounters,
    fights,
    harm,
    notes,
    pins,
    presets,
    requests,
    scenes,
    seats,
    tracks,
    travel,
    typed,
)
from arkadia_server.campaign.decision import MISPLACED, Decision
from arkadia_server.campaign.events import CharacterEdited, Event, encode_event
from arkadia_server.campaign.kinds.registry import KINDS
from arkadia_server.campaign.rolling.days import TRAVELLING
from arkadia_server.records import TABLE
from arkadia_server.refusals import Reason, Refusal

READ_ONLY = Reason(
    "forbidden", "A display sends no commands.", "Un écran n’envoie pas de commande."
)
HEAVY_BATCH = Reason(
    "too_large",
    "This batch would record more than the limit of {kib} KiB. Send it in parts.",
    "Ce lot dépasserait la limite de {kib} Kio d’événements. Envoyez-le en plusieurs fois.",
)
IN_A_BATCH = Message("inside a batch", "dans un lot de commandes")

SESSIONS = Message("start or end a session", "ouvrir ou clore une séance")
SETTINGS = Message("change the campaign", "modifier la campagne")
HARM = Message("give or heal harm", "infliger ou soigner des blessures")
FIGHTS = Message("run a fight", "mener un combat")
REQUESTS = Message("ask for rolls", "demander des jets")
CORRECTIONS = Message("reveal or correct a roll", "révéler ou corriger un jet")


class Decider(NamedTuple):
    decide: Callable[[Decision, Any], None]
    gm_only: Message | None = None  # what a player is told that only the GM may do


def decide(decision: Decision, command: Command) -> None:
    """Emit the command's events into `decision`, or raise a Refusal."""
    refuse_display(decision)
    decider = DECIDERS[command.type]
    if decider.gm_only:
        decision.require_gm(decider.gm_only)
    try:
        decider.decide(decision, command)
    except RuleError as error:
        raise refusal_for(error) from None


def refuse_display(decision: Decision) -> None:
    if decision.viewpoint == TABLE:
        raise READ_ONLY()


def refusal_for(error: RuleError) -> Refusal:
    refusal = Refusal("invalid", error.message)
    if isinstance(error, NotationError):
        refusal.members |= {"position": error.position, "length": error.length}
        if error.suggestion is not None:
            refusal.members["suggestion"] = error.suggestion
    return refusal


def _weight(event: Event) -> int:
    """Without what only the GM reads, or a refusal would tell a player its length."""
    if isinstance(event.fact, CharacterEdited):
        sheet = replace(event.fact.character, true_name="", gm_notes="", copy_of=None)
        event = replace(event, fact=CharacterEdited(sheet))
    return len(encode_event(event))


def _batch(decision: Decision, batch: Batch) -> None:
    size = 0
    for n, command in enumerate(batch.commands):
        done = len(decision.steps)
        try:
            if command.id is not None:
                raise MISPLACED(field="id", context=IN_A_BATCH)
            decide(decision, command)
        except Refusal as refusal:
            raise Refusal(refusal.code, refusal.message, field=f"commands.{n}") from None
        size += sum(_weight(step.event) for step in decision.steps[done:])
        if size > bounds.BATCH_EVENT_BYTES:
            raise HEAVY_BATCH(kib=bounds.BATCH_EVENT_BYTES // 1024)


DECIDERS = {
    **{type: Decider(roll) for kind in KINDS for type, roll in kind.deciders().items()},
    "roll.text": Decider(typed.roll_text),
    "roll.reveal": Decider(corrections.reveal, CORRECTIONS),
    "roll.void": Decider(corrections.void, CORRECTIONS),
    "roll.amend": Decider(corrections.amend, CORRECTIONS),
    "roll.overrule": Decider(corrections.overrule, CORRECTIONS),
    "blow.take": Decider(blows.take),
    "blow.close": Decider(blows.close, HARM),
    "note.add": Decider(notes.add),
    "note.reveal": Decider(notes.reveal, notes.REVEAL_OR_VOID),
    "note.void": Decider(notes.void, notes.REVEAL_OR_VOID),
    "request.open": Decider(requests.open_request, REQUESTS),
    "request.amend": Decider(requests.amend, REQUESTS),
    "request.cancel": Decider(requests.cancel, REQUESTS),
    "session.start": Decider(campaigns.start_session, SESSIONS),
    "session.end": Decider(campaigns.end_session, SESSIONS),
    "campaign.configure": Decider(campaigns.configure, SETTINGS),
    "campaign.edit": Decider(campaigns.edit, SETTINGS),
    "seat.edit": Decider(seats.edit, seats.MANAGE_SEATS),
    "character.add": Decider(characters.add),
    "character.edit": Decider(characters.edit),
    "character.copy": Decider(copies.copy, copies.COPYING),
    "encounter.save": Decider(encounters.save, encounters.PREPARING),
    "encounter.edit": Decider(encounters.edit, encounters.PREPARING),
    "encounter.start": Decider(encounters.start, encounters.PREPARING),
    "preset.save": Decider(presets.save, presets.SAVING),
    "preset.drop": Decider(presets.drop, presets.SAVING),
    "counter.change": Decider(characters.change_counter),
    "harm.change": Decider(harm.change_harm, HARM),
    "corruption.change": Decider(harm.change_corruption),
    "track.add": Decider(tracks.add),
    "track.edit": Decider(tracks.edit),
    "fight.start": Decider(fights.start, FIGHTS),
    "fight.next": Decider(fights.advance, FIGHTS),
    "fight.share": Decider(fights.share, FIGHTS),
    "fight.edit": Decider(fights.edit, FIGHTS),
    "fight.end": Decider(fights.end, FIGHTS),
    "scene.set": Decider(scenes.show, scenes.STAGING),
    "scene.clear": Decider(scenes.clear, scenes.STAGING),
    "scene.ready": Decider(scenes.ready, scenes.STAGING),
    "scene.drop": Decider(scenes.drop, scenes.STAGING),
    "travel.plan": Decider(travel.plan, TRAVELLING),
    "travel.day": Decider(travel.begin_day, TRAVELLING),
    "travel.danger": Decider(travel.roll_danger, TRAVELLING),
    "travel.end": Decider(travel.end, TRAVELLING),
    "debate.start": Decider(debates.start, debates.DEBATING),
    "debate.end": Decider(debates.end, debates.DEBATING),
    "pin.set": Decider(pins.set_pin, pins.PINNING),
    "batch": Decider(_batch),
}
