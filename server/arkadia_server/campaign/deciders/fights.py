"""The commands of a fight."""

from collections.abc import Sequence

from msgspec.structs import replace

from arkadia_client.protocol.table_commands import (
    FightEdit,
    FightEnd,
    FightNext,
    FightShare,
    FightStart,
)
from arkadia_server.campaign import turns
from arkadia_server.campaign.deciders.copy_names import emit_reveal
from arkadia_server.campaign.decision import Decision
from arkadia_server.campaign.events import FightChanged
from arkadia_server.campaign.state import Character, Fight
from arkadia_server.refusals import Reason

FIGHT_UNDER_WAY = Reason(
    "conflict", "A fight is already under way.", "Un combat est déjà en cours."
)
NO_FIGHT = Reason("conflict", "No fight is under way.", "Aucun combat n’est en cours.")
FIRST_TURN = Reason(
    "conflict", "This is the fight’s first turn.", "C’est le tout premier tour du combat."
)
ALL_DEFEATED = Reason(
    "conflict",
    "Everyone in this fight is defeated, so nobody takes a turn.",
    "Tous les combattants sont vaincus\u00a0: personne ne peut agir.",
)
NOT_FIGHTING = Reason(
    "invalid",
    "{name} is not in this fight, so it cannot reveal them.",
    "{name} ne participe pas à ce combat, qui ne peut donc pas le révéler.",
    field="reveal",
)
NOT_A_COMBATANT = Reason(
    "invalid",
    "{name} is not in this fight, and has no turn to spend.",
    "{name} ne participe pas à ce combat, et n’a pas de tour à jouer.",
    field="characters",
)
SEEN_ALLY = Reason(
    "invalid",
    "The table sees {name}, and would notice if they shared a hidden combatant’s turn.",
    "La table voit {name}\u00a0: partager le tour d’un combattant caché trahirait celui-ci.",
    field="characters",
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
            emit_reveal(decision, replace(character, hidden=False))
    begin(decision, combatants)


def begin(decision: Decision, combatants: Sequence[Character]) -> None:
    order = [combatant.id for combatant in sorted(combatants, key=_rank)]
    decision.emit(FightChanged(turns.opening(decision.state, order)))


def reinforce(decision: Decision, newcomers: Sequence[Character]) -> None:
    """Each goes before the first slower combatant that the table sees."""
    fight = _current(decision)
    order = [decision.state.characters[id] for id in fight.order]
    for newcomer in newcomers:
        slower = [_rank(each) > _rank(newcomer) for each in order]
        shown = (n for n, each in enumerate(order) if slower[n] and not each.hidden)
        place = next(shown, len(order))
        while place and order[place - 1].hidden and slower[place - 1]:
            place -= 1
        order.insert(place, newcomer)
    _reorder(decision, fight, [combatant.id for combatant in order])


def advance(decision: Decision, command: FightNext) -> None:
    state, fight = decision.state, _current(decision)
    if not state.standing(fight.order):
        raise ALL_DEFEATED()
    if not command.back:
        decision.emit(FightChanged(turns.forward(state, fight)))
    elif before := turns.backward(state, fight):
        decision.emit(FightChanged(before))
    else:
        raise FIRST_TURN()


def share(decision: Decision, command: FightShare) -> None:
    state, fight = decision.state, _current(decision)
    for ally in decision.group(command.characters):
        if ally.id not in fight.order:
            raise NOT_A_COMBATANT(name=ally.name)
        if state.is_hidden(fight.turn.character) and not ally.hidden:
            raise SEEN_ALLY(name=ally.name)
    decision.emit(FightChanged(turns.shared(state, fight, command.characters)))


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


def pass_over(decision: Decision, fallen: str) -> None:
    fight = decision.state.campaign.fight
    if fight and (after := turns.after_fall(decision.state, fight, fallen)):
        decision.emit(FightChanged(after))


def _rank(combatant: Character) -> tuple[int, bool]:
    return -combatant.derived["INITIATIVE"], not combatant.party


def _current(decision: Decision) -> Fight:
    if decision.state.campaign.fight is None:
        raise NO_FIGHT()
    return decision.state.campaign.fight


def _reorder(decision: Decision, fight: Fight, order: Sequence[str]) -> None:
    decision.emit(FightChanged(turns.reordered(decision.state, fight, order)))
