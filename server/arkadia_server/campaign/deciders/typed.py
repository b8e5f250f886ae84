"""Typed rolls: text, read against the table, then rolled like any other."""

from typing import Any, NamedTuple

from arkadia_client.protocol.roll_commands import Against, RollDamage, RollText, RollWear
from arkadia_rules import notation
from arkadia_rules.checks import D20, Modifier
from arkadia_rules.codes import Rollable
from arkadia_rules.dice import Edge, dice_thrown, net_edge
from arkadia_rules.free import dice_of
from arkadia_rules.messages import Message
from arkadia_rules.notation import Typed, TypedDamage, TypedFree, TypedTest, TypedWear
from arkadia_server.campaign.deciders.track_names import track_named
from arkadia_server.campaign.decision import MISPLACED, Decision, in_play, refuse_fields
from arkadia_server.campaign.kinds.damage import roll_damage
from arkadia_server.campaign.kinds.free import summed
from arkadia_server.campaign.kinds.test import HIDE_DC, TestResult
from arkadia_server.campaign.kinds.wear import roll_wear, wear_audience
from arkadia_server.campaign.roll import Audience
from arkadia_server.campaign.rolling import modifiers
from arkadia_server.campaign.rolling.audiences import audience_of
from arkadia_server.campaign.rolling.checks import check_of
from arkadia_server.campaign.rolling.dice_source import DiceSource, named
from arkadia_server.campaign.rolling.difficulty import Defences, difficulty_of
from arkadia_server.campaign.state import Character, Request, Track
from arkadia_server.refusals import Reason

BUT_ON_A_TEST = Message("but on a test", "en dehors d’un test")
ON_A_FREE_ROLL = Message("on a free roll", "sur un jet libre")
SAID_TWICE = Reason(
    "invalid",
    "The text gives one {field}, and the command another.",
    "Le texte et la commande se contredisent ({field}).",
)
WHOSE_SKILL = Reason(
    "invalid",
    "The text names a skill, so say which character rolls it.",
    "Le texte cite une compétence : indiquez de quel personnage.",
    field="character",
)


class Reading(NamedTuple):
    """All that a text means here, before any die is thrown."""

    typed: Typed
    character: Character | None
    track: Track | None
    audience: Audience
    edge: Edge
    modifiers: list[Modifier]
    dc: int | None
    against: Defences | None = None
    request: Request | None = None


def read(decision: Decision, command: RollText) -> Reading:
    typed = command.parsed()
    for field in ("visibility", "label"):
        if len({getattr(typed, field), getattr(command, field)} - {None}) > 1:
            raise SAID_TWICE(field=field)
    if not isinstance(typed, TypedTest):
        refuse_fields(command, ["hide_dc", "purpose"], BUT_ON_A_TEST)
    if command.hide_dc:
        decision.require_gm(HIDE_DC)
    edge = net_edge(
        command.advantages + (typed.edge == "advantage"),
        command.disadvantages + (typed.edge == "disadvantage"),
    )
    if isinstance(typed, TypedFree) and edge != "plain":
        raise MISPLACED(field="advantages", context=ON_A_FREE_ROLL)

    asked = typed.visibility or command.visibility
    character = _character(decision, command, typed)
    if isinstance(typed, TypedWear):
        track = track_named(decision, typed.track, character)
        return Reading(
            typed, character, track, wear_audience(decision, track, asked), edge, [], None
        )
    rollers = [character.id] if character else []
    items = [] if isinstance(typed, TypedDamage) else _modifiers(typed, character)
    if request := _request_answered(decision, command, typed, character):
        defence = Against(character=request.target, defence=request.defence)
        dc, against = difficulty_of(decision, request.dc, defence if request.target else None)
        dc = dc if against else request.dc
        audience = audience_of(decision, request.visibility, rollers)
        return Reading(typed, character, None, audience, edge, items, dc, against, request)
    audience = audience_of(decision, asked, rollers, purpose=command.purpose)
    dc = difficulty_of(decision, typed.dc, None)[0] if isinstance(typed, TypedTest) else None
    return Reading(typed, character, None, audience, edge, items, dc)


def roll_text(decision: Decision, command: RollText) -> None:
    typed, character, track, audience, edge, items, dc, against, request = read(decision, command)
    if isinstance(typed, TypedWear | TypedDamage):
        throw: dict[str, Any] = {
            **command.model_dump(include={"note", "commitment", "nonce", "faces"}),
            "visibility": audience.visibility,
            "label": command.label or typed.label,
            "advantages": int(edge == "advantage"),
            "disadvantages": int(edge == "disadvantage"),
        }
        if isinstance(typed, TypedDamage):
            roller = character.id if character else None
            return roll_damage(decision, RollDamage(die=typed.die, character=roller, **throw))
        assert track is not None
        return roll_wear(decision, RollWear(track=track.id, **throw))

    dice = DiceSource(decision, command, audience, physical=command.faces is not None)
    if isinstance(typed, TypedFree):
        faces = dice.faces(dice_of(typed.dice), command.faces)
        result = summed(notation.formula(typed), typed.dice, faces, items)
        return dice.record(named(character), result, typed.label)
    faces = dice.faces(dice_thrown(D20, edge), command.faces)
    test = TestResult(
        check_of(_skill(typed), edge, faces, items),
        decision.state.campaign.settings.naturals_decide,
        dc,
        hide_dc=request.hide_dc if request else command.hide_dc,
        against=against,
        purpose=request.purpose if request else command.purpose,
        request=request.id if request else None,
    )
    label = typed.label or (request.label if request else None)
    return dice.record(named(character), test.judged(), label, day=request.day if request else None)


def _request_answered(
    decision: Decision, command: RollText, typed: Typed, character: Character | None
) -> Request | None:
    """A typed test of a requested skill answers the request, or a blind one would be public."""
    if character is None or not isinstance(typed, TypedTest) or command.hide_dc:
        return None
    skill, asked = _skill(typed), typed.visibility or command.visibility
    for request in decision.state.requests.values():
        is_awaited = character.id in request.awaited and request.skill == skill
        if (
            is_awaited
            and asked in (None, request.visibility)
            and command.purpose in (None, request.purpose)
        ):
            return request
    return None


def _skill(typed: TypedTest) -> Rollable | None:
    return next((term.code for term in typed.terms if term.code), None)


def _character(decision: Decision, command: RollText, typed: Typed) -> Character | None:
    """A player with one character need not say whose skill the text names."""
    if command.character is not None:
        return in_play(decision.own_character(command.character))
    if isinstance(typed, TypedDamage | TypedWear) or not any(term.code for term in typed.terms):
        return None
    own = [
        character
        for character in decision.state.characters.values()
        if character.owner == decision.viewpoint and not character.archived
    ]
    if len(own) != 1:
        raise WHOSE_SKILL()
    return own[0]


def _modifiers(typed: TypedTest | TypedFree, character: Character | None) -> list[Modifier]:
    items = []
    for term in typed.terms:
        if term.code and character:
            score = modifiers.skill(character, term.code).value
            items.append(Modifier("skill", term.code, term.value * score))
        else:
            items.append(Modifier("circumstance", "", term.value))
    if character and isinstance(typed, TypedTest):
        items += modifiers.lasting(character, [term.code for term in typed.terms if term.code])
    return items
