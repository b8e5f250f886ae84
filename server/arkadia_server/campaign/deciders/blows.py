"""The steps of a blow that roll no die: taking the hit, and ending it with no wound."""

from arkadia_client.protocol.table_commands import BlowClose, BlowTake
from arkadia_rules.messages import Message
from arkadia_server.campaign.decision import Decision
from arkadia_server.campaign.events import BlowClosed, BlowTaken
from arkadia_server.campaign.rolling import blow_rules
from arkadia_server.campaign.rolling.citing import cite
from arkadia_server.refusals import Reason

TAKE_BACK = Message("reopen a hit that was taken", "revenir sur un coup encaissé")
NO_TARGET = Reason(
    "invalid",
    "This roll is not an attack on a character.",
    "Ce jet n’est pas une attaque contre un personnage.",
)
NOT_TAKEN = Reason("conflict", "This hit was not taken.", "Ce coup n’a pas été encaissé.")
NOT_AN_ATTACK = Reason("invalid", "This roll is not an attack.", "Ce jet n’est pas une attaque.")
NOT_CLOSED = Reason("conflict", "This blow is not closed.", "Ce coup n’est pas clos.")


def take(decision: Decision, command: BlowTake) -> None:
    roll = cite(decision, command.attack)
    attack = roll.result.as_attack()
    if attack is None or attack.target is None:
        raise NO_TARGET()
    decision.own_character(attack.target.id)
    blow = blow_rules.load_blow(decision, roll)
    if command.taken:
        blow_rules.require_hit(decision, blow)
        blow_rules.require_no_reaction(decision, blow)
    else:
        decision.require_gm(TAKE_BACK)
        if not blow.taken:
            raise NOT_TAKEN()
    decision.emit(BlowTaken(roll.id, roll.audience, attack.target, command.taken))


def close(decision: Decision, command: BlowClose) -> None:
    """Also after a dodge that nobody saw, so that players stop waiting on the blow."""
    roll = cite(decision, command.attack)
    attack = roll.result.as_attack()
    if attack is None:
        raise NOT_AN_ATTACK()
    blow = blow_rules.load_blow(decision, roll)
    if command.closed:
        blow_rules.require_open(blow)
        if attack.outcome == "missed":
            raise blow_rules.MISSED()
        if blow.wounds:
            raise blow_rules.WOUNDED()
    elif not blow.closed:
        raise NOT_CLOSED()
    decision.emit(BlowClosed(roll.id, roll.audience, command.closed))
