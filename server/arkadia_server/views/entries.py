"""An event as one viewpoint sees it, or None if it must not know that there was one."""

from typing import Any, assert_never, cast

from msgspec.structs import replace

from arkadia_client.protocol import entries as wire
from arkadia_client.protocol.entries import Entry, Stamp
from arkadia_client.protocol.proof import anchor
from arkadia_client.protocol.state import FightView
from arkadia_server.campaign import events
from arkadia_server.campaign.decision import Step
from arkadia_server.campaign.disclosure import character_disclosure, roll_disclosure
from arkadia_server.campaign.state import State
from arkadia_server.records import GM, TABLE
from arkadia_server.views import state as views
from arkadia_server.views.notes import note_entry
from arkadia_server.views.preparation import encounter_view
from arkadia_server.views.roll_entries import roll_entry


def entry_view(step: Step, viewpoint: str, gm_head: str) -> Entry | None:
    before, event, after = step
    stamp: Stamp = {"id": event.id, "at": event.at, "seat": event.seat}
    fact = event.fact
    if isinstance(fact, events.RollFact):
        entry = roll_entry(stamp, fact, after, viewpoint)
        if entry is None and isinstance(fact, events.RollVoided) and fact.track:
            # A secret test undone on a track shown since: all that shows is the die's change.
            return _track(stamp, step, fact.track.id, viewpoint)
        return entry

    type = cast(Any, fact.__struct_config__.tag)
    match fact:
        case events.HarmChanged():
            return _harm(stamp, before, fact, viewpoint)
        case events.BlowTaken() | events.BlowClosed():
            return _blow_step(stamp, fact, viewpoint)
        case events.CorruptionChanged():
            return _corruption(stamp, before, fact, viewpoint)
        case events.CharacterAdded() | events.CharacterEdited():
            return _character(stamp, step, fact.character.id, viewpoint)
        case events.TrackAdded() | events.TrackEdited():
            return _track(stamp, step, fact.track.id, viewpoint)
        case events.NoteFact():
            return note_entry(stamp, fact, viewpoint)
        case events.FightChanged():
            return _fight(stamp, step, viewpoint)
        case events.RequestOpened():
            return _request(stamp, type, after, event.id, viewpoint)
        case events.RequestAmended():
            holding = replace(after, requests={fact.request.id: fact.request})  # it may be over
            return _request(stamp, type, holding, fact.request.id, viewpoint)
        case events.RequestCancelled():
            return _request(stamp, type, before, fact.request, viewpoint)
        case events.SessionStarted() | events.SessionEnded():
            session: wire.SessionEntry = {
                **stamp,
                "type": type,
                "session": fact.session.id,
                "name": fact.session.name,
            }
            if isinstance(fact, events.SessionEnded):
                session["anchor"] = anchor(fact.salt, gm_head)
            return session
        case events.CampaignCreated() | events.CampaignEdited():
            archived = after.campaign.archived
            return wire.CampaignEntry(**stamp, type=type, name=fact.name, archived=archived)
        case events.CampaignConfigured():
            old, new = (views.settings_view(s.campaign.settings) for s in (before, after))
            changed = [key for key, value in new.items() if value != old.get(key)]
            return wire.SettingsEntry(**stamp, type=type, settings=new, changed=changed)
        case (
            events.SeatAdded() | events.SeatEdited() | events.SeatRelinked() | events.SeatRevoked()
        ):
            seat: wire.SeatEntry = {
                **stamp,
                "type": type,
                "subject": fact.seat.id,
                "name": fact.seat.name,
                "role": fact.seat.role,
                "physical_dice": fact.seat.physical_dice,
            }
            if isinstance(fact, events.SeatAdded):
                seat["commitment"] = fact.commitment
            return seat
        case events.InvitationRenewed():
            return wire.InvitationEntry(**stamp, type=type)
        case events.CommandWithdrawn():
            name = after.seats[event.seat or ""].name
            return wire.WithdrawalEntry(**stamp, type=type, name=name) if viewpoint == GM else None
        case events.PinChanged():
            pin = wire.PinEntry(**stamp, type=type, entry=fact.entry, pinned=fact.pinned)
            return pin if viewpoint == GM else None
        case events.EncounterSaved() | events.EncounterEdited():
            encounter = encounter_view(fact.encounter)
            readied = wire.EncounterEntry(
                **stamp,
                type=type,
                encounter=encounter["id"],
                name=encounter["name"],
                members=encounter["members"],
                archived=encounter["archived"],
            )
            return readied if viewpoint == GM else None
        case events.PresetSaved() | events.PresetDropped():
            saved = wire.PresetEntry(
                **stamp, type=type, preset=fact.preset.id, name=fact.preset.name
            )
            return saved if viewpoint == GM else None
        case events.SceneFact():
            scene = wire.SceneEntry(**stamp, type=type, scene=fact.scene.id, title=fact.scene.title)
            if fact.scene.picture:
                scene["picture"] = fact.scene.picture
            is_public = isinstance(fact, events.SceneSet | events.SceneCleared)
            return scene if is_public or viewpoint == GM else None
        case events.TravelPlanned():
            return wire.TravelEntry(**stamp, type=type) if viewpoint == GM else None
        case events.TravelDayBegan():
            return wire.TravelEntry(**stamp, type=type, number=fact.day.number)
        case events.TravelEnded():
            return wire.TravelEntry(**stamp, type=type, number=fact.days)
        case events.DebateStarted() | events.DebateEnded():
            who = fact.debate.character
            return wire.DebateEntry(**stamp, type=type, character=who.id, name=who.name)
        case events.KeysRenewed():
            renewed = [wire.SeatCommitment(seat=id, commitment=new) for id, new in fact.commitments]
            return wire.KeysEntry(**stamp, type=type, commitments=renewed)
        case _:
            assert_never(fact)


def _harm(stamp: Stamp, before: State, fact: events.HarmChanged, viewpoint: str) -> Entry | None:
    character = before.characters[fact.character]
    if character_disclosure(character, viewpoint) == "nothing":
        return None
    entry: wire.HarmEntry = {
        **stamp,
        "type": "harm.changed",
        "character": character.id,
        "name": character.name,
        "severity": fact.severity,
        "by": fact.count - character.harm.get(fact.severity, 0),
        "count": fact.count,
    }
    if fact.cause and roll_disclosure(fact.cause.audience, viewpoint) == "whole":
        entry["cause"] = fact.cause.roll
    elif fact.undoes and entry["by"] == 0:
        return None  # healed since: only the void of a hidden roll would be left to see
    return entry


def _blow_step(
    stamp: Stamp, fact: events.BlowTaken | events.BlowClosed, viewpoint: str
) -> Entry | None:
    if roll_disclosure(fact.audience, viewpoint) != "whole":
        return None
    if isinstance(fact, events.BlowClosed):
        return {**stamp, "type": "blow.closed", "attack": fact.attack, "closed": fact.closed}
    return {
        **stamp,
        "type": "blow.taken",
        "attack": fact.attack,
        "character": fact.target.id,
        "name": fact.target.name,
        "taken": fact.taken,
    }


def _corruption(
    stamp: Stamp, before: State, fact: events.CorruptionChanged, viewpoint: str
) -> wire.CorruptionEntry | None:
    character = before.characters[fact.character]
    if character_disclosure(character, viewpoint) != "whole":
        return None
    return {
        **stamp,
        "type": "corruption.changed",
        "character": character.id,
        "name": character.name,
        "by": fact.by,
        "before": views.corruption_view(character.corruption),
        "corruption": views.corruption_view(fact.corruption),
        "threshold": character.derived["SEUIL_CORRUPTION"],
        "crossed": fact.crossed,
    }


def _character(stamp: Stamp, step: Step, id: str, viewpoint: str) -> wire.CharacterEntry | None:
    old, new = (views.character_view(state, id, viewpoint) for state in (step.before, step.after))
    seen = new or old
    if seen is None or (old == new and viewpoint not in (GM, step.event.seat)):
        return None
    shown = [views.character_view(state, id, TABLE) for state in (step.before, step.after)]
    type = cast(Any, "character." + _change(step, id, *shown))
    return {
        **stamp,
        "type": type,
        "character": id,
        "name": seen["name"],
        "before": old,
        "after": new,
    }


def _track(stamp: Stamp, step: Step, id: str, viewpoint: str) -> wire.TrackEntry | None:
    old, new = (views.track_view(state, id, viewpoint) for state in (step.before, step.after))
    seen = new or old
    if seen is None or old == new:
        return None
    shown = [views.track_view(state, id, TABLE) for state in (step.before, step.after)]
    type = cast(Any, "track." + _change(step, id, *shown))
    return {**stamp, "type": type, "track": id, "name": seen["name"], "before": old, "after": new}


def _change(step: Step, id: str, was_shown: object, is_shown: object) -> str:
    if id == step.event.id:
        return "added"
    if bool(was_shown) == bool(is_shown):
        return "edited"
    return "revealed" if is_shown else "hidden"


def _fight(stamp: Stamp, step: Step, viewpoint: str) -> wire.FightEntry | None:
    """The entry's type reflects only the change that this viewpoint can see."""
    old, new = (views.fight_view(state, viewpoint) for state in (step.before, step.after))
    if old == new and viewpoint != GM:
        return None
    if new is None:
        return {**stamp, "type": "fight.ended", "fight": None, "name": None}
    name = step.after.characters[new["turn"]].name
    fight: FightView = {"order": new["order"], "turn": new["turn"], "round": new["round"]}
    if old is None:
        return {**stamp, "type": "fight.started", "fight": fight, "name": name}
    if old["order"] == new["order"] and (old["turn"], old["round"]) != (new["turn"], new["round"]):
        return {**stamp, "type": "fight.advanced", "fight": fight, "name": name}
    return {**stamp, "type": "fight.edited", "fight": fight, "name": name}


def _request(stamp: Stamp, type: Any, state: State, id: str, viewpoint: str) -> wire.RequestEntry:
    request = views.question_view(state, id, viewpoint)
    assert request is not None
    asked = [
        wire.AskedCharacter(id=each, name=state.characters[each].name)
        for each in request["characters"]
    ]
    return {**stamp, "type": type, "request": request, "asked": asked}
