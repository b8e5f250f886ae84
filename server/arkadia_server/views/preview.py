"""What a typed roll would do."""

from typing import assert_type

from arkadia_client.protocol.answers import Preview
from arkadia_client.protocol.roll_commands import RollText
from arkadia_rules import notation
from arkadia_rules.checks import D20, total_of
from arkadia_rules.dice import dice_thrown
from arkadia_rules.free import dice_of
from arkadia_rules.messages import RuleError
from arkadia_rules.odds import success_odds
from arkadia_server.campaign.decide import refusal_for, refuse_display
from arkadia_server.campaign.deciders.typed import read
from arkadia_server.campaign.decision import Decision
from arkadia_server.campaign.rolling import modifiers
from arkadia_server.views.state import question_view, track_view


def preview(decision: Decision, command: RollText) -> Preview:
    refuse_display(decision)
    try:
        typed, character, track, audience, edge, items, dc, _, request = read(decision, command)
    except RuleError as error:
        raise refusal_for(error) from None
    view: Preview = {
        "kind": "test",
        "text": notation.spell(typed),
        "character": character.id if character else None,
        "visibility": audience.visibility,
        "label": typed.label,
        "edge": edge,
        "dice": list(dice_thrown(D20, edge)),
        "modifiers": modifiers.views(items),
    }
    if isinstance(typed, notation.TypedFree):
        return {**view, "kind": "free", "dice": list(dice_of(typed.dice))}
    if isinstance(typed, notation.TypedDamage):
        return {**view, "kind": "damage", "dice": list(dice_thrown(typed.die, edge))}
    if isinstance(typed, notation.TypedWear):
        assert track is not None
        seen = track_view(decision.state, track.id, decision.viewpoint)
        die = seen.get("die") if seen else None
        dice = list(dice_thrown(die, edge)) if die else []
        return {**view, "kind": "wear", "track": track.id, "dice": dice}
    assert_type(typed, notation.TypedTest)  # a new typed kind must not pass for a test
    if request:
        asked = question_view(decision.state, request.id, decision.viewpoint)
        dc = asked.get("dc") if asked else None
        view |= {"request": request.id, "label": typed.label or request.label}
    if dc is None:
        return view
    naturals_decide = decision.state.campaign.settings.naturals_decide
    odds = success_odds(total_of(0, items), dc, edge, naturals_decide=naturals_decide)
    return {**view, "dc": dc, "odds": float(odds)}
