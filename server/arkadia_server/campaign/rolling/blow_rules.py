"""The steps that a blow still takes. Each refusal rests only on what the sender sees."""

from arkadia_server.campaign.blows import as_seen, blow_after
from arkadia_server.campaign.decision import Decision
from arkadia_server.campaign.roll import Roll
from arkadia_server.campaign.state import Blow
from arkadia_server.refusals import Reason

HAS_REACTION = Reason(
    "conflict",
    "This attack already has its reaction. The GM must void that one first.",
    "Cette attaque a déjà sa réaction. Le MJ doit d’abord l’annuler.",
)
HAS_DAMAGE = Reason(
    "conflict",
    "This attack already has its damage roll. The GM must void that one first.",
    "Cette attaque a déjà son jet de dégâts. Le MJ doit d’abord l’annuler.",
)
TAKEN = Reason("conflict", "The hit was already taken.", "Le coup a déjà été encaissé.")
WOUNDED = Reason(
    "conflict",
    "The harm of this attack was already applied.",
    "Les dégâts de cette attaque ont déjà été appliqués.",
)
CLOSED = Reason("conflict", "The GM has closed this blow.", "Le MJ a clos ce coup.")
MISSED = Reason("conflict", "This attack missed.", "Cette attaque a manqué sa cible.")
DODGED = Reason("conflict", "This attack was dodged.", "Cette attaque a été esquivée.")


def load_blow(decision: Decision, attack: Roll) -> Blow:
    """From the log, since the state holds only recent blows."""
    blow = Blow(attack)
    for event in decision.events_about(attack.id):
        blow = blow_after(blow, event)
    for damage in blow.damages:
        for event in decision.events_about(damage):
            blow = blow_after(blow, event)
    return blow


def blow_around(decision: Decision, roll: Roll) -> Blow | None:
    """The blow of which this roll is the attack, a reaction or the damage."""
    if roll.result.as_attack():
        return None if roll.voided else load_blow(decision, roll)
    for id in roll.result.cited():
        attack = decision.roll(id)
        is_part = roll.result.as_reaction(attack) or roll.result.as_damage()
        if is_part and attack.result.as_attack() and not attack.voided:
            return load_blow(decision, attack)
    return None


def require_no_reaction(decision: Decision, blow: Blow) -> None:
    seen = as_seen(decision.state, blow, decision.viewpoint)
    require_open(blow)
    if seen.reactions:
        raise HAS_REACTION()
    if blow.taken:
        raise TAKEN()
    if seen.wounds:
        raise WOUNDED()


def require_open(blow: Blow) -> None:
    if blow.closed:
        raise CLOSED()


def require_hit(decision: Decision, blow: Blow) -> None:
    require_open(blow)
    outcome = as_seen(decision.state, blow, decision.viewpoint).outcome
    if outcome in ("missed", "dodged"):
        raise MISSED() if outcome == "missed" else DODGED()
