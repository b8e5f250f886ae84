"""How a fight's turn moves.

The table's turn moves among those that it sees, as if nobody else fought, and hidden turns are
slipped in between. So during a hidden turn, the GM and the table may be a round apart.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from arkadia_server.campaign.state import Fight, OtherRounds, State, Turn

Rounds = dict[int, tuple[str, ...]]  # who has acted, by round


def table_turn(state: State, fight: Fight) -> Turn | None:
    """The turn that the table sees; None if every combatant is hidden."""
    if not state.is_hidden(fight.turn.character):
        return fight.turn
    visible, last = _visible(state, fight.order), _last_shown(fight) or fight.turn
    if last.character in visible:
        return last
    rounds = _rounds(fight) | {last.round: last.earlier(fight.order)}
    return _first_waiting(state, visible, last.round, rounds) if visible else None


def opening(state: State, order: Sequence[str]) -> Fight:
    return _with_shown(state, Fight(tuple(order), _first_waiting(state, order, 1, {}), None))


def forward(state: State, fight: Fight) -> Fight:
    return _pass_turn(state, fight, _distinct(*fight.acted, fight.turn.character))


def shared(state: State, fight: Fight, allies: Sequence[str]) -> Fight:
    """They are noted first, so that going back retraces the turns that were really taken."""
    spent = (id for id in allies if id not in (*fight.acted, fight.turn.character))
    turn = replace(fight.turn, acted=(*spent, *fight.acted))
    if state.is_hidden(turn.character):
        return _hidden_turn(state, fight.order, turn, table_turn(state, fight), _rounds(fight))
    return replace(fight, turn=turn, shown=turn)


def backward(state: State, fight: Fight) -> Fight | None:
    """None at the first turn."""
    shown, turn, rounds = table_turn(state, fight), fight.turn, _rounds(fight)
    if turn.round - 1 in rounds and not state.standing(fight.acted):
        turn = Turn(turn.character, turn.round - 1, rounds[turn.round - 1])
    if (previous := _previous(state, fight.order, turn)) is None:
        return None
    done = rounds.get(shown.round, ()) if shown else ()
    del rounds[fight.turn.round]  # it is undone, back to `previous`
    if shown is None or state.is_hidden(previous.character):
        return _hidden_turn(state, fight.order, previous, shown, rounds)
    if shown.character not in state.standing(done):
        shown = _previous(state, _visible(state, fight.order), shown)
    return _visible_turn(state, fight.order, previous, shown, rounds) if shown else None


def reordered(state: State, fight: Fight, order: Sequence[str]) -> Fight:
    """Whoever is acting keeps the turn, unless they leave."""
    turn, rounds = replace(fight.turn, acted=fight.acted), _rounds(fight)
    new = Fight(tuple(order), turn, _last_shown(fight), _other_rounds(rounds, turn, since=1))
    if turn.character in order:
        return new if new.shown and new.shown.character in order else _with_shown(state, new)
    if not state.is_hidden(turn.character):
        next_turn = _first_waiting(state, order, turn.round, rounds)
        others = _other_rounds(rounds, next_turn, turn.round)
        return _with_shown(state, Fight(new.order, next_turn, turn, others))
    passed, shown = _pass_turn(state, new, fight.acted), table_turn(state, new)
    # A change of order that the table sees never moves its turn, so this one may not either.
    is_seen = _visible(state, order) != _visible(state, fight.order)
    if shown and is_seen and not state.is_hidden(passed.turn.character):
        return _visible_turn(state, new.order, passed.turn, shown, rounds)
    return passed


def after_fall(state: State, fight: Fight, fallen: str) -> Fight | None:
    """Whoever falls loses the turn, as the GM has it and as the table sees it."""
    standing, shown = state.standing(fight.order), table_turn(state, fight)
    new = forward(state, fight) if standing and fight.turn.character == fallen else None
    if shown and shown.character == fallen and _visible(state, standing):
        rounds = _rounds(fight) | {shown.round: (*shown.earlier(fight.order), fallen)}
        shown = _first_waiting(state, _visible(state, fight.order), shown.round, rounds)
        return _with_shown(state, replace(new or fight, shown=shown))
    return new


def _pass_turn(state: State, fight: Fight, acted: tuple[str, ...]) -> Fight:
    """`acted` is everyone whose turn in the GM's round is over."""
    order, round = fight.order, fight.turn.round
    shown, visible = table_turn(state, fight), _visible(state, order)
    if shown and shown.round > round:
        acted = _distinct(*acted, *visible)
    rounds = _rounds(fight) | {round: acted}
    turn = _first_waiting(state, order, round, rounds)
    if shown is None or state.is_hidden(turn.character):
        return _hidden_turn(state, order, turn, shown, rounds)
    done = rounds.get(shown.round, ())
    if shown.character in done or not state.standing([shown.character]):
        done = _distinct(*shown.earlier(order), *done, shown.character)
        shown = _first_waiting(state, visible, shown.round, rounds | {shown.round: done})
    return _visible_turn(state, order, turn, shown, rounds)


def _hidden_turn(
    state: State, order: tuple[str, ...], turn: Turn, shown: Turn | None, rounds: Rounds
) -> Fight:
    """The table's turn stays. It notes the hidden who have acted, in case they are revealed."""
    if shown is None:
        return Fight(order, turn, None)
    rounds = rounds | {turn.round: turn.earlier(order)}
    hidden = filter(state.is_hidden, rounds.get(shown.round, ()))
    shown = replace(shown, acted=(*_visible(state, shown.earlier(order)), *hidden))
    return Fight(order, turn, shown, _other_rounds(rounds, turn, shown.round))


def _visible_turn(
    state: State, order: tuple[str, ...], planned: Turn, expected: Turn, rounds: Rounds
) -> Fight:
    """The turn is the one that the table expects, even if the GM's order had planned another."""
    rounds = rounds | {planned.round: planned.earlier(order)}
    acted, known = rounds.get(expected.round, ()), _visible(state, expected.earlier(order))
    if _visible(state, acted) != known:
        acted = (*known, *filter(state.is_hidden, acted))
    turn = replace(expected, acted=acted)
    return Fight(order, turn, turn, _other_rounds(rounds, turn, turn.round))


def _first_waiting(state: State, order: Sequence[str], round: int, rounds: Rounds) -> Turn:
    """Turns go by who has acted, not by position, so that a change of order skips nobody."""
    acted = rounds.get(round, ())
    waiting = [id for id in state.standing(order) or order if id not in acted]
    if waiting:
        return Turn(waiting[0], round, acted)
    return _first_waiting(state, order, round + 1, rounds)


def _previous(state: State, order: Sequence[str], turn: Turn) -> Turn | None:
    standing = state.standing(order)
    if acted := [id for id in turn.earlier(order) if id in standing]:
        return Turn(acted[-1], turn.round, tuple(acted[:-1]))
    return Turn(standing[-1], turn.round - 1, tuple(standing[:-1])) if turn.round > 1 else None


def _rounds(fight: Fight) -> Rounds:
    shown, round = fight.shown, fight.turn.round
    # Format 1 kept no other round: all had acted in one that the GM had left.
    behind = {shown.round: fight.order} if shown and shown.round < round else {}
    return behind | dict(fight.other_rounds) | {round: fight.acted}


def _other_rounds(rounds: Rounds, turn: Turn, since: int) -> OtherRounds:
    return tuple((n, ids) for n, ids in rounds.items() if ids and n != turn.round and n >= since)


def _last_shown(fight: Fight) -> Turn | None:
    """With who had acted, which format 1 did not store."""
    if (shown := fight.shown) is None or shown.acted is not None:
        return shown
    acted = _rounds(fight).get(shown.round, ())
    return replace(shown, acted=tuple(id for id in acted if id != shown.character))


def _with_shown(state: State, fight: Fight) -> Fight:
    return replace(fight, shown=table_turn(state, fight))


def _visible(state: State, ids: Sequence[str]) -> list[str]:
    return [id for id in ids if not state.is_hidden(id)]


def _distinct(*ids: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(ids))
