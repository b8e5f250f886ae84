"""Rolls across a file: commitments, seals and reveals."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from arkadia_client.export_format import Header
from arkadia_client.protocol.entries import BlowClosedEntry, BlowEntry, Entry, RollEntry, is_roll
from arkadia_client.protocol.kinds.judging import DICE_CHANGED
from arkadia_client.protocol.kinds.kind import without
from arkadia_client.protocol.kinds.views import CheckView
from arkadia_client.protocol.proof import canonical
from arkadia_client.protocol.rolls import OpenRoll, RollView, kind_of
from arkadia_client.throws import JUDGED_BY, NAME_FIELDS, follows_from
from arkadia_client.verifying.corrections import OVERREACH, check_correction, check_verdict
from arkadia_client.verifying.findings import Checked, Finding, Flaw, Tally, Unproved, require
from arkadia_client.verifying.hidden_dc import before_its_dc_was_shown, shows_a_dc
from arkadia_client.verifying.proofs import opens
from arkadia_client.verifying.rollers import Roller, Rollers
from arkadia_client.verifying.table_view import is_open_to_all, opened_to_the_table
from arkadia_rules.messages import Message
from arkadia_rules.settings import Settings

NOT_NEW = Message(
    "the roll does not match the entry that makes it",
    "le jet ne correspond pas à l’entrée qui le crée",
)
OTHER_SETTINGS = Message(
    "the roll was not judged by the campaign’s settings",
    "le jet n’a pas été jugé selon les réglages de la campagne",
)
NO_PROOF = Message(
    "the roll has server dice, and no proof", "le jet a des dés du serveur, sans preuve"
)
UNCOMMITTED = Message(
    "the roll’s key is not the one committed to before it",
    "la clé du jet n’est pas celle engagée avant lui",
)
CHOSEN_FACES = Message(
    "the roll’s faces are not the ones that its key and nonce give",
    "les faces du jet ne sont pas celles que donnent sa clé et son nonce",
)
KEY_KEPT = Message(
    "the roll announces no new commitment", "le jet n’annonce pas de nouvel engagement"
)
UNSEALED = Message(
    "a hidden roll lacks its seal or its opening",
    "il manque son sceau ou son ouverture à un jet caché",
)
BROKEN_SEAL = Message(
    "the roll shown is not the one that was sealed",
    "le jet montré n’est pas celui qui a été scellé",
)
WRONG_CITATION = Message(
    "a side differs from the test that it cites", "un côté diffère du test qu’il cite"
)
UNKNOWN_ROLL = Message(
    "it is about a roll that was never made", "elle porte sur un jet qui n’a jamais été fait"
)
WRONG_AUDIENCE = Message(
    "a hit is taken in front of others than those who saw the attack",
    "un coup est encaissé devant d’autres que ceux qui ont vu l’attaque",
)

SEALED = "private", "blind"
CHECK_FIELDS = tuple(CheckView.__annotations__)


class _Terms(NamedTuple):
    """The seat and the settings that a roll is checked against, as they were when it was made."""

    roller: Roller
    settings: dict[str, object]


class _Known(NamedTuple):
    """Digests, since a long log's rolls would not fit in memory."""

    view: bytes  # as this seat last saw it
    heading: bytes  # what even a masked entry says of it
    masked: bool
    open_to_all: bool
    unnamed: bytes | None  # a secret roll, less the names that its reveal brings up to date
    check: bytes | None  # what an opposed test may cite
    seal: str | None
    terms: _Terms | None  # a masked roll's, for its reveal


def _digest(value: object) -> bytes:
    return hashlib.sha256(canonical(value)).digest()[:12]


def _check_digest(check: CheckView) -> bytes:
    return _digest([*map(check.get, CHECK_FIELDS)])


def _heading(roll: RollView, at: str, seat: str | None) -> bytes:
    return _digest([roll["kind"], roll["visibility"], roll["character"], at, seat])


def _unnamed(part: Any) -> object:
    if not isinstance(part, dict):
        return part
    return {key: _unnamed(value) for key, value in without(part, *NAME_FIELDS).items()}


def _is_opened_as(roll: Mapping[str, object], opened: OpenRoll) -> bool:
    return canonical(opened_to_the_table(roll)) == canonical(opened)


class Rolls:
    def __init__(self, tally: Tally, header: Header, rollers: Rollers) -> None:
        self._tally = tally
        self._from_the_start = header.session is None
        self._known: dict[str, _Known] = {}
        self._unshown: Counter[str] = Counter()  # by roll, its share of `Unproved.HIDDEN_DC`
        self._rollers = rollers
        defaults = {key: getattr(Settings(), key) for key in JUDGED_BY}
        self._settings: dict[str, object] = defaults if self._from_the_start else {}

    def take(self, entry: Entry) -> None:
        if entry["type"] == "keys.renewed":
            self._tally[Unproved.RENEWALS] += 1
        elif entry["type"] == "campaign.configured":
            self._settings = {key: entry["settings"].get(key) for key in JUDGED_BY}
        elif entry["type"] == "blow.taken" or entry["type"] == "blow.closed":
            self._blow_step(entry)
        elif is_roll(entry):
            if not entry["roll"]["masked"]:
                self._count(entry, check_verdict(entry["roll"]))
            if entry["type"] == "roll.made":
                self._made(entry)
            else:
                self._revisited(entry)
        self._rollers.take(entry)

    def _count(self, entry: RollEntry, verdict: Finding) -> None:
        roll, counts = entry["roll"]["id"], entry["type"] != "roll.voided"
        self._tally[verdict] += counts
        if verdict is Unproved.HIDDEN_DC:
            self._unshown[roll] += counts
        elif shows_a_dc(entry):
            self._tally[Unproved.HIDDEN_DC] -= self._unshown.pop(roll, 0)

    def _blow_step(self, entry: BlowEntry | BlowClosedEntry) -> None:
        if attack := self._cited(entry["attack"]):
            require(not attack.masked and ("hash" in entry) == attack.open_to_all, WRONG_AUDIENCE)

    def _cited(self, id: str) -> _Known | None:
        """None if the roll is from before the file's session."""
        if id not in self._known:
            require(not self._from_the_start, UNKNOWN_ROLL)
            self._tally[Unproved.EARLIER] += 1
        return self._known.get(id)

    def _remember(
        self, roll: RollView, heading: bytes, sealed: str | None, terms: _Terms | None
    ) -> None:
        masked = roll["masked"]
        unnamed = _digest(_unnamed(roll)) if roll["visibility"] == "secret" else None
        citable = None if masked else kind_of(roll).citable_check(roll)
        check = _check_digest(citable) if citable else None
        known = _Known(
            _digest(roll),
            heading,
            masked,
            is_open_to_all(roll),
            unnamed,
            check,
            sealed,
            terms if masked else None,
        )
        self._known[roll["id"]] = known

    def _made(self, entry: RollEntry) -> None:
        roll, terms = entry["roll"], _Terms(self._rollers.of(entry["seat"]), self._settings)
        commitment = terms.roller.commitment
        require(roll["id"] == entry["id"] and not roll["voided"], NOT_NEW)
        require((roll["visibility"] in SEALED) == ("seal" in entry), UNSEALED)
        if roll["masked"]:
            require("seal" in entry, UNSEALED)
            self._tally[Unproved.SEALED] += 1
        else:
            require((roll["at"], roll["seat"]) == (entry["at"], entry["seat"]), NOT_NEW)
            self._first_version(roll, terms)
            self._citations(roll)
            if "seal" in entry:
                require(_is_opened_as(roll, self._open(entry, entry["seal"])), BROKEN_SEAL)
        if "seal" in entry or "proof" in roll:
            require(entry.get("next_commitment", commitment) != commitment, KEY_KEPT)
        self._remember(roll, _heading(roll, entry["at"], entry["seat"]), entry.get("seal"), terms)

    def _first_version(self, roll: OpenRoll, terms: _Terms) -> None:
        terms.roller.check(roll)
        judged_by = (roll.get(key, value) == value for key, value in terms.settings.items())
        require(all(judged_by), OTHER_SETTINGS)
        require(not (roll["voided"] or roll["revealed"] or roll["overruled"]), NOT_NEW)
        require("dc_shown" not in roll, NOT_NEW)
        if roll["physical"] or roll["visibility"] == "secret":
            self._tally[Unproved.PHYSICAL if roll["physical"] else Unproved.SECRET] += 1
            return
        require("proof" in roll, NO_PROOF)
        proof, commitment = roll["proof"], terms.roller.commitment
        unknown = commitment is None and not self._from_the_start
        require(unknown or proof["commitment"] == commitment, UNCOMMITTED)
        require(follows_from(roll, proof), CHOSEN_FACES)
        self._tally[Unproved.EARLIER if unknown else Checked.DICE] += 1

    def _citations(self, roll: OpenRoll) -> None:
        for source, check in kind_of(roll).cited_checks(roll):
            if cited := self._cited(source):
                require(cited.masked or cited.check == _check_digest(check), WRONG_CITATION)

    def _open(self, entry: RollEntry, sealed: str | None) -> OpenRoll:
        """Returns the roll as it was sealed."""
        require("opening" in entry, UNSEALED)
        require(opens(entry, sealed), BROKEN_SEAL)
        self._tally[Checked.SEALS] += sealed is not None
        return entry["opening"]["roll"]

    def _revisited(self, entry: RollEntry) -> None:
        roll, reveals = entry["roll"], entry["type"] == "roll.revealed"
        may_be_new = reveals and roll["visibility"] == "secret"
        known = self._known.get(roll["id"]) if may_be_new else self._cited(roll["id"])
        if not roll["masked"]:
            heading = _heading(roll, roll["at"], roll["seat"])
            require(not known or heading == known.heading, DICE_CHANGED)
        else:
            heading = known.heading if known else b""
        previous = (
            self._revealed(entry, known) if reveals else [check_correction(entry, self._tally)]
        )
        if known and previous:
            if reveals and known.unnamed and not known.open_to_all:
                require(known.unnamed in map(_digest, map(_unnamed, previous)), OVERREACH)
            else:
                require(known.view in map(_digest, previous), OVERREACH)
        self._tally[Checked.CORRECTIONS] += known is not None
        # A masked roll from before the session gives nothing to check its reveal against.
        if known or not roll["masked"]:
            self._remember(roll, heading, *((known.seal, known.terms) if known else (None, None)))

    def _revealed(self, entry: RollEntry, known: _Known | None) -> Sequence[object]:
        """Returns the versions that may have come before, if this seat saw it whole."""
        roll = entry["roll"]
        if roll["masked"] or roll["revealed"] == (roll["visibility"] == "public"):
            raise Flaw(OVERREACH)
        earlier = before_its_dc_was_shown(roll) if shows_a_dc(entry) else [dict(roll)]
        if not roll["revealed"] or (known and known.open_to_all):
            require(shows_a_dc(entry), OVERREACH)
            return earlier
        unseen = known is None or known.masked
        # Without the terms of that time, check only the seat's role, which never changes.
        terms = (known and known.terms) or _Terms(Roller(self._rollers.of(roll["seat"]).role), {})
        if roll["visibility"] in SEALED:
            made = self._open(entry, known.seal if known else None)
            check_verdict(made)
            if unseen:
                self._tally[Unproved.SEALED] -= known is not None
                self._first_version(made, terms)
                same = _is_opened_as({**earlier[0], "revealed": False, "voided": False}, made)
                self._tally[Unproved.CHANGED_UNSEEN] += not same
        elif unseen:
            terms.roller.check(roll)
            self._tally[Unproved.SECRET] += 1
        if unseen and not roll["voided"]:  # a test may be amended once what cites it is void
            self._citations(roll)
        return [] if unseen else [each | {"revealed": False} for each in earlier]
