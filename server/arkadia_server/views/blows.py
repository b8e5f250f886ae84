"""A blow as one viewpoint sees it, with the steps that are open to it."""

from typing import cast, get_args

from arkadia_client.protocol.kinds.test import TestRoll
from arkadia_client.protocol.rolls import RollView
from arkadia_client.protocol.state import BlowStep, BlowView
from arkadia_rules.damage import Severity
from arkadia_server.campaign.blows import SeenBlow, as_seen
from arkadia_server.campaign.decision import Decision
from arkadia_server.campaign.disclosure import roll_disclosure
from arkadia_server.campaign.roll import Roll
from arkadia_server.campaign.rolling.blow_rules import blow_around
from arkadia_server.campaign.state import Blow, State
from arkadia_server.records import GM
from arkadia_server.refusals import Reason
from arkadia_server.views.rolls import insiders, roll_view, whole_roll

NO_BLOW = Reason(
    "not_found", "This roll is no part of a blow.", "Ce jet ne fait partie d’aucun coup."
)
SEVERITIES: tuple[Severity, ...] = get_args(Severity)  # lightest first


def recent_blow_view(state: State, id: str, viewpoint: str) -> BlowView | None:
    blow = state.blows.get(id)
    return _blow_view(state, blow, viewpoint) if blow else None


def find_blow(decision: Decision, id: str, viewpoint: str) -> BlowView:
    """The blow of any roll, however old. `decision` only reads the log, with a GM's rights."""
    roll = decision.roll(id, viewpoint)
    blow = blow_around(decision, roll)
    view = _blow_view(decision.state, blow, viewpoint) if blow else None
    if view is None:
        raise NO_BLOW()
    return view


def blow_insiders(state: State, blow: Blow) -> list[str]:
    """The players whose view of it may differ from the table's."""
    rolls = [blow.attack, *blow.reactions.values(), *blow.damages.values()]
    owners = filter(None, map(state.owner_of, blow.attack.characters()))
    return [*owners, *(seat for roll in rolls for seat in insiders(roll))]


def _blow_view(state: State, blow: Blow, viewpoint: str) -> BlowView | None:
    if roll_disclosure(blow.attack.audience, viewpoint) != "whole":
        return None
    seen = as_seen(state, blow, viewpoint)
    view: BlowView = {
        "id": blow.attack.id,
        "attack": cast(TestRoll, whole_roll(blow.attack, viewpoint)),
        "reactions": _roll_views(seen.reactions, viewpoint),
        "damages": _roll_views(seen.damages, viewpoint),
        "wounds": [
            {"entry": w.id, "roll": w.roll, "character": w.character, "severity": w.severity}
            for w in seen.wounds
        ],
        "taken": blow.taken,
        "closed": blow.closed,
        "outcome": seen.outcome,
        "awaits": next(iter(seen.steps), None),
        "open": [step for step in seen.steps if _may_take(state, blow, step, viewpoint)],
    }
    if viewpoint == GM and seen.clash:
        view["clash"] = [roll.id for roll in seen.clash]
    if "wound" in view["open"]:
        view["harm"] = _harm_offered(seen)
    return view


def _roll_views(rolls: list[Roll], viewpoint: str) -> list[RollView]:
    return [view for roll in rolls if (view := roll_view(roll, viewpoint))]


def _may_take(state: State, blow: Blow, step: BlowStep, viewpoint: str) -> bool:
    if step == "wound":
        return viewpoint == GM
    involved = [state.characters[id] for id in blow.attack.characters()]
    if any(each.archived or (each.hidden and viewpoint != GM) for each in involved):
        return False
    actor = blow.attack.character if step == "damage" else blow.attack.result.others()[0]
    return viewpoint in (GM, state.owner_of(actor.id if actor else None))


def _harm_offered(seen: SeenBlow) -> list[Severity]:
    """The harm rolled, then each lesser one. After a won block, the lesser ones come first."""
    rolled = seen.damages[0].result.as_damage()
    assert rolled is not None
    lesser = list(reversed(SEVERITIES[: SEVERITIES.index(rolled)]))
    return [*lesser, rolled] if seen.outcome == "blocked" else [rolled, *lesser]
