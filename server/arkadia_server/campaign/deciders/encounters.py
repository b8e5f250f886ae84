"""Fights that the GM readies in secret, and starts in one command."""

from collections.abc import Sequence

from msgspec.structs import replace

from arkadia_client.protocol import limits
from arkadia_client.protocol.encounters import (
    EncounterEdit,
    EncounterSave,
    EncounterStart,
    MemberInput,
)
from arkadia_rules.messages import Message
from arkadia_server.campaign import bounds
from arkadia_server.campaign.deciders import copies, fights
from arkadia_server.campaign.decision import ARCHIVED, NOTHING_TO_CHANGE, Decision
from arkadia_server.campaign.events import EncounterEdited, EncounterSaved
from arkadia_server.campaign.preparation import Encounter, Member
from arkadia_server.campaign.turns import table_turn
from arkadia_server.refusals import Reason

PREPARING = Message("ready or start an encounter", "préparer ou lancer une rencontre")
NO_ENCOUNTER = Reason("not_found", "There is no such encounter.", "Cette rencontre n’existe pas.")
CROWDED = Reason(
    "invalid",
    "A fight holds at most {limit} characters, and this one would have {count}.",
    "Un combat compte au plus {limit} personnages, et celui-ci en aurait {count}.",
)


def save(decision: Decision, command: EncounterSave) -> None:
    _require_room(decision)
    members = _members(decision, command.members)
    decision.emit(EncounterSaved(Encounter(decision.next_id, command.name, members)))


def edit(decision: Decision, command: EncounterEdit) -> None:
    old = _encounter(decision, command.encounter)
    if (command.name, command.members, command.archived) == (None, None, None):
        raise NOTHING_TO_CHANGE()
    new = replace(
        old,
        name=command.name or old.name,
        members=_members(decision, command.members) if command.members else old.members,
        archived=old.archived if command.archived is None else command.archived,
    )
    if old.archived and not new.archived:
        _require_room(decision)
    decision.emit(EncounterEdited(new))


def start(decision: Decision, command: EncounterStart) -> None:
    state, encounter = decision.state, _encounter(decision, command.encounter)
    if encounter.archived:
        raise ARCHIVED(name=encounter.name)
    models = decision.group([member.character for member in encounter.members])
    counts = [member.count for member in encounter.members]
    fight = state.campaign.fight
    # Among hidden characters alone, it is a new fight for the table.
    is_new = fight is None or table_turn(state, fight) is None
    party = [
        each
        for each in state.characters.values()
        if is_new and each.party and not (each.hidden or each.archived)
    ]
    fighting = [state.characters[id] for id in fight.order] if fight else []
    _require_few(len(party) + len(fighting) + sum(counts))
    foes = copies.shown_copies(decision, list(zip(models, counts, strict=True)))
    if is_new:
        fights.begin(decision, [*party, *foes, *fighting])
    else:
        fights.reinforce(decision, foes)


def _encounter(decision: Decision, id: str) -> Encounter:
    if id not in decision.state.campaign.encounters:
        raise NO_ENCOUNTER()
    return decision.state.campaign.encounters[id]


def _members(decision: Decision, given: Sequence[MemberInput]) -> tuple[Member, ...]:
    decision.group([member.character for member in given])
    _require_few(sum(member.count for member in given))
    return tuple(Member(member.character, member.count) for member in given)


def _require_few(count: int) -> None:
    if count > limits.GROUP:
        raise CROWDED(limit=limits.GROUP, count=count)


def _require_room(decision: Decision) -> None:
    ready = sum(not each.archived for each in decision.state.campaign.encounters.values())
    bounds.require_room(ready, limits.ENCOUNTERS, Message("encounters", "rencontres"))
