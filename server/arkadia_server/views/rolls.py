"""A roll, as one viewpoint sees it."""

# The extra checks refuse `**base` in a view that has optional fields.
# mypy: no-extra-checks

from collections.abc import Sequence
from typing import assert_never, cast

from arkadia_client.protocol import rolls as wire
from arkadia_client.protocol.kinds.opposed import SideView
from arkadia_client.protocol.kinds.views import AgainstView, CheckView, ModifierView, WholeRoll
from arkadia_rules.checks import Modifier
from arkadia_server.campaign.disclosure import roll_disclosure
from arkadia_server.campaign.roll import (
    Check,
    Contender,
    DamageResult,
    Defences,
    FreeResult,
    OpposedResult,
    Roll,
    TestResult,
    WearResult,
)
from arkadia_server.records import GM


def roll_view(roll: Roll, viewpoint: str) -> wire.RollView | None:
    disclosure = roll_disclosure(roll.audience, viewpoint)
    if disclosure == "whole":
        return whole_roll(roll, viewpoint)
    if disclosure == "nothing":
        return None
    return {
        "id": roll.id,
        "kind": cast(wire.RollKind, roll.result.__struct_config__.tag),
        "visibility": roll.audience.visibility,
        "character": roll.character.id if roll.character else None,
        "voided": roll.voided,
        "masked": True,
    }


def hides_nothing(roll: Roll) -> bool:
    """Every viewpoint has the same view of it, which then need be built only once."""
    if roll.audience.visibility != "public" or roll.note is not None:
        return False
    match result := roll.result:
        case TestResult():
            return not (result.hide_dc or result.against)
        case OpposedResult() | DamageResult() | WearResult() | FreeResult():
            return True
        case _:
            assert_never(result)


def whole_roll(roll: Roll, viewpoint: str) -> wire.OpenRoll:
    """Still less its note and any DC that this viewpoint may not know."""
    common: WholeRoll = {
        "id": roll.id,
        "visibility": roll.audience.visibility,
        "character": roll.character.id if roll.character else None,
        "voided": roll.voided,
        "masked": False,
        "at": roll.at,
        "seat": roll.seat,
        "session": roll.session,
        "character_name": roll.character.name if roll.character else None,
        "label": roll.label,
        "physical": roll.physical,
        "revealed": roll.audience.revealed,
        "overruled": roll.overruled,
    }
    if proof := roll.proof:
        common["proof"] = {"commitment": proof.commitment, "key": proof.key, "nonce": proof.nonce}
    if viewpoint == GM and roll.note is not None:
        common["note"] = roll.note

    match result := roll.result:
        case TestResult():
            return _test(common, result, viewpoint)
        case OpposedResult():
            return _opposed(common, result)
        case DamageResult():
            return _damage(common, result)
        case WearResult():
            return _wear(common, result)
        case FreeResult():
            return _free(common, result)
        case _:
            assert_never(result)


def modifier_views(modifiers: Sequence[Modifier]) -> list[ModifierView]:
    return [{"kind": item.kind, "label": item.label, "value": item.value} for item in modifiers]


def _check(check: Check) -> CheckView:
    return {
        "skill": check.skill,
        "edge": check.edge,
        "faces": list(check.faces),
        "kept": check.kept,
        "modifiers": modifier_views(check.modifiers),
        "total": check.total,
    }


def _test(common: WholeRoll, test: TestResult, viewpoint: str) -> wire.TestRoll:
    reads_defence = test.against is None or test.against.defenders[0].owner == viewpoint
    knows_dc = viewpoint == GM or (reads_defence and not test.hide_dc)
    view: wire.TestRoll = {
        **common,
        **_check(test.check),
        "kind": "test",
        "dc": test.dc if knows_dc else None,
        "outcome": test.outcome,
        "critical": test.critical,
        "naturals_decide": test.naturals_decide,
    }
    if test.purpose:
        view["purpose"] = test.purpose
    if test.request:
        view["request"] = test.request
    if test.weapon:
        view["weapon"] = {"name": test.weapon.name, "die": test.weapon.die}
    if test.against:
        view["against"] = _against(test.against)
    if viewpoint == GM and test.hide_dc:
        view["hide_dc"] = True
    if viewpoint == GM and test.against and test.against.several:
        view["beats"] = list(test.beats)
    return view


def _against(against: Defences) -> AgainstView:
    characters = [defender.character for defender in against.defenders]
    if against.several:
        return {"defence": against.defence, "characters": [each.id for each in characters]}
    target = characters[0]
    return {"defence": against.defence, "character": target.id, "character_name": target.name}


def _opposed(common: WholeRoll, opposed: OpposedResult) -> wire.OpposedRoll:
    view: wire.OpposedRoll = {
        **common,
        "kind": "opposed",
        "first": _side(opposed.first),
        "second": _side(opposed.second),
        "attacker": opposed.attacker,
        "coin": opposed.coin is not None,
        "outcome": opposed.outcome,
    }
    if opposed.purpose:
        view["purpose"] = opposed.purpose
    return view


def _side(side: Contender) -> SideView:
    return {
        **_check(side.check),
        "character": side.character.id if side.character else None,
        "character_name": side.character.name if side.character else None,
        "roll": side.cites,
        "physical": side.physical,
        "critical": side.natural,
    }


def _damage(common: WholeRoll, damage: DamageResult) -> wire.DamageRoll:
    return {
        **common,
        "kind": "damage",
        "die": damage.die,
        "edge": damage.edge,
        "faces": list(damage.faces),
        "kept": damage.kept,
        "outcome": damage.outcome,
        "target": damage.target.id if damage.target else None,
        "target_name": damage.target.name if damage.target else None,
        "cause": damage.cause,
    }


def _wear(common: WholeRoll, wear: WearResult) -> wire.WearRoll:
    return {
        **common,
        "kind": "wear",
        "track": wear.track.id,
        "track_name": wear.track.name,
        "die": wear.die,
        "threshold": wear.threshold,
        "edge": wear.edge,
        "faces": list(wear.faces),
        "kept": wear.kept,
        "die_after": wear.die_after,
        "outcome": wear.outcome,
        "wear_ends": wear.ends,
    }


def _free(common: WholeRoll, free: FreeResult) -> wire.FreeRoll:
    return {
        **common,
        "kind": "free",
        "formula": free.formula,
        "dice": [
            {
                "count": g.count,
                "sides": g.sides,
                "sign": g.sign,
                "keep": g.keep,
                "highest": g.highest,
            }
            for g in free.dice
        ],
        "faces": list(free.faces),
        "dropped": list(free.dropped),
        "modifiers": modifier_views(free.modifiers),
        "total": free.total,
        "outcome": None,
    }
