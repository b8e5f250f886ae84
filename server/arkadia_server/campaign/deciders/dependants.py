"""What rests on a roll, and so stands in the way of correcting it."""

from collections.abc import Sequence
from typing import NamedTuple

from arkadia_server.campaign.deciders.harm import applied_from
from arkadia_server.campaign.decision import Decision, standing_rolls
from arkadia_server.campaign.events import Event, RollMade, TrackEdited
from arkadia_server.campaign.roll import OpposedResult, Roll, WearResult
from arkadia_server.campaign.rolling.citing import unvoided
from arkadia_server.refusals import Reason

HAS_DEPENDANTS = Reason(
    "conflict",
    "Later events depend on this roll ({count}). They must be voided too.",
    "Des événements ultérieurs dépendent de ce jet ({count}). Il faut les annuler aussi.",
)
WEAR_IS_VOIDED = Reason(
    "invalid",
    "A wear test cannot be amended or overruled. Void it, or repair the track.",
    "Un test d’usure ne se corrige pas et ne s’arbitre pas. Annulez-le, ou réparez la jauge.",
)

Dependant = Roll | Event  # an event is harm applied


class LaterTests(NamedTuple):
    rolls: list[Roll]
    repaired: bool


def later_tests(decision: Decision, roll: Roll) -> LaterTests:
    """The tests that stand on this one's track, from it up to the next repair."""
    assert isinstance(roll.result, WearResult)
    history = decision.events_about(roll.result.track.id, since=roll.id)
    standing = standing_rolls(history)
    rolls: list[Roll] = []
    for event in history:
        if isinstance(event.fact, TrackEdited) and event.fact.repaired:
            return LaterTests(rolls, repaired=True)
        if isinstance(event.fact, RollMade) and not standing[event.id].voided:
            rolls.append(standing[event.id])
    return LaterTests(rolls, repaired=False)


def dependants_of(decision: Decision, roll: Roll) -> Sequence[Dependant]:
    """Oldest first."""
    if isinstance(roll.result, WearResult):
        return later_tests(decision, roll).rolls
    if applied := applied_from(decision, roll):
        return [applied]
    return [
        other
        for other in standing_rolls(decision.events_about(roll.id)).values()
        if isinstance(other.result, OpposedResult) and roll.id in other.cited() and not other.voided
    ]


def refuse_dependants(dependants: Sequence[Dependant]) -> None:
    if dependants:
        refusal = HAS_DEPENDANTS(count=len(dependants))
        refusal.members["dependants"] = [dependant.id for dependant in dependants]
        raise refusal


def revisable(decision: Decision, id: str) -> Roll:
    """A roll that may be amended or overruled."""
    roll = decision.roll(id)
    if isinstance(roll.result, WearResult):
        raise WEAR_IS_VOIDED()
    refuse_dependants(dependants_of(decision, unvoided(roll)))
    return roll
