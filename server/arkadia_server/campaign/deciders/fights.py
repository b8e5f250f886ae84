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
    "{name} is not in this fight, so it cannot reveal them.",
    "{name} ne participe pas à ce combat, qui ne peut donc pas le révéler.",
    field="reveal",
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
    _set(decision, order, Turn(order[0], 1, ()))


def advance(decision: Decision, command: FightNext) -> None:
    fight = _current(decision)
    order, round = fight.order, fight.turn.round
    if not command.back:
        return _set(decision, order, _next_turn(order, round, (*fight.acted, fight.turn.character)))
    if acted := [id for id in fight.acted if id in order]:
        return _set(decision, order, Turn(acted[-1], round, tuple(acted[:-1])))
    if round == 1:
        raise FIRST_TURN()
    return _set(decision, order, Turn(order[-1], round - 1, order[:-1]))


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
    """Whoever is acting keeps the turn, unless they leave."""
    acting, round = fight.turn.character, fight.turn.round
    if acting not in order:
        return _set(decision, order, _next_turn(order, round, fight.acted))
    turn = Turn(acting, round, fight.acted)
    if fight.shown and fight.shown.character in order:
        # The table's turn stays too, or it would tell whether a hidden combatant is acting.
        return decision.emit(FightChanged(Fight(tuple(order), turn, fight.shown)))
    return _set(decision, order, turn)


def _next_turn(order: Sequence[str], round: int, acted: tuple[str, ...]) -> Turn:
    """Turns go by who has acted, not by position, so that a change of order skips nobody."""
    waiting = [id for id in order if id not in acted]
    return Turn(waiting[0], round, acted) if waiting else Turn(order[0], round + 1, ())


def _set(decision: Decision, order: Sequence[str], turn: Turn) -> None:
    state, old = decision.state, decision.state.campaign.fight
    fight = Fight(tuple(order), turn, shown=table_turn(state, old) if old else None)
    decision.emit(FightChanged(replace(fight, shown=table_turn(state, fight))))
