"""What a command binds the server to, so that it has no choice left once it knows the nonce."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from arkadia_client.protocol.kinds.inputs import NewRoll, RollText
from arkadia_client.protocol.kinds.kind import Fields, given
from arkadia_client.protocol.rolls import KINDS, RollView
from arkadia_rules import notation


class Asked(NamedTuple):
    fields: Fields  # the roll as first made has these, at every depth
    may_be_secret: bool  # a GM's roll turns secret by itself when it involves something hidden
    command: NewRoll
    role: str  # its sender's

    def is_met_by(self, roll: RollView) -> bool:
        """A masked roll is held to the little that it shows."""
        due = self.fields
        return _has(roll, {k: due[k] for k in due.keys() & roll.keys()} if roll["masked"] else due)


def asked_by(command: NewRoll, role: str) -> Asked | None:
    """None for a roll that uses no key: its nonce would only show the host the next roll."""
    fields = None if command.has_faces() else _fields(command)
    if fields is None or fields.get("visibility") == "secret":
        return None
    is_bound = "visibility" in fields or "request" in fields
    return Asked(fields | {"physical": False}, role == "gm" and not is_bound, command, role)


def _has(whole: Mapping[str, Any], part: Mapping[str, Any]) -> bool:
    return all(
        _has(whole.get(key) or {}, due) if isinstance(due, dict) else whole.get(key) == due
        for key, due in part.items()
    )


def _fields(command: NewRoll) -> Fields | None:
    visibility = command.visibility
    if isinstance(command, RollText):
        try:
            typed = command.parsed()
        except notation.NotationError:
            return None  # the server will say why
        visibility = typed.visibility or visibility
        asked = {name: kind.asked_in_text(command, typed) for name, kind in KINDS.items()}
    else:
        asked = {name: kind.asked(command) for name, kind in KINDS.items()}
    # Exactly one kind claims a command.
    (fields,) = (due | {"kind": name} for name, due in asked.items() if due is not None)
    return fields | given(visibility=visibility)
