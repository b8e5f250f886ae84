"""Narrating is the costly part of indexing, so it is done once for new rolls that read alike."""

from typing import Any, NamedTuple

import msgspec

from arkadia_server.store.index.facets import Facets, facets
from arkadia_server.store.index.secrets import holds_secret
from arkadia_server.store.index.topics import Name, names, roll_topics

MOST_BYTES = 2**21  # of the keys: some 3,000 rolls

# These are blanked before anything is derived, so nothing derived can depend on them.
_UNIQUE_TO_A_ROLL = dict.fromkeys(["id", "at", "proof", "session", "request"])
_UNIQUE_TO_AN_ENTRY = dict.fromkeys(
    ["id", "at", "hash", "next_commitment", "request", "seal", "opening"]
)

_pack = msgspec.msgpack.Encoder().encode


class NewRoll(NamedTuple):
    facets: Facets
    topics: set[str]
    names: set[Name]
    holds_secret: bool


class AlikeRolls:
    def __init__(self) -> None:
        self._known: dict[bytes, NewRoll] = {}
        self._size = 0

    def derive(self, made: Any) -> NewRoll:
        """From a `roll.made` entry."""
        outline = made | _UNIQUE_TO_AN_ENTRY
        outline["roll"] = made["roll"] | _UNIQUE_TO_A_ROLL
        if known := self._known.get(key := _pack(outline)):
            return known
        if self._size > MOST_BYTES:
            self._known, self._size = {}, 0
        self._size += len(key)
        is_secret = not made["roll"]["masked"] and holds_secret(outline)
        known = NewRoll(facets(outline, None), roll_topics(outline), names(outline), is_secret)
        self._known[key] = known
        return known
