"""Whether a roll's key accounts for its dice, and what no correction may change."""

import re

from arkadia_client.protocol.kinds.kind import Fields, without
from arkadia_client.protocol.kinds.views import ProofView
from arkadia_client.protocol.proof import KeyedDice, commitment_to
from arkadia_client.protocol.rolls import KINDS, OpenRoll, kind_of

GM_ONLY = "note", *(field for kind in KINDS.values() for field in kind.gm_only)
NAME_FIELDS = "character_name", *(field for kind in KINDS.values() for field in kind.name_fields)
JUDGED_BY = tuple(field for kind in KINDS.values() for field in kind.judged_by)

_KEY = re.compile("[0-9a-f]{32,}")
_STATUS = "voided", "revealed", "overruled"


def unchangeable(roll: OpenRoll) -> Fields:
    """What no correction may alter, the same for every seat that sees the roll whole."""
    fixed = without(kind_of(roll).unamendable(roll), "label", *_STATUS, *GM_ONLY)
    return fixed | {"undecided": roll["outcome"] is None}


def follows_from(roll: OpenRoll, proof: ProofView) -> bool:
    """Whether the key is the committed one, and gives this roll as first made."""
    key = proof["key"]
    if len(key) % 2 or not _KEY.fullmatch(key) or commitment_to(key) != proof["commitment"]:
        return False
    kind, draw = kind_of(roll), KeyedDice(key, proof["nonce"])
    for thrown in kind.throws(roll):
        if not thrown.physical and thrown.faces != [draw(sides) for sides in thrown.dice]:
            return False
    return kind.follows_later_draws(roll, draw)
