"""The parts of a roll that an amendment may change: modifiers, the skill, and physical faces."""

from collections.abc import Sequence

from arkadia_client.protocol.roll_commands import RollAmend
from arkadia_rules.checks import D20, Modifier
from arkadia_rules.dice import check_faces, dice_thrown
from arkadia_rules.messages import Message
from arkadia_server.campaign.decision import Decision, refuse_fields
from arkadia_server.campaign.events import CharacterAdded, CharacterEdited
from arkadia_server.campaign.roll import Named, Roll
from arkadia_server.campaign.rolling import modifiers
from arkadia_server.campaign.rolling.checks import Check, check_of
from arkadia_server.campaign.state import Character
from arkadia_server.refusals import Reason

ON_THIS_ROLL = Message("on this kind of roll", "sur ce genre de jet")
SERVER_FACES = Reason(
    "invalid",
    "The faces of the server’s dice can never be changed.",
    "La face d’un dé du serveur ne peut jamais être changée.",
    field="faces",
)
HIDDEN_SINCE = Reason(
    "conflict",
    "This roll’s character is now hidden, and another skill would show its sheet.",
    "Le personnage de ce jet est maintenant caché : une autre compétence dévoilerait sa fiche.",
    field="skill",
)


def amended_check(
    decision: Decision,
    roll: Roll,
    check: Check,
    character: Named | None,
    command: RollAmend,
    *,
    physical: bool,
) -> Check:
    items = amended_modifiers(check.modifiers, command)
    if character is None:
        refuse_fields(command, ["skill"], ON_THIS_ROLL)
    elif command.skill is not None:
        is_seen = roll.audience.effective != "secret"
        if is_seen and any(map(decision.state.is_hidden, roll.characters())):
            raise HIDDEN_SINCE()
        then, today = _sheet_at(decision, roll, character.id), decision.character(character.id)
        # A former owner may still read this roll, and must learn nothing of today's sheet.
        sheet = today if today.owner == then.owner else then
        old = modifiers.lasting(then, [check.skill] if check.skill else [])
        new = modifiers.lasting(sheet, [command.skill])
        items = [
            item for item in items if item.kind != "skill" and (item in new or item not in old)
        ]
        shared = modifiers.lasting(sheet, [check.skill] if check.skill else [])
        items += [
            item for item in new if item not in items and not (item in shared and item in old)
        ]
        items.insert(0, modifiers.skill(sheet, command.skill))
    faces = amended_faces(command, check.faces, dice_thrown(D20, check.edge), physical=physical)
    return check_of(command.skill or check.skill, check.edge, faces, items)


def amended_modifiers(old: Sequence[Modifier], command: RollAmend) -> list[Modifier]:
    if command.modifiers is None:
        return list(old)
    return [item for item in old if item.kind == "skill"] + modifiers.given(command.modifiers)


def amended_faces(
    command: RollAmend, old: tuple[int, ...], dice: Sequence[int], *, physical: bool
) -> tuple[int, ...]:
    if command.faces is None:
        return old
    if not physical:
        raise SERVER_FACES()
    check_faces(command.faces, dice)
    return tuple(command.faces)


def _sheet_at(decision: Decision, roll: Roll, character: str) -> Character:
    later = {event.id for event in decision.events_about(character, since=roll.id)}
    return next(
        event.fact.character
        for event in reversed(decision.events_about(character))
        if isinstance(event.fact, CharacterAdded | CharacterEdited) and event.id not in later
    )
