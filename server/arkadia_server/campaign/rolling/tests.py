"""Tests: a d20 against a difficulty."""

from collections.abc import Sequence

from msgspec.structs import replace

from arkadia_client.protocol.roll_commands import Against, RollTest
from arkadia_rules.checks import D20, Modifier, is_natural, judge, total_of
from arkadia_rules.codes import Rollable
from arkadia_rules.dice import Edge, dice_thrown, keep, net_edge
from arkadia_rules.messages import Message
from arkadia_rules.text import fold
from arkadia_server.campaign.deciders.requests import still_open
from arkadia_server.campaign.decision import MISSING, Decision, in_play, refuse_fields
from arkadia_server.campaign.roll import Check, TestResult, Wielded
from arkadia_server.campaign.rolling import modifiers
from arkadia_server.campaign.rolling.audiences import audience_of
from arkadia_server.campaign.rolling.dice_source import DiceSource, named
from arkadia_server.campaign.rolling.difficulty import difficulty_of
from arkadia_server.campaign.state import Character, Weapon
from arkadia_server.refusals import Reason

HIDE_DC = Message("hide a DC", "cacher une difficulté")
ROLL_BARE = Message("roll a test with no character", "faire un test sans personnage")
WITHOUT_CHARACTER = Message("without a character", "sans personnage")
WITH_A_REQUEST = Message("in the answer to a request", "dans la réponse à une demande")
SET_BY_THE_REQUEST = ["skill", "dc", "against", "hide_dc", "purpose", "visibility", "weapon"]
NOT_ASKED = Reason(
    "invalid",
    "character: this request does not ask {name}.",
    "Cette demande ne s’adresse pas à {name}.",
)
ANSWERED = Reason(
    "conflict",
    "{name} has already answered this request.",
    "{name} a déjà répondu à cette demande.",
)
NO_WEAPON = Reason(
    "not_found",
    "This character has no weapon named “{name}”.",
    "Ce personnage n’a pas d’arme nommée « {name} ».",
)


def roll_test(decision: Decision, command: RollTest) -> None:
    if command.hide_dc:
        decision.require_gm(HIDE_DC)
    character = None
    if command.character is not None:
        character = in_play(decision.own_character(command.character))
    if command.request is not None:
        command = _as_requested(decision, command, command.request, character)

    weapon = _weapon(character, command.weapon) if character and command.weapon else None
    skill = command.skill or (weapon.skill if weapon else None)
    if character is None:
        refuse_fields(command, ["skill", "using", "weapon"], WITHOUT_CHARACTER)
        decision.require_gm(ROLL_BARE)
        items = modifiers.given(command.modifiers)
    elif skill is None:
        raise MISSING(field="skill")
    else:
        items = modifiers.for_test(character, skill, command.using, command.modifiers)

    dc, against = difficulty_of(decision, command.dc, command.against)
    audience = audience_of(
        decision,
        command.visibility,
        [character.id] if character else [],
        purpose=command.purpose,
        others=[defender.character.id for defender in against.defenders] if against else (),
    )
    source = DiceSource(decision, command, audience, physical=command.faces is not None)
    edge = net_edge(command.advantages, command.disadvantages)
    result = TestResult(
        check_of(skill, edge, source.faces(dice_thrown(D20, edge), command.faces), items),
        decision.state.campaign.settings.naturals_decide,
        dc,
        hide_dc=command.hide_dc,
        against=against,
        purpose=command.purpose,
        request=command.request,
        weapon=Wielded(weapon.name, weapon.die) if weapon else None,
    )
    source.record(named(character), judged(result))


def check_of(
    skill: Rollable | None, edge: Edge, faces: tuple[int, ...], items: Sequence[Modifier]
) -> Check:
    kept = keep(faces, edge)
    return Check(skill, edge, faces, kept, tuple(items), total_of(kept, items))


def judged(test: TestResult) -> TestResult:
    """The test with its verdict, by the settings that it carries."""
    kept, total, naturals_decide = test.check.kept, test.check.total, test.naturals_decide
    if test.dc is not None:
        outcome, critical = judge(kept, total, test.dc, naturals_decide=naturals_decide)
        return replace(test, outcome=outcome, critical=critical)
    assert test.against is not None
    beats = tuple(
        defender.character.id
        for defender in test.against.defenders
        if judge(kept, total, defender.value, naturals_decide=naturals_decide).outcome == "success"
    )
    return replace(test, beats=beats, critical=naturals_decide and is_natural(kept))


def _as_requested(
    decision: Decision, answer: RollTest, id: str, character: Character | None
) -> RollTest:
    refuse_fields(answer, SET_BY_THE_REQUEST, WITH_A_REQUEST)
    if character is None:
        raise MISSING(field="character")
    request = still_open(decision, id)
    if character.id not in request.characters:
        raise NOT_ASKED(name=character.name)
    if character.id not in request.awaited:
        raise ANSWERED(name=character.name)
    against = Against(character=request.target, defence=request.defence)
    return answer.model_copy(
        update={
            "skill": request.skill,
            "dc": request.dc,
            "against": against if request.target else None,
            "hide_dc": request.hide_dc,
            "purpose": request.purpose,
            "visibility": request.visibility,
            "label": answer.label or request.label,
        }
    )


def _weapon(character: Character, name: str) -> Weapon:
    for weapon in character.weapons:
        if fold(weapon.name) == fold(name):
            return weapon
    raise NO_WEAPON(name=name)
