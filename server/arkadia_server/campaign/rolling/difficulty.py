"""What a test must reach: a DC, or a defence."""

from msgspec import Struct

from arkadia_client.protocol.kinds.views import AgainstView
from arkadia_client.protocol.roll_commands import Against
from arkadia_rules.codes import Defence
from arkadia_rules.messages import Message
from arkadia_server.campaign.decision import MISPLACED, MISSING, Decision, in_play, refuse_fields
from arkadia_server.campaign.roll import Named
from arkadia_server.campaign.state import Character

AGAINST_A_DEFENCE = Message("against a defence", "contre une défense")
AGAINST_SEVERAL = Message("against several characters", "contre plusieurs personnages")
ROLL_AGAINST_SEVERAL = Message(
    "roll against several characters", "lancer contre plusieurs personnages"
)


class Defender(Struct, frozen=True):
    character: Named
    owner: str | None
    value: int


class Defences(Struct, frozen=True):
    defence: Defence
    defenders: tuple[Defender, ...]
    several: bool  # asked of a list, so the roll has no single outcome

    def view(self) -> AgainstView:
        characters = [defender.character for defender in self.defenders]
        if self.several:
            return {"defence": self.defence, "characters": [each.id for each in characters]}
        target = characters[0]
        return {"defence": self.defence, "character": target.id, "character_name": target.name}


def difficulty_of(
    decision: Decision, dc: int | None, against: Against | None
) -> tuple[int | None, Defences | None]:
    """The DC, which is None against several characters, and whose defence it is."""
    if against is None:
        return decision.state.campaign.settings.default_dc if dc is None else dc, None
    if dc is not None:
        raise MISPLACED(field="dc", context=AGAINST_A_DEFENCE)

    if against.characters is not None:
        decision.require_gm(ROLL_AGAINST_SEVERAL)
        refuse_fields(against, ["character"], AGAINST_SEVERAL)
        defence = against.defence or "PERCEPTION"
        group = [_defender(character, defence) for character in decision.group(against.characters)]
        return None, Defences(defence, tuple(group), several=True)

    if against.character is None:
        raise MISSING(field="against.character")
    if against.defence is None:
        raise MISSING(field="against.defence")
    defender = _defender(in_play(decision.character(against.character)), against.defence)
    return defender.value, Defences(against.defence, (defender,), several=False)


def _defender(character: Character, defence: Defence) -> Defender:
    return Defender(
        Named(character.id, character.name), character.owner, character.derived[defence]
    )
