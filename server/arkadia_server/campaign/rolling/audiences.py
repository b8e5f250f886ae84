"""Deciding who will see a new roll."""

from collections.abc import Sequence

from arkadia_rules.messages import Message
from arkadia_rules.visibility import DEFAULT_VISIBILITY, Purpose, Visibility
from arkadia_server.campaign.decision import Decision
from arkadia_server.campaign.roll import Audience, Roll
from arkadia_server.refusals import Reason

MOST_OPEN_FIRST: tuple[Visibility, ...] = ("public", "private", "blind", "secret")

ROLL_IN_SECRET = Message("roll in secret", "faire un jet secret")
INVOLVES_HIDDEN = Reason(
    "invalid",
    "This roll involves a hidden character, so it can only be secret.",
    "Ce jet concerne un personnage caché : il ne peut être que secret.",
    field="visibility",
)
GONE_SINCE = Reason(
    "conflict",
    "That roll’s character is no longer at the table.",
    "Le personnage de ce jet n’est plus à la table.",
)
WIDER_THAN_CITED = Reason(
    "invalid",
    "A roll cannot be more visible than the one it cites.",
    "Un jet ne peut pas être plus visible que celui qu’il cite.",
    field="visibility",
)


def audience_of(
    decision: Decision,
    asked: Visibility | None,
    rollers: Sequence[str],
    *,
    purpose: Purpose | None = None,
    others: Sequence[str] = (),
    cited: Sequence[Roll] = (),
) -> Audience:
    """`rollers` are the characters who roll, and `others` those that it also involves."""
    state = decision.state
    hidden = any(map(state.is_hidden, (*rollers, *others)))
    if hidden and not decision.is_gm:
        raise GONE_SINCE()
    widest: Visibility = "secret" if hidden else "public"
    for roll in cited:
        widest = _least_open(widest, roll.audience.effective)
    visibility = asked or _least_open(widest, DEFAULT_VISIBILITY[purpose])
    if _least_open(visibility, widest) != visibility:
        raise INVOLVES_HIDDEN() if hidden else WIDER_THAN_CITED()
    if visibility == "secret":
        decision.require_gm(ROLL_IN_SECRET)
    if visibility != "private":
        return Audience(visibility)

    seats = [state.owner_of(id) for id in rollers] or [
        decision.sender.id if decision.sender else None
    ]
    readers = [
        seat
        for seat in dict.fromkeys(seats)
        if seat
        and all(r.audience.effective == "public" or seat in r.audience.readers for r in cited)
    ]
    return Audience(visibility, tuple(readers))


def _least_open(one: Visibility, other: Visibility) -> Visibility:
    return one if MOST_OPEN_FIRST.index(one) > MOST_OPEN_FIRST.index(other) else other
