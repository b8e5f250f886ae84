"""Damage rolls, which hurt nobody until the GM applies them."""

from collections.abc import Sequence
from typing import ClassVar, Self, get_args

from msgspec.structs import replace

from arkadia_client.protocol.kinds.damage import DamageRoll
from arkadia_client.protocol.kinds.views import WholeRoll
from arkadia_client.protocol.roll_commands import RollAmend, RollDamage
from arkadia_rules.damage import Severity, judge_damage
from arkadia_rules.dice import Edge, dice_thrown, net_edge
from arkadia_server.campaign.blows import as_seen
from arkadia_server.campaign.decision import Decision, in_play, refuse_fields
from arkadia_server.campaign.kinds.interface import Deciders, Kind
from arkadia_server.campaign.kinds.opposed import OpposedResult
from arkadia_server.campaign.kinds.test import TestResult
from arkadia_server.campaign.roll import Named, Rename, Roll
from arkadia_server.campaign.rolling import blow_rules
from arkadia_server.campaign.rolling.amending import ON_THIS_ROLL, amended_faces
from arkadia_server.campaign.rolling.audiences import audience_of
from arkadia_server.campaign.rolling.citing import cite
from arkadia_server.campaign.rolling.dice_source import DiceSource, named
from arkadia_server.campaign.state import Character
from arkadia_server.refusals import Reason

NOT_AN_ATTACK = Reason(
    "invalid",
    "The cause of damage must be a test or an opposed test.",
    "La cause des dégâts doit être un test ou un test en opposition.",
    field="cause",
)
NOT_THE_ATTACKER = Reason(
    "forbidden",
    "Only the attacker’s player or the GM rolls an attack’s damage.",
    "Seuls le joueur de l’attaquant et le MJ lancent les dégâts d’une attaque.",
)
OTHER_TARGET = Reason(
    "invalid",
    "This attack’s target is {name}, so its damage cannot go to another.",
    "Cette attaque vise {name} : ses dégâts ne peuvent pas aller à une autre cible.",
    field="target",
)


class DamageResult(Kind, frozen=True, tag="damage"):
    die: int
    edge: Edge
    faces: tuple[int, ...]
    kept: int
    outcome: Severity
    target: Named | None = None
    cause: str | None = None

    OUTCOMES: ClassVar[tuple[str, ...]] = get_args(Severity)

    @staticmethod
    def deciders() -> Deciders:
        return {"roll.damage": roll_damage}

    def view(self, common: WholeRoll, viewpoint: str) -> DamageRoll:
        return {
            **common,
            "kind": "damage",
            "die": self.die,
            "edge": self.edge,
            "faces": list(self.faces),
            "kept": self.kept,
            "outcome": self.outcome,
            "target": self.target.id if self.target else None,
            "target_name": self.target.name if self.target else None,
            "cause": self.cause,
        }

    def is_same_for_all(self) -> bool:
        return True

    def others(self) -> Sequence[Named | None]:
        return (self.target,)

    def cited(self) -> Sequence[str]:
        return (self.cause,) if self.cause else ()

    def renamed(self, rename: Rename) -> Self:
        return replace(self, target=rename(self.target))

    def as_damage(self) -> Severity:
        return self.outcome

    def amended(self, decision: Decision, roll: Roll, command: RollAmend) -> Kind:
        refuse_fields(command, ["side", "dc", "skill", "modifiers"], ON_THIS_ROLL)
        dice = dice_thrown(self.die, self.edge)
        faces = amended_faces(command, self.faces, dice, physical=roll.physical)
        kept, outcome = judge_damage(faces, self.edge)
        return replace(self, faces=faces, kept=kept, outcome=outcome)


def roll_damage(decision: Decision, command: RollDamage) -> None:
    character = target = None
    if command.character is not None:
        character = in_play(decision.own_character(command.character))
    if command.target is not None:
        target = in_play(decision.character(command.target))
    cited = [] if command.cause is None else [cite(decision, command.cause)]
    attack = _attack_awaiting_damage(decision, cited[0], command) if cited else None
    cause = attack.id if attack else None
    target = _victim(decision, attack, target) if attack else target

    rollers = [character.id] if character else []
    others = [target.id] if target else []
    audience = audience_of(decision, command.visibility, rollers, others=others, cited=cited)
    dice = DiceSource(decision, command, audience, physical=command.faces is not None)
    edge = net_edge(command.advantages, command.disadvantages)
    faces = dice.faces(dice_thrown(command.die, edge), command.faces)
    kept, outcome = judge_damage(faces, edge)
    result = DamageResult(command.die, edge, faces, kept, outcome, named(target), cause)
    dice.record(named(character), result)


def _attack_awaiting_damage(decision: Decision, cause: Roll, command: RollDamage) -> Roll:
    """The cause itself or, if that is a reaction, the attack that it answered."""
    if not isinstance(cause.result, TestResult | OpposedResult):
        raise NOT_AN_ATTACK()
    blow = blow_rules.blow_around(decision, cause) or blow_rules.load_blow(decision, cause)
    attack = cite(decision, blow.attack.id)
    if isinstance(attack.result, TestResult | OpposedResult) and attack.result.fails(
        command.character
    ):
        raise blow_rules.MISSED()
    blow_rules.require_hit(decision, blow)
    is_on_a_group = isinstance(attack.result, TestResult) and attack.result.outcome is None
    if as_seen(decision.state, blow, decision.viewpoint).damages and not is_on_a_group:
        raise blow_rules.HAS_DAMAGE()
    attacker = decision.state.owner_of(attack.character.id if attack.character else None)
    if attack.result.as_attack() and not (decision.is_gm or attacker == decision.viewpoint):
        raise NOT_THE_ATTACKER()
    return attack


def _victim(decision: Decision, attack: Roll, given: Character | None) -> Character | None:
    """The attack's own target, unless the GM names another, or it has left the table since."""
    blow = attack.result.as_attack()
    if blow is None or blow.target is None:
        return given
    if given and given.id != blow.target.id and not decision.is_gm:
        raise OTHER_TARGET(name=blow.target.name)
    target = decision.state.characters[blow.target.id]
    has_left = target.archived or (target.hidden and attack.audience.effective != "secret")
    return given or (None if has_left else target)
