"""What an exported sheet holds beyond a `character.add`, and what its new campaign may lack."""

import dataclasses
from collections import defaultdict
from typing import Any

from msgspec.structs import replace

from arkadia_client.protocol.sheet_file import SavedSheet, SavedTrack
from arkadia_client.protocol.table_commands import (
    CharacterAdd,
    CharacterEdit,
    CorruptionChange,
    HarmChange,
    TrackAdd,
    TrackEdit,
)
from arkadia_rules.messages import Message, RuleError
from arkadia_rules.text import fold, quotable
from arkadia_rules.wear import usable_die
from arkadia_server.campaign.decide import decide, refusal_for
from arkadia_server.campaign.deciders import characters
from arkadia_server.campaign.deciders.copies import require_room_for_copies
from arkadia_server.campaign.deciders.copy_names import stem_of
from arkadia_server.campaign.deciders.tracks import OVER_FULL
from arkadia_server.campaign.decision import Decision
from arkadia_server.campaign.disclosure import track_disclosure, weapon_track
from arkadia_server.campaign.events import CorruptionChanged, TrackEdited
from arkadia_server.campaign.state import Character
from arkadia_server.refusals import Refusal

LACKING = {
    "owner": Message(
        "{name}: this campaign does not have its owner, so the sheet comes without one.",
        "{name} : son joueur n’est pas dans cette campagne, la fiche arrive donc sans joueur.",
    ),
    "portrait": Message(
        "{name}: this campaign does not have its portrait, so the sheet comes without one.",
        "{name} : son portrait n’est pas dans cette campagne, la fiche arrive donc sans portrait.",
    ),
}
FOR_THE_GM = Message(
    "{name}: the file’s harm, corruption or defeat is left for the GM to set.",
    "{name} : les blessures, la corruption ou la défaite du fichier sont laissées au MJ.",
)
NOT_ARCHIVED = Message(
    "{name} is archived in the file, but is in play here until the GM archives it.",
    "{name} est aux archives dans le fichier, mais reste en jeu ici : le MJ peut l’archiver.",
)
ARCHIVED_TRACK = Message(
    "The track {name} is archived in the file, and is left for the GM to import.",
    "La jauge {name} est aux archives dans le fichier : son import est laissé au MJ.",
)


def fit(
    decision: Decision, fields: dict[str, Any], old: Character | None, warnings: list[Message]
) -> None:
    """Take from an exported sheet's fields what cannot, or must not, apply here."""
    name = quotable(fields["name"])
    for field, find in (("owner", decision.seat), ("portrait", decision.picture)):
        try:
            if fields.get(field):
                find(fields[field])
        except Refusal:
            del fields[field]
            warnings.append(LACKING[field].format(name=name))
    defeated = bool(old and old.defeated)
    if not decision.is_gm and fields.pop("defeated", defeated) != defeated:
        warnings.append(FOR_THE_GM.format(name=name))
    # An old file must neither reveal a character nor take one from its player.
    for field in ("hidden", "party", "owner") if old and (old.hidden or old.owner) else ():
        fields.pop(field, None)


def linked(
    decision: Decision, weapons: list[dict[str, Any]], character: Character, tracks: dict[str, str]
) -> list[dict[str, Any]]:
    """A weapon takes its track's id here, or else keeps the track that it has."""
    kept = {
        fold(weapon.name): weapon_track(decision.state, character, weapon, decision.viewpoint)
        for weapon in character.weapons
    }
    return [
        weapon | {"track": tracks.get(weapon.get("track", "")) or kept.get(fold(weapon["name"]))}
        for weapon in weapons
    ]


def restore_tracks(
    decision: Decision, saved: list[SavedTrack], character: str, warnings: list[Message]
) -> dict[str, str]:
    """Their ids here, by those in the file. A track that exists keeps its visibility."""
    state, ids = decision.state, {}
    if not decision.is_gm:  # who alone archives a track, or brings one back
        warnings += [
            ARCHIVED_TRACK.format(name=quotable(track.name))
            for track in saved
            if track.archived and not _is_archived_here(decision, track.id, character)
        ]
        saved = [track for track in saved if not track.archived]
    free = {
        id: track
        for id, track in (state.tracks.items() if saved else ())
        if track.character == character
        and (decision.is_gm or not track.archived)
        and track_disclosure(state, track, decision.viewpoint) == "whole"
    }
    matches = [free.pop(track.id, None) for track in saved]
    namesakes = defaultdict(list)
    for each in free.values():
        namesakes[each.archived, fold(each.name)].append(each)
    for track, match in zip(saved, matches, strict=True):
        if track.die > track.full_die:
            raise OVER_FULL()
        alike = namesakes[track.archived, fold(track.name)]
        old = match or (alike.pop(0) if alike else None)
        id = ids[track.id] = old.id if old else decision.next_id
        fields = track.model_dump(include={"name", "threshold"})
        if not old:
            fields |= {"character": character, "visibility": track.visibility}
            decide(decision, TrackAdd(die=track.full_die, **fields))
        elif (old.name, old.threshold) != (track.name, track.threshold):
            decide(decision, TrackEdit(track=id, **fields))
        # No command sets a spent die.
        now = decision.state.tracks[id]
        worn = replace(
            now,
            die=usable_die(track.die, state.campaign.settings.wear_ends),
            full_die=track.full_die,
            archived=track.archived,
        )
        if worn != now:
            decision.emit(
                TrackEdited(replace(worn, revision=decision.next_id), repaired=worn.die > now.die)
            )
    return ids


def _is_archived_here(decision: Decision, id: str, character: str) -> bool:
    try:
        track = decision.track(id)
    except Refusal:
        return False
    return track.archived and track.character == character


def restore_harm(decision: Decision, sheet: SavedSheet, id: str, warnings: list[Message]) -> None:
    old = decision.state.characters[id]
    changes: list[HarmChange | CorruptionChange] = [
        HarmChange(character=id, severity=severity, by=by)
        for severity, count in (sheet.harm or {}).items()
        if (by := count - old.harm.get(severity, 0))
    ]
    saved = sheet.corruption or old.corruption
    if by := saved.permanent - old.corruption.permanent:
        changes.append(CorruptionChange(character=id, by=by, permanent=True))
    if (by := saved.temporary - old.corruption.temporary) and decision.is_gm:
        # The command would count again a threshold that was crossed before the export.
        after = dataclasses.replace(old.corruption, temporary=saved.temporary)
        decision.emit(CorruptionChanged(id, by, after, crossed=False))
    elif by:
        changes.append(CorruptionChange(character=id, by=by, may_cross=False))
    for change in changes:
        try:
            decide(decision, change)
        except Refusal:
            warnings.append(FOR_THE_GM.format(name=quotable(old.name)))


def add_copy(decision: Decision, command: CharacterAdd, model: str) -> None:
    """A model from another part of the export is found by name. With none, it is its own."""
    require_room_for_copies(decision, 1)
    known, stem = decision.state.characters, stem_of(command.name)
    if model not in known:
        namesakes = (id for id, each in known.items() if each.name == stem and not each.copy_of)
        model = next(namesakes, decision.next_id)
    try:
        characters.add(decision, command, copy_of=model)
    except RuleError as error:
        raise refusal_for(error) from None


def restore_archived(
    decision: Decision, id: str, old: Character | None, warnings: list[Message]
) -> None:
    """An old file must not take a character out of play."""
    if not old and decision.is_gm:
        decide(decision, CharacterEdit(character=id, archived=True))
    elif not (character := decision.state.characters[id]).archived:
        warnings.append(NOT_ARCHIVED.format(name=quotable(character.name)))
