"""Building on an earlier roll."""

from arkadia_server.campaign.decision import Decision
from arkadia_server.campaign.disclosure import roll_disclosure
from arkadia_server.campaign.roll import Roll
from arkadia_server.refusals import Reason

VOIDED = Reason("conflict", "This roll was voided.", "Ce jet a été annulé.")
NOT_SEEN_WHOLE = Reason(
    "forbidden",
    "You may only build on a roll whose result you see.",
    "Vous ne pouvez vous appuyer que sur un jet dont vous voyez le résultat.",
)


def unvoided(roll: Roll) -> Roll:
    if roll.voided:
        raise VOIDED()
    return roll


def cite(decision: Decision, id: str) -> Roll:
    roll = decision.roll(id)
    if roll_disclosure(roll.audience, decision.viewpoint) != "whole":
        raise NOT_SEEN_WHOLE()
    return unvoided(roll)
