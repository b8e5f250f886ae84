"""A check: a d20 and its modifiers. A test has one, and an opposed test two."""

from collections.abc import Sequence

from msgspec import Struct

from arkadia_client.protocol.kinds.views import CheckView
from arkadia_rules.checks import Modifier, total_of
from arkadia_rules.codes import Rollable
from arkadia_rules.dice import Edge, keep
from arkadia_server.campaign.rolling import modifiers


class Check(Struct, frozen=True):
    skill: Rollable | None
    edge: Edge
    faces: tuple[int, ...]
    kept: int
    modifiers: tuple[Modifier, ...]
    total: int

    def view(self) -> CheckView:
        return {
            "skill": self.skill,
            "edge": self.edge,
            "faces": list(self.faces),
            "kept": self.kept,
            "modifiers": modifiers.views(self.modifiers),
            "total": self.total,
        }


def check_of(
    skill: Rollable | None, edge: Edge, faces: tuple[int, ...], items: Sequence[Modifier]
) -> Check:
    kept = keep(faces, edge)
    return Check(skill, edge, faces, kept, tuple(items), total_of(kept, items))
