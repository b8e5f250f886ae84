"""Amending a roll: the faces stay, and the verdict is worked out again."""

from collections.abc import Sequence

from msgspec.structs import replace

from arkadia_client.protocol.roll_commands import RollAmend
from arkadia_rules.checks import D20, Modifier
from arkadia_rules.damage import judge_damage
from arkadia_rules.dice import check_faces, dice_thrown
from arkadia_rules.free import dice_of
from arkadia_rules.messages import Message
from arkadia_server.campaign.deciders.dependants import revisable
from arkadia_server.campaign.decision import NOTHING_TO_CHANGE, Decision, refuse_fields
from arkadia_server.campaign.events import RollAmended
from arkadia_server.campaign.roll import (
    AnyResult,
    Check,
    DamageResult,
    FreeResult,
    Named,
    OpposedResult,
    Roll,
    TestResult,
)
from arkadia_server.campaign.rolling import modifiers, opposed, tests, typed
from arkadia_server.campaign.state import Character
from arkadia_server.refusals import Reason

ON_THIS_ROLL = Message("on this kind of roll", "sur ce genre de jet")
SERVER_FACES = Reason(
    "invalid",
    "faces: the face of a server die can never be changed.",
    "La face d’un dé du serveur ne peut jamais être changée.",
)
HIDDEN_SINCE = Reason(
    "conflict",
    "skill: this roll’s character is now hidden, and another skill would show its sheet.",
    "Le personnage de ce jet est maintenant caché : une autre compétence dévoilerait sa fiche.",
)
WHICH_SIDE = Reason(
    "invalid",
    "side: say which test of this opposed roll to amend, `first` or `second`.",
    "Indiquez quel côté de cette opposition corriger (side : first ou second).",
)
CITED_SIDE = Reason(
    "invalid",
    "side: this side cites an earlier test. Void the opposed test, then amend that one.",
    "Ce côté cite un test antérieur. Annulez l’opposition, puis corrigez ce test.",
)


def amend(decision: Decision, command: RollAmend) -> None:
    roll = revisable(decision, command.roll)
    if (command.dc, command.modifiers, command.skill, command.faces) == (None,) * 4:
        raise NOTHING_TO_CHANGE()
    seen = roll.audience.effective != "secret"
    if command.skill and seen and any(map(decision.state.is_hidden, roll.characters())):
        raise HIDDEN_SINCE()
    amended = replace(roll, result=_result(decision, roll, command), overruled=False)
    decision.emit(RollAmended(amended, roll, command.note))


def _result(decision: Decision, roll: Roll, command: RollAmend) -> AnyResult:
    result = roll.result
    if isinstance(result, OpposedResult):
        return _opposed(decision, result, command)
    refuse_fields(command, ["side"], ON_THIS_ROLL)

    if isinstance(result, TestResult):
        if result.dc is None:
            refuse_fields(command, ["dc"], ON_THIS_ROLL)
        check = _check(decision, result.check, roll.character, command, physical=roll.physical)
        dc = result.dc if command.dc is None else command.dc
        return tests.judged(replace(result, check=check, dc=dc))

    refuse_fields(command, ["dc", "skill"], ON_THIS_ROLL)
    if isinstance(result, DamageResult):
        refuse_fields(command, ["modifiers"], ON_THIS_ROLL)
        dice = dice_thrown(result.die, result.edge)
        faces = _faces(command, result.faces, dice, physical=roll.physical)
        kept, outcome = judge_damage(faces, result.edge)
        return replace(result, faces=faces, kept=kept, outcome=outcome)

    assert isinstance(result, FreeResult)
    faces = _faces(command, result.faces, dice_of(result.dice), physical=roll.physical)
    return typed.summed(result.formula, result.dice, faces, _modifiers(result.modifiers, command))


def _opposed(decision: Decision, result: OpposedResult, command: RollAmend) -> OpposedResult:
    refuse_fields(command, ["dc"], ON_THIS_ROLL)
    if command.side is None:
        raise WHICH_SIDE()
    side = result.first if command.side == "first" else result.second
    if side.cites:
        raise CITED_SIDE()
    check = _check(decision, side.check, side.character, command, physical=side.physical)
    amended = opposed.contender(side.character, check, physical=side.physical)
    first, second = (amended, result.second) if side is result.first else (result.first, amended)
    settled = opposed.settled(
        first, second, result.attacker, decision.environment.throw, result.coin
    )
    return replace(settled, purpose=result.purpose)


def _check(
    decision: Decision, check: Check, character: Named | None, command: RollAmend, *, physical: bool
) -> Check:
    items = _modifiers(check.modifiers, command)
    if command.skill is not None:
        if character is None:
            refuse_fields(command, ["skill"], ON_THIS_ROLL)
        else:
            items = _with_skill(decision.character(character.id), check, command, items)
    faces = _faces(command, check.faces, dice_thrown(D20, check.edge), physical=physical)
    return tests.check_of(command.skill or check.skill, check.edge, faces, items)


def _with_skill(
    sheet: Character, check: Check, command: RollAmend, items: Sequence[Modifier]
) -> list[Modifier]:
    """The lasting talents and conditions follow the skill, unless `modifiers` says it all."""
    assert command.skill is not None
    items = [item for item in items if item.kind != "skill"]
    if command.modifiers is None:
        old = modifiers.lasting(sheet, [check.skill] if check.skill else [])
        new = modifiers.lasting(sheet, [command.skill])
        items = [item for item in items if item in new or item not in old]
        items += [item for item in new if item not in old and item not in items]
    return [modifiers.skill(sheet, command.skill), *items]


def _modifiers(old: Sequence[Modifier], command: RollAmend) -> list[Modifier]:
    if command.modifiers is None:
        return list(old)
    return [item for item in old if item.kind == "skill"] + modifiers.given(command.modifiers)


def _faces(
    command: RollAmend, old: tuple[int, ...], dice: Sequence[int], *, physical: bool
) -> tuple[int, ...]:
    if command.faces is None:
        return old
    if not physical:
        raise SERVER_FACES()
    check_faces(command.faces, dice)
    return tuple(command.faces)
