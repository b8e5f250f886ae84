"""Links, seals and commitments: each formula of docs/proof.md, applied to an entry."""

from collections.abc import Mapping

from arkadia_client.protocol.entries import Entry, RollEntry
from arkadia_client.protocol.kinds.kind import without
from arkadia_client.protocol.proof import canonical, public_hash, seal
from arkadia_client.throws import unchangeable


def head_after(previous: str, table_entry: Mapping[str, object]) -> str:
    """The public head that the table's view of an entry must carry."""
    return public_hash(previous, canonical(without(table_entry, "hash")))


def opens(entry: RollEntry, sealed: str | None) -> bool:
    """Whether the entry's opening fits the seal, if that is known, and the roll that it shows."""
    opening, shown = entry.get("opening"), entry["roll"]
    if opening is None or shown["masked"]:
        return False
    same_dice = unchangeable(opening["roll"]) == unchangeable(shown)
    return same_dice and sealed in (None, seal(opening["salt"], canonical(opening["roll"])))


def commitments_in(entry: Entry) -> dict[str | None, str]:
    """The commitments that an entry publishes, by seat."""
    if entry["type"] == "keys.renewed":
        return {each["seat"]: each["commitment"] for each in entry["commitments"]}
    if entry["type"] == "seat.added" and "commitment" in entry:
        return {entry["subject"]: entry["commitment"]}
    if entry["type"] == "roll.made" and "next_commitment" in entry:
        return {entry["seat"]: entry["next_commitment"]}
    return {}
