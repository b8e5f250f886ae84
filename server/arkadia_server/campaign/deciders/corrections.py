"""Reveals, voids and overrulings. Each is a new event: the roll's first version stays."""

from msgspec.structs import replace

from arkadia_client.protocol.roll_commands import RollOverrule, RollReveal, RollVoid
from arkadia_server.campaign import events
from arkadia_server.campaign.deciders import harm
from arkadia_server.campaign.deciders.dependants import (
    dependants_of,
    later_tests,
    refuse_dependants,
    revisable,
)
from arkadia_server.campaign.decision import Decision
from arkadia_server.campaign.renaming import under_present_names
from arkadia_server.campaign.roll import DamageResult, OpposedResult, Roll, TestResult, WearResult
from arkadia_server.campaign.rolling.citing import unvoided
from arkadia_server.campaign.state import Track
from arkadia_server.refusals import Reason

ALREADY_PUBLIC = Reason(
    "conflict", "Everyone already sees this roll.", "Tout le monde voit déjà ce jet."
)
STILL_HIDDEN = Reason(
    "conflict",
    "This roll involves {name}, which the table does not see. Show that first.",
    "Ce jet concerne {name}, que la table ne voit pas. Montrez-le d’abord.",
)
CITES_HIDDEN = Reason(
    "conflict",
    "This roll cites one that the table does not see. Reveal that one first.",
    "Ce jet en cite un autre que la table ne voit pas. Révélez d’abord celui-là.",
)
NO_OUTCOME = Reason(
    "invalid", "This roll has no outcome to overrule.", "Ce jet n’a pas d’issue à arbitrer."
)
WRONG_OUTCOME = Reason(
    "invalid",
    "outcome: this roll’s must be one of {outcomes}.",
    "L’issue de ce jet doit être l’une de celles-ci : {outcomes}.",
)

OUTCOMES: dict[type, tuple[str, ...]] = {
    TestResult: ("success", "failure"),
    OpposedResult: ("first", "second"),
    DamageResult: ("critical", "severe", "fatigue"),
}


def reveal(decision: Decision, command: RollReveal) -> None:
    state, roll = decision.state, decision.roll(command.roll)
    if roll.audience.effective == "public":
        raise ALREADY_PUBLIC()
    for id in roll.characters():
        if state.is_hidden(id):
            raise STILL_HIDDEN(name=state.characters[id].name)
    if isinstance(roll.result, WearResult):
        track = state.tracks[roll.result.track.id]
        if state.track_visibility(track) != "public":
            raise STILL_HIDDEN(name=track.name)
    if any(decision.roll(id).audience.effective != "public" for id in roll.cited()):
        raise CITES_HIDDEN()
    made = decision.events_about(roll.id)[0].fact
    assert isinstance(made, events.RollMade)
    if roll.audience.visibility == "secret":
        roll = under_present_names(roll, state)
    revealed = replace(roll, audience=replace(roll.audience, revealed=True))
    decision.emit(events.RollRevealed(revealed, made.roll, command.note))


def void(decision: Decision, command: RollVoid) -> None:
    roll = unvoided(decision.roll(command.roll))
    dependants = dependants_of(decision, roll)
    if not command.cascade:
        refuse_dependants(dependants)
    restores = isinstance(roll.result, WearResult) and not later_tests(decision, roll).repaired
    for dependant in [*reversed(dependants), roll]:
        if isinstance(dependant, Roll):
            # Each step back would tell how a hidden test went, so those are undone in one.
            steps_back = dependant is roll or dependant.audience.effective == "public"
            track = _track_without(decision, dependant, restores=restores) if steps_back else None
            decision.emit(events.RollVoided(replace(dependant, voided=True), track, command.note))
        else:
            harm.undo(decision, roll, dependant)


def overrule(decision: Decision, command: RollOverrule) -> None:
    roll = revisable(decision, command.roll)
    result = roll.result
    if getattr(result, "outcome", None) is None:
        raise NO_OUTCOME()
    if command.outcome not in OUTCOMES[type(result)]:
        raise WRONG_OUTCOME(outcomes=", ".join(OUTCOMES[type(result)]))
    if isinstance(result, TestResult) and command.outcome != result.outcome:
        result = replace(result, critical=False)
    overruled = replace(roll, result=replace(result, outcome=command.outcome), overruled=True)
    decision.emit(events.RollOverruled(overruled, roll, command.note))


def _track_without(decision: Decision, roll: Roll, *, restores: bool) -> Track | None:
    """A wear test's track once the test is undone. A die repaired since is left alone."""
    if not isinstance(roll.result, WearResult):
        return None
    track = decision.state.tracks[roll.result.track.id]
    die = roll.result.die if restores else track.die
    visibility = decision.state.track_visibility(track)
    # On a track shown since, a new revision with no visible cause would betray a secret test.
    unnoticed = roll.audience.effective == "secret" and (
        visibility == "blind" or (visibility != "secret" and die == track.die)
    )
    return replace(track, die=die, revision=track.revision if unnoticed else decision.next_id)
