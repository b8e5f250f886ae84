"""A device's live check that each entry links to the one before it in the public chain."""

from arkadia_client.protocol.entries import Entry
from arkadia_client.protocol.proof import GENESIS
from arkadia_client.verifying.proofs import head_after
from arkadia_client.verifying.table_view import entries_for_the_table, may_be_unchained


class ChainChecker:
    """Follows one seat's entries, given in order and with no gap."""

    def __init__(self) -> None:
        self._head: str | None = None

    def admits(self, entry: Entry, role: str) -> bool:
        """False only if the entry is surely not what the public chain holds."""
        previous = GENESIS if entry["type"] == "campaign.created" else self._head
        self._head = entry.get("hash", previous)
        shown = entries_for_the_table(entry, role)
        if "hash" not in entry:
            return shown is None or may_be_unchained(entry, role)
        if shown is None or previous is None:
            return True
        return any(head_after(previous, each) == self._head for each in shown)
