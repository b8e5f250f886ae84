"""A blow: an attack, its target's reaction, the damage and the wound, as one chain."""

from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from arkadia_client.protocol.state import BlowOutcome, BlowStep
from arkadia_server.campaign.disclosure import character_disclosure, roll_disclosure
from arkadia_server.campaign.events import BlowClosed, BlowTaken, Event, HarmChanged, RollFact
from arkadia_server.campaign.roll import Attack, Roll
from arkadia_server.campaign.state import Blow, State, Wound

T = TypeVar("T")


def blow_after(blow: Blow, event: Event) -> Blow:
    """The same object, if the event is no part of this blow."""
    match fact := event.fact:
        case RollFact(roll=roll) if roll.id == blow.attack.id:
            attack = roll.result.as_attack()
            still_hits = attack is not None and attack.outcome == "hit"
            return replace(
                blow,
                attack=roll,
                taken=blow.taken and still_hits,
                closed=blow.closed and still_hits,
            )
        case RollFact(roll=roll) if blow.attack.id in roll.result.cited():
            part = None if roll.voided else roll
            if roll.result.as_reaction(blow.attack) or roll.id in blow.reactions:
                return replace(blow, reactions=_with(blow.reactions, roll.id, part))
            if roll.result.as_damage():
                return replace(blow, damages=_with(blow.damages, roll.id, part))
        case HarmChanged(cause=cause) if cause and cause.roll in blow.damages:
            return replace(blow, wounds=_with(blow.wounds, cause.roll, fact.wound(event.id)))
        case BlowTaken() if fact.attack == blow.attack.id:
            return replace(blow, taken=fact.taken)
        case BlowClosed() if fact.attack == blow.attack.id:
            return replace(blow, closed=fact.closed)
    return blow


def _with(parts: dict[str, T], id: str, part: T | None) -> dict[str, T]:
    return parts | {id: part} if part else {key: old for key, old in parts.items() if key != id}


class SeenBlow(NamedTuple):
    """As much of a blow as one viewpoint knows. Refusals and open steps come from this alone."""

    reactions: list[Roll]
    damages: list[Roll]
    wounds: list[Wound]
    outcome: BlowOutcome
    steps: list[BlowStep]  # those still to take, by anyone
    clash: list[Roll]


def as_seen(state: State, blow: Blow, viewpoint: str) -> SeenBlow:
    """For a viewpoint that sees the attack whole. A masked part counts, but not its result."""

    def disclosure(roll: Roll) -> str:
        return roll_disclosure(roll.audience, viewpoint)

    reactions = [roll for roll in blow.reactions.values() if disclosure(roll) != "nothing"]
    damages = [roll for roll in blow.damages.values() if disclosure(roll) != "nothing"]
    wounds = [
        wound
        for wound in blow.wounds.values()
        if disclosure(blow.damages[wound.roll]) == "whole"
        and character_disclosure(state.characters[wound.character], viewpoint) != "nothing"
    ]
    known = [roll for roll in reactions if disclosure(roll) == "whole"]
    dodges, blocks = (
        [roll for roll in known if roll.result.as_reaction(blow.attack) == outcome]
        for outcome in ("dodged", "blocked")
    )
    target, outcome = blow.attack.result.as_attack() or Attack(None, "hit")
    if outcome == "hit":
        outcome = "dodged" if dodges else "blocked" if blocks else "hit"

    # Players act on what they see, so their rolls may contradict one that they were not shown.
    clash: list[Roll] = []
    if len(reactions) + blow.taken > 1:
        clash += reactions
    if len(damages) > 1:
        clash += damages
    despite_a_hidden_dodge = bool(damages and dodges) and all(
        roll.audience.effective != "public" for roll in dodges
    )
    if despite_a_hidden_dodge:
        clash += [roll for roll in dodges + damages if roll not in clash]

    steps: list[BlowStep] = []
    is_over = bool(wounds) or blow.closed
    if not is_over and (outcome in ("hit", "blocked") or despite_a_hidden_dodge):
        if target and not (reactions or blow.taken or blow.lapsed):
            steps.append("reaction")
        if damages or not blow.lapsed:
            steps.append("wound" if damages else "damage")
    return SeenBlow(reactions, damages, wounds, outcome, steps, [] if is_over else clash)
