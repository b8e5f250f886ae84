"""Opposed tests."""

from collections.abc import Callable

from msgspec.structs import replace

from arkadia_client.protocol.roll_commands import OpposedSide, RollOpposed
from arkadia_rules.checks import D20, Side, coin_side, is_natural, winner
from arkadia_rules.dice import dice_thrown, net_edge
from arkadia_rules.messages import Message
from arkadia_server.campaign.decision import MISPLACED, MISSING, Decision, in_play, refuse_fields
from arkadia_server.campaign.roll import Check, Contender, Named, OpposedResult, Roll, TestResult
from arkadia_server.campaign.rolling import modifiers
from arkadia_server.campaign.rolling.audiences import audience_of
from arkadia_server.campaign.rolling.citing import cite
from arkadia_server.campaign.rolling.dice_source import DiceSource, named
from arkadia_server.campaign.rolling.tests import check_of
from arkadia_server.campaign.state import Character
from arkadia_server.refusals import Reason

ON_A_CITED_SIDE = Message("on a side that cites a roll", "pour un côté qui cite un jet")
OPPOSE_OTHERS = Message("oppose two other characters", "opposer deux autres personnages")
NOT_A_TEST = Reason(
    "invalid", "roll: only a test can be opposed.", "On ne peut s’opposer qu’à un test."
)
AGAINST_ITSELF = Reason(
    "invalid", "A roll cannot be opposed to itself.", "Un jet ne peut pas s’opposer à lui-même."
)


def roll_opposed(decision: Decision, command: RollOpposed) -> None:
    sides = (command.first, command.second)
    sources = [
        _source(decision, command.first, "first"),
        _source(decision, command.second, "second"),
    ]
    cited = [source for source in sources if isinstance(source, Roll)]
    if len(cited) == 2 and cited[0].id == cited[1].id:
        raise AGAINST_ITSELF()
    characters = [s.character if isinstance(s, Roll) else named(s) for s in sources]
    rollers = [character.id for character in characters if character]
    if decision.viewpoint not in map(decision.state.owner_of, rollers):
        decision.require_gm(OPPOSE_OTHERS)

    audience = audience_of(
        decision,
        command.visibility,
        rollers,
        purpose=command.purpose,
        cited=cited,
    )
    dice = DiceSource(
        decision, command, audience, physical=any(side.faces is not None for side in sides)
    )
    first, second = (
        _thrown(dice, side, source) for side, source in zip(sides, sources, strict=True)
    )
    result = settled(first, second, command.attacker, dice.throw)
    dice.record(first.character, replace(result, purpose=command.purpose))


def contender(
    character: Named | None, check: Check, *, physical: bool, cites: str | None = None
) -> Contender:
    return Contender(character, check, physical, is_natural(check.kept), cites)


def settled(
    first: Contender,
    second: Contender,
    attacker: Side | None,
    throw: Callable[[int], int],
    tossed: Side | None = None,
) -> OpposedResult:
    """A coin already `tossed` is not tossed again."""
    outcome = winner(first.check.total, second.check.total, attacker)
    if outcome is not None:
        return OpposedResult(first, second, attacker, outcome)
    coin = tossed or coin_side(throw(2))
    return OpposedResult(first, second, attacker, coin, coin)


def _source(decision: Decision, side: OpposedSide, name: Side) -> Roll | Character:
    if side.roll is None:
        if side.character is None:
            raise MISSING(field=f"{name}.character")
        if side.skill is None:
            raise MISSING(field=f"{name}.skill")
        return in_play(decision.own_character(side.character))
    refuse_fields(side, ["character", "skill", "using", "modifiers", "faces"], ON_A_CITED_SIDE)
    if side.advantages or side.disadvantages:
        raise MISPLACED(field="advantages", context=ON_A_CITED_SIDE)
    roll = cite(decision, side.roll)
    if not isinstance(roll.result, TestResult):
        raise NOT_A_TEST()
    return roll


def _thrown(dice: DiceSource, side: OpposedSide, source: Roll | Character) -> Contender:
    if isinstance(source, Roll):
        assert isinstance(source.result, TestResult)
        check = source.result.check
        return contender(source.character, check, physical=source.physical, cites=source.id)
    assert side.skill is not None
    items = modifiers.for_test(source, side.skill, side.using, side.modifiers)
    edge = net_edge(side.advantages, side.disadvantages)
    check = check_of(side.skill, edge, dice.faces(dice_thrown(D20, edge), side.faces), items)
    return contender(named(source), check, physical=side.faces is not None)
