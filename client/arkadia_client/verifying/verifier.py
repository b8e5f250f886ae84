"""A whole export, a line at a time: its header, both chains, and where it starts and ends."""

import io
from collections import Counter
from collections.abc import Iterator
from typing import Any

from arkadia_client.export_format import version_needed
from arkadia_client.protocol.entries import Entry, is_roll
from arkadia_client.protocol.proof import GENESIS, anchor, canonical, event_hash
from arkadia_client.verifying import fuller_views, shapes
from arkadia_client.verifying.findings import Checked, Flaw, Tally, Unproved, require
from arkadia_client.verifying.lines import read_objects
from arkadia_client.verifying.play import Play
from arkadia_client.verifying.proofs import head_after
from arkadia_client.verifying.table_view import may_be_unchained
from arkadia_rules.messages import Message

EMPTY = Message("the file holds no record", "le fichier ne contient aucun enregistrement")
WRONG_HEADS = Message(
    "the header’s starting heads do not fit its role and session",
    "les empreintes de départ de l’en-tête ne vont pas avec son rôle et sa séance",
)
WRONG_START = Message(
    "it is not the start of the campaign or session that the header names",
    "ce n’est pas le début de la campagne ou de la séance que nomme l’en-tête",
)
PAST_THE_END = Message("it comes after the session’s end", "elle suit la fin de la séance")
WRONG_SEAT = Message(
    "it does not fit the seat and role that the header names",
    "elle ne va pas avec la place et le rôle que nomme l’en-tête",
)
NEVER_SEATED = Message(
    "the file ends, and the seat that its header names was never added",
    "le fichier se termine sans que la place nommée par son en-tête ait été ajoutée",
)
TOO_NEW = Message(
    "version {version} of the format, which the header names, does not allow it",
    "la version {version} du format, que nomme l’en-tête, ne la permet pas",
)
REPEATED = Message("this entry has already appeared", "cette entrée est déjà apparue")
PUBLIC_BREAK = Message(
    "the public chain breaks: this record was altered, or one before it was removed or moved",
    "la chaîne publique se rompt\u00a0: cet enregistrement a été modifié, "
    "ou un précédent retiré ou déplacé",
)
GM_BREAK = Message(
    "the GM’s chain breaks: this record was altered, or one before it was removed or moved",
    "la chaîne du MJ se rompt\u00a0: cet enregistrement a été modifié, "
    "ou un précédent retiré ou déplacé",
)
UNCHAINED = Message(
    "this entry is outside the public chain, where none of its kind may be",
    "cette entrée est hors de la chaîne publique, ce que son type ne permet pas",
)
TOLD_SECRET = Message(
    "this roll is called secret, which needs no proof, yet the table was told of it",
    "ce jet est dit secret, ce qui le dispense de preuve, mais la table en a été informée",
)
OTHER_EVENT = Message("the entry is not its event’s", "l’entrée n’est pas celle de son événement")
WRONG_ANCHOR = Message(
    "the session’s anchor does not match the GM’s chain: its secret past was rewritten",
    "l’ancrage de la séance contredit la chaîne du MJ\u00a0: son passé secret a été réécrit",
)


class Verifier:
    """Reads the header when made. Iterating checks each record, and raises the first `Flaw`."""

    def __init__(self, file: io.BufferedReader, *, play: bool = True) -> None:
        """With no `play`, the caller must run `check_play` too."""
        self._objects = read_objects(file)
        self.line, first = next(self._objects, (1, {}))
        try:
            self.header = header = shapes.as_header(first)
            require((header.gm_head is not None) == (header.role == "gm"), WRONG_HEADS)
            starts = {header.head, header.gm_head or header.head}
            require(header.session is not None or starts == {GENESIS}, WRONG_HEADS)
            if header.seat is None:
                require(header.role == "display", WRONG_SEAT)
                self._require_version(2)
        except Flaw as flaw:
            raise Flaw(flaw.message, self.line) from None
        self.head, self.gm_head = header.head, header.gm_head
        self.tally: Tally = Counter()
        self._play = Play(self.tally, header) if play else None
        self._ids: set[str] = set()
        # A session's file does not say which seats were added before it.
        self._seated = header.session is not None or header.seat is None
        self.ended = False  # a session's file, at its `session.ended`

    @property
    def records(self) -> int:
        return len(self._ids)

    def __iter__(self) -> Iterator[shapes.Line]:
        for number, value in self._objects:
            self.line = number
            try:
                line = shapes.as_line(value, self.header)
                self._check(line)
            except Flaw as flaw:
                raise Flaw(flaw.message, self.line) from None
            except RecursionError:
                raise Flaw(shapes.MALFORMED.format(why="nested too deeply"), self.line) from None
            yield line
        if not self.records:
            raise Flaw(EMPTY, self.line)
        if not self._seated:
            raise Flaw(NEVER_SEATED, self.line)

    def _check(self, line: shapes.Line) -> None:
        entry = shapes.as_entry(line.entry)
        self._require_version(version_needed(entry))
        self._public_link(entry, line.table if isinstance(line.table, dict) else None)
        if isinstance(line, shapes.GmLine):
            self._gm_link(entry, line)
        elif entry["type"] == "session.ended":
            self.tally[Unproved.ANCHORS] += 1
        self._check_position(entry)
        if self._play:
            self._play.take(entry)

    def _require_version(self, needed: int) -> None:
        if self.header.version < needed:
            raise Flaw(TOO_NEW.format(version=self.header.version))

    def _public_link(self, entry: Entry, table: dict[str, Any] | None) -> None:
        role = self.header.role
        if table is None and "hash" not in entry:
            known = shapes.is_known(entry)
            require(may_be_unchained(entry, role) if known else role == "gm", UNCHAINED)
            require(role == "gm" or self._seated, WRONG_SEAT)
            self.tally[Unproved.UNCHAINED] += role != "gm"
            return
        shown = entry if table is None else shapes.as_entry(table)
        self.head = head_after(self.head, shown)
        require(shown.get("hash") == self.head, PUBLIC_BREAK)
        if is_roll(shown) and shown["roll"]["visibility"] == "secret":
            require(shown["type"] != "roll.made" and shown["roll"].get("revealed"), TOLD_SECRET)
        self.tally[Checked.PUBLIC_LINKS] += 1
        if table is not None:
            require(role == "gm" or (role == "player" and self._seated), WRONG_SEAT)
            is_fuller = entry != shown and fuller_views.agrees(entry, shown, role)
            require(is_fuller, fuller_views.CONTRADICTS)
            self.tally[Checked.OWN_VIEWS] += 1
            self.tally[Unproved.SHEETS] += role != "gm" and not is_roll(entry)

    def _gm_link(self, entry: Entry, line: shapes.GmLine) -> None:
        previous = self.gm_head or GENESIS
        self.gm_head = event_hash(previous, canonical(line.event), canonical(entry))
        require(line.hash == self.gm_head, GM_BREAK)
        stamp = "id", "at", "seat"
        require(all(line.event.get(key) == entry.get(key) for key in stamp), OTHER_EVENT)
        self.tally[Checked.GM_LINKS] += 1
        if entry["type"] == "session.ended":
            fact = line.event.get("fact")
            salt = str(fact.get("salt")) if isinstance(fact, dict) else ""
            require(entry.get("anchor") == anchor(salt, previous), WRONG_ANCHOR)
            self.tally[Checked.ANCHORS] += 1

    def _check_position(self, entry: Entry) -> None:
        header = self.header
        if not self._ids:
            start = "campaign.created" if header.session is None else "session.started"
            due = start, header.campaign if header.session is None else header.session
            require((entry["type"], entry["id"]) == due, WRONG_START)
        require(entry["id"] not in self._ids, REPEATED)
        self._ids.add(entry["id"])
        require(not self.ended, PAST_THE_END)
        self.ended = header.session is not None and entry["type"] == "session.ended"
        if entry["type"].startswith("seat.") and entry.get("subject") == header.seat:
            require(entry.get("role", header.role) == header.role, WRONG_SEAT)
            self._seated = True
