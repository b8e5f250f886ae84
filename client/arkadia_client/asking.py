"""What a command binds the server to, so that it has no choice left once it knows the nonce."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, NamedTuple

from arkadia_client.protocol import roll_commands as commands
from arkadia_client.protocol.rolls import RollView
from arkadia_rules import notation
from arkadia_rules.dice import net_edge


class Asked(NamedTuple):
    fields: dict[str, Any]  # the roll as first made has these, at every depth
    may_be_secret: bool  # a GM's roll turns secret by itself when it involves something hidden

    def is_met_by(self, roll: RollView) -> bool:
        """A masked roll is held to the little that it shows."""
        due = self.fields
        return _has(roll, {k: due[k] for k in due.keys() & roll.keys()} if roll["masked"] else due)


def asked_by(command: commands.NewRoll, role: str) -> Asked | None:
    """None for a roll that uses no key: its nonce would only show the host the next roll."""
    fields = _fields(command)
    if fields is None or fields.get("visibility") == "secret":
        return None
    is_bound = "visibility" in fields or "request" in fields
    return Asked(fields | {"physical": False}, may_be_secret=role == "gm" and not is_bound)


def _has(whole: Mapping[str, Any], part: Mapping[str, Any]) -> bool:
    return all(
        _has(whole.get(key) or {}, due) if isinstance(due, dict) else whole.get(key) == due
        for key, due in part.items()
    )


def _given(**fields: object) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value is not None}


def _fields(command: commands.NewRoll) -> dict[str, Any] | None:
    seen = _given(visibility=command.visibility)
    if isinstance(command, commands.RollOpposed):
        if command.first.faces is not None or command.second.faces is not None:
            return None
        sides = {"first": _side(command.first), "second": _side(command.second)}
        return seen | sides | {"kind": "opposed", "attacker": command.attacker}
    if not isinstance(command, commands.Throw) or command.faces is not None:
        return None
    seen["edge"] = net_edge(command.advantages, command.disadvantages)
    if isinstance(command, commands.RollTest):
        named = _given(character=command.character, skill=command.skill, request=command.request)
        return seen | named | {"kind": "test"}
    if isinstance(command, commands.RollDamage):
        named = _given(character=command.character, target=command.target)
        return seen | named | {"kind": "damage", "die": command.die}
    if isinstance(command, commands.RollWear):
        return seen | {"kind": "wear", "track": command.track}
    assert isinstance(command, commands.RollText)
    return _typed(command)


def _side(side: commands.OpposedSide) -> dict[str, Any]:
    if side.roll is not None:
        return {"roll": side.roll}
    edge = net_edge(side.advantages, side.disadvantages)
    named = _given(character=side.character, skill=side.skill)
    return named | {"roll": None, "physical": False, "edge": edge}


def _typed(command: commands.RollText) -> dict[str, Any] | None:
    try:
        typed = notation.parse(command.text)
    except notation.NotationError:
        return None  # the server will say why
    seen = _given(visibility=typed.visibility or command.visibility)
    edge = net_edge(
        command.advantages + (typed.edge == "advantage"),
        command.disadvantages + (typed.edge == "disadvantage"),
    )
    if isinstance(typed, notation.TypedWear):
        return seen | {"kind": "wear", "edge": edge}
    seen |= _given(character=command.character)
    if isinstance(typed, notation.TypedFree):
        return seen | {"kind": "free", "dice": [asdict(group) for group in typed.dice]}
    if isinstance(typed, notation.TypedDamage):
        return seen | {"kind": "damage", "edge": edge, "die": typed.die}
    return seen | {"kind": "test", "edge": edge}
