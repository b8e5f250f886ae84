"""How a fight's turn moves.

The table's turn moves among those that it sees, as if nobody else fought, and hidden turns are
slipped in between. A turn that returns to the table is the one that the table was led to expect.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from arkadia_server.campaign.state import Fight, State, Turn


def table_turn(state: State, fight: Fight) -> Turn | None:
    """The turn that the table sees; None if every combatant is hidden."""
    if not state.is_hidden(fight.turn.character):
        return fight.turn
    seen, last = _seen(state, fight.order), fight.shown or fight.turn
    if last.character in seen:
        return last
    return _first(state, seen, last.round, last.earlier(fight.order)) if seen else None


def opening(state: State, order: Sequence[str]) -> Fight:
    return _told(state, Fight(tuple(order), _first(state, order, 1, ()), None))


def forward(state: State, fight: Fight, allies: Sequence[str] = ()) -> Fight:
    return _passed(state, fight, _once(*fight.acted, fight.turn.character, *allies))


def backward(state: State, fight: Fight) -> Fight | None:
    """None at the first turn."""
    shown, turn = table_turn(state, fight), fight.turn
    if shown and shown.round == turn.round - 1 and not state.standing(fight.acted):
        turn = Turn(turn.character, shown.round, _acted_with(shown, fight, fight.acted))
    if (before := _previous(state, fight.order, turn)) is None:
        return None
    if shown is None or state.is_hidden(before.character):
        return _told(state, replace(fight, turn=before, shown=shown))
    is_over = shown.character in state.standing(_acted_with(shown, fight, fight.acted))
    due = shown if is_over else _previous(state, _seen(state, fight.order), shown)
    return _landed(state, fight.order, before, due) if due else None


def reordered(state: State, fight: Fight, order: Sequence[str]) -> Fight:
    """Whoever is acting keeps the turn, unless they leave."""
    turn, shown = (
        each and replace(each, acted=each.earlier(fight.order))
        for each in (fight.turn, fight.shown)
    )
    assert turn
    new = replace(fight, order=tuple(order), turn=turn, shown=shown)
    if turn.character in order:
        return new if shown and shown.character in order else _told(state, new)
    if not state.is_hidden(turn.character):
        return _told(
            state, Fight(new.order, _first(state, order, turn.round, fight.acted), shown=turn)
        )
    passed, due = _passed(state, new, fight.acted), table_turn(state, new)
    # A change of order that the table sees never moves its turn, so this one may not either.
    is_seen = _seen(state, order) != _seen(state, fight.order)
    if due and is_seen and not state.is_hidden(passed.turn.character):
        return _landed(state, new.order, passed.turn, due)
    return passed


def after_fall(state: State, fight: Fight, fallen: str) -> Fight | None:
    """Whoever falls loses the turn, as the GM has it and as the table sees it."""
    standing, shown = state.standing(fight.order), table_turn(state, fight)
    new = forward(state, fight) if standing and fight.turn.character == fallen else None
    if shown and shown.character == fallen and _seen(state, standing):
        acted = (*shown.earlier(fight.order), fallen)
        shown = _first(state, _seen(state, fight.order), shown.round, acted)
        return _told(state, replace(new or fight, shown=shown))
    return new


def _passed(state: State, fight: Fight, acted: tuple[str, ...]) -> Fight:
    """`acted` is everyone whose turn in the GM's round is over."""
    order, round = fight.order, fight.turn.round
    shown, seen = table_turn(state, fight), _seen(state, order)
    if shown is None:
        return Fight(order, _first(state, order, round, acted), None)
    turn = _first(state, order, round, _once(*acted, *seen) if shown.round > round else acted)
    over = _acted_with(shown, fight, acted)
    if state.is_hidden(turn.character):
        return Fight(order, turn, shown, over if turn.round > shown.round else None)
    if shown.character in over or not state.standing([shown.character]):
        acted = _once(*shown.earlier(order), shown.character, *over)
        shown = _first(state, seen, shown.round, acted)
    return _landed(state, order, turn, shown)


def _acted_with(shown: Turn, fight: Fight, acted: tuple[str, ...]) -> tuple[str, ...]:
    """Who has acted in the table's round, which may be behind the GM's or ahead of it."""
    if shown.round < fight.turn.round:
        return fight.order if fight.acted_in_shown is None else fight.acted_in_shown
    return acted if shown.round == fight.turn.round else ()


def _landed(state: State, order: tuple[str, ...], turn: Turn, due: Turn) -> Fight:
    """The turn goes to `due`, which the table expects, and would otherwise have been `turn`."""
    acted, told = turn.earlier(order), _seen(state, due.earlier(order))
    if (turn.character, turn.round, _seen(state, acted)) != (due.character, due.round, told):
        acted = order if due.round < turn.round else acted if due.round == turn.round else ()
        turn = Turn(due.character, due.round, (*told, *filter(state.is_hidden, acted)))
    return Fight(order, turn, turn)


def _first(state: State, order: Sequence[str], round: int, acted: tuple[str, ...]) -> Turn:
    """Turns go by who has acted, not by position, so that a change of order skips nobody."""
    order = state.standing(order) or order
    waiting = [id for id in order if id not in acted]
    return Turn(waiting[0], round, acted) if waiting else Turn(order[0], round + 1, ())


def _previous(state: State, order: Sequence[str], turn: Turn) -> Turn | None:
    standing = state.standing(order)
    if acted := [id for id in turn.earlier(order) if id in standing]:
        return Turn(acted[-1], turn.round, tuple(acted[:-1]))
    return Turn(standing[-1], turn.round - 1, tuple(standing[:-1])) if turn.round > 1 else None


def _told(state: State, fight: Fight) -> Fight:
    return replace(fight, shown=table_turn(state, fight))


def _seen(state: State, ids: Sequence[str]) -> list[str]:
    return [id for id in ids if not state.is_hidden(id)]


def _once(*ids: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(ids))
