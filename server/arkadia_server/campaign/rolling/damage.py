"""Damage rolls, which hurt nobody until the GM applies them."""

from arkadia_client.protocol.roll_commands import RollDamage
from arkadia_rules.damage import judge_damage
from arkadia_rules.dice import dice_thrown, net_edge
from arkadia_server.campaign.decision import Decision, in_play
from arkadia_server.campaign.roll import DamageResult, OpposedResult, TestResult
from arkadia_server.campaign.rolling.audiences import audience_of
from arkadia_server.campaign.rolling.citing import cite
from arkadia_server.campaign.rolling.dice_source import DiceSource, named
from arkadia_server.refusals import Reason

NOT_AN_ATTACK = Reason(
    "invalid",
    "cause: an attack is a test or an opposed test.",
    "Une attaque est un test ou un test en opposition.",
)


def roll_damage(decision: Decision, command: RollDamage) -> None:
    character = target = None
    if command.character is not None:
        character = in_play(decision.own_character(command.character))
    if command.target is not None:
        target = in_play(decision.character(command.target))
    cited = [] if command.cause is None else [cite(decision, command.cause)]
    if not all(isinstance(roll.result, TestResult | OpposedResult) for roll in cited):
        raise NOT_AN_ATTACK()

    rollers = [character.id] if character else []
    others = [target.id] if target else []
    audience = audience_of(decision, command.visibility, rollers, others=others, cited=cited)
    source = DiceSource(decision, command, audience, physical=command.faces is not None)
    edge = net_edge(command.advantages, command.disadvantages)
    faces = source.faces(dice_thrown(command.die, edge), command.faces)
    kept, outcome = judge_damage(faces, edge)
    result = DamageResult(command.die, edge, faces, kept, outcome, named(target), command.cause)
    source.record(named(character), result)
