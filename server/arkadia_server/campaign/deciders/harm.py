"""Harm and corruption."""

import dataclasses

from arkadia_client.protocol.table_commands import CorruptionChange, HarmChange
from arkadia_rules.corruption import corrupt
from arkadia_rules.damage import Severity
from arkadia_rules.messages import Message
from arkadia_server.campaign.decision import MISSING, Decision, refuse_fields
from arkadia_server.campaign.events import Cause, CorruptionChanged, Event, HarmChanged
from arkadia_server.campaign.roll import DamageResult, Roll
from arkadia_server.campaign.rolling.citing import unvoided
from arkadia_server.refusals import Reason

WITH_A_ROLL = Message("when a damage roll is applied", "quand on applique un jet de dégâts")
LOWER_PERMANENT = Message("set permanent corruption", "modifier la corruption permanente")
NOT_DAMAGE = Reason(
    "invalid",
    "roll: only a damage roll can be applied.",
    "Seul un jet de dégâts peut être appliqué.",
)
NO_TARGET = Reason(
    "invalid",
    "character: this damage roll has no target, so say who takes it.",
    "Ce jet de dégâts n’a pas de cible : indiquez qui le subit.",
)
ALREADY_APPLIED = Reason(
    "conflict", "This damage was already applied.", "Ces dégâts ont déjà été appliqués."
)


def change_harm(decision: Decision, command: HarmChange) -> None:
    if command.roll is not None:
        return _apply(decision, command, decision.roll(command.roll))
    if command.character is None:
        raise MISSING(field="character")
    if command.severity is None:
        raise MISSING(field="severity")
    if command.by is None:
        raise MISSING(field="by")
    return _count(decision, command.character, command.severity, command.by)


def applied_from(decision: Decision, roll: Roll) -> Event | None:
    """The event that applied a damage roll, unless it was undone."""
    applied = None
    for event in decision.events_about(roll.id):
        if isinstance(event.fact, HarmChanged):
            applied = None if event.fact.undoes else event
    return applied


def undo(decision: Decision, roll: Roll, applied: Event) -> None:
    assert isinstance(applied.fact, HarmChanged)
    character, severity = applied.fact.character, applied.fact.severity
    _count(decision, character, severity, -1, Cause(roll.id, roll.audience), undoes=applied.id)


def change_corruption(decision: Decision, command: CorruptionChange) -> None:
    character = decision.own_character(command.character)
    before = character.corruption
    if command.permanent:
        decision.require_gm(LOWER_PERMANENT)
        after = dataclasses.replace(before, permanent=max(0, before.permanent + command.by))
    else:
        resets = decision.state.campaign.settings.corruption_resets
        after = corrupt(before, command.by, character.derived["SEUIL_CORRUPTION"], resets=resets)
    crossed = not command.permanent and after.permanent > before.permanent
    decision.emit(CorruptionChanged(character.id, command.by, after, crossed))


def _apply(decision: Decision, command: HarmChange, roll: Roll) -> None:
    damage = roll.result
    if not isinstance(damage, DamageResult):
        raise NOT_DAMAGE()
    refuse_fields(command, ["by", "character"] if damage.target else ["by"], WITH_A_ROLL)
    target = damage.target.id if damage.target else command.character
    if target is None:
        raise NO_TARGET()
    if applied_from(decision, unvoided(roll)):
        raise ALREADY_APPLIED()
    _count(decision, target, command.severity or damage.outcome, 1, Cause(roll.id, roll.audience))


def _count(
    decision: Decision,
    character: str,
    severity: Severity,
    by: int,
    cause: Cause | None = None,
    undoes: str | None = None,
) -> None:
    count = max(0, decision.character(character).harm.get(severity, 0) + by)
    decision.emit(HarmChanged(character, severity, count, cause, undoes))
