"""Which blows the state holds: this session's, the unfinished and the last few finished.

Blows are counted apart for each viewpoint that sees their attack, and by what it knows of them.
Otherwise a blow that left early would betray a secret one.
"""

from msgspec.structs import replace

from arkadia_server.campaign import events
from arkadia_server.campaign.blows import as_seen, blow_after
from arkadia_server.campaign.disclosure import widest_viewpoint
from arkadia_server.campaign.events import Event
from arkadia_server.campaign.state import Blow, State
from arkadia_server.campaign.turns import table_turn

UNFINISHED = 100
FINISHED = 15


def recent_blows_after(state: State, event: Event) -> dict[str, Blow]:
    """`state` is the one before the event."""
    blows = state.blows
    match fact := event.fact:
        case events.RollFact():
            if fact.roll.result.as_attack():
                return _with_attack(state, event, fact)
            if not blows:
                return blows
            touched = [id for id in fact.roll.result.cited() if id in blows]
        case events.HarmChanged(cause=cause) if cause:
            touched = [id for id, blow in blows.items() if cause.roll in blow.damages]
        case events.BlowFact() if fact.attack in blows:
            touched = [fact.attack]
        case events.SessionEnded():
            return {}
        case events.FightChanged(fight=None) if _table_sees_a_fight(state):
            return {
                id: _marked_if_finished(state, replace(blow, lapsed=True))
                for id, blow in blows.items()
            }
        case _:
            return blows
    for id in touched:
        blows = _updated(state, blows, blow_after(blows[id], event))
    return blows


def _table_sees_a_fight(state: State) -> bool:
    return bool(state.campaign.fight and table_turn(state, state.campaign.fight))


def _with_attack(state: State, event: Event, fact: events.RollFact) -> dict[str, Blow]:
    attack, held = fact.roll, state.blows.get(fact.roll.id)
    others = {id: blow for id, blow in state.blows.items() if id != attack.id}
    if attack.voided:
        return others
    if isinstance(fact, events.RollAmended | events.RollOverruled):
        if held:
            return _updated(state, state.blows, blow_after(held, event))
        # A correction that keeps the outcome may be one that only the GM is told of.
        if fact.before.result.as_attack() == attack.result.as_attack():
            return state.blows
    if isinstance(fact, events.RollRevealed):
        if fact.dc_only:
            return _updated(state, state.blows, blow_after(held, event)) if held else state.blows
        held = fact.blow or held
    session = state.campaign.session
    if attack.session not in (None, session and session.id):
        return state.blows
    blow = _marked_if_finished(
        state, replace(held, attack=attack, lapsed=False) if held else Blow(attack)
    )
    return _trimmed(others | {attack.id: blow}, widest_viewpoint(attack.audience))


def _marked_if_finished(state: State, blow: Blow) -> Blow:
    seen = as_seen(state, blow, widest_viewpoint(blow.attack.audience))
    return replace(blow, finished=not seen.steps)


def _updated(state: State, blows: dict[str, Blow], new: Blow) -> dict[str, Blow]:
    """A blow that has moved on comes last, so it is the last to be dropped."""
    id, viewpoint = new.attack.id, widest_viewpoint(new.attack.audience)
    if as_seen(state, new, viewpoint).steps == as_seen(state, blows[id], viewpoint).steps:
        return blows | {id: new}
    others = {key: old for key, old in blows.items() if key != id}
    return others | {id: _marked_if_finished(state, new)}


def _trimmed(blows: dict[str, Blow], viewpoint: str) -> dict[str, Blow]:
    alike = [
        id for id, blow in blows.items() if widest_viewpoint(blow.attack.audience) == viewpoint
    ]
    finished = [id for id in alike if blows[id].finished]
    unfinished = [id for id in alike if not blows[id].finished]
    for id in finished[:-FINISHED] + unfinished[:-UNFINISHED]:
        del blows[id]
    return blows
