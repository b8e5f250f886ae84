"""Turn order."""

from collections.abc import Sequence

from msgspec.structs import replace

from arkadia_client.protocol.table_commands import FightEdit, FightEnd, FightNext, FightStart
from arkadia_server.campaign.decision import Decision
from arkadia_server.campaign.disclosure import table_turn
from arkadia_server.campaign.events import CharacterEdited, FightChanged
from arkadia_server.campaign.state import Fight, Turn
from arkadia_server.refusals import Reason

FIGHT_UNDER_WAY = Reason(
    "conflict", "A fight is already under way.", "Un combat est déjà en cours."
)
NO_FIGHT = Reason("conflict", "No fight is under way.", "Aucun combat n’est en cours.")
FIRST_TURN = Reason(
    "conflict", "This is the fight’s first turn.", "C’est le tout premier tour du combat."
)
NOT_FIGHTING = Reason(
    "invalid",
    "reveal: {name} is not in this fight.",
    "{name} ne participe pas à ce combat, qui ne peut donc pas le révéler.",
)


def start(decision: Decision, command: FightStart) -> None:
    combatants = decision.group(command.characters)
    if decision.state.campaign.fight:
        raise FIGHT_UNDER_WAY()
    for id in command.reveal:
        character = decision.character(id)
        if id not in command.characters:
            raise NOT_FIGHTING(name=character.name)
        if character.hidden:
            decision.emit(CharacterEdited(replace(character, hidden=False)))
    combatants.sort(key=lambda sheet: (-sheet.derived["INITIATIVE"], not sheet.party))
    order = [combatant.id for combatant in combatants]
    _set(decision, order, Turn(order[0], 1))


def advance(decision: Decision, command: FightNext) -> None:
    fight = _current(decision)
    step = -1 if command.back else 1
    rounds, index = divmod(fight.order.index(fight.turn.character) + step, len(fight.order))
    if fight.turn.round + rounds < 1:
        raise FIRST_TURN()
    _set(decision, fight.order, Turn(fight.order[index], fight.turn.round + rounds))


def edit(decision: Decision, command: FightEdit) -> None:
    order = [combatant.id for combatant in decision.group(command.order)]
    _reorder(decision, _current(decision), order)


def end(decision: Decision, command: FightEnd) -> None:
    _current(decision)
    decision.emit(FightChanged(None))


def withdraw(decision: Decision, character: str) -> None:
    fight = decision.state.campaign.fight
    if fight is None or character not in fight.order:
        return
    if others := [id for id in fight.order if id != character]:
        _reorder(decision, fight, others)
    else:
        decision.emit(FightChanged(None))


def _current(decision: Decision) -> Fight:
    if decision.state.campaign.fight is None:
        raise NO_FIGHT()
    return decision.state.campaign.fight


def _reorder(decision: Decision, fight: Fight, order: Sequence[str]) -> None:
    """If the one whose turn it is leaves, the turn passes to whoever came next."""
    yet_to_act = fight.order[fight.order.index(fight.turn.character) :]
    staying = [id for id in yet_to_act if id in order]
    round = fight.turn.round
    _set(decision, order, Turn(staying[0], round) if staying else Turn(order[0], round + 1))


def _set(decision: Decision, order: Sequence[str], turn: Turn) -> None:
    state, old = decision.state, decision.state.campaign.fight
    fight = Fight(tuple(order), turn, shown=table_turn(state, old) if old else None)
    decision.emit(FightChanged(replace(fight, shown=table_turn(state, fight))))
