"""Rolls across a file: commitments, seals, and what corrections may change."""

import hashlib
from typing import NamedTuple

from arkadia_client.protocol.entries import Entry, Opening, RollEntry
from arkadia_client.protocol.proof import canonical, seal
from arkadia_client.protocol.rolls import CheckView, OpenRoll, RollView
from arkadia_client.throws import follows_from, unchangeable
from arkadia_client.witness import is_roll
from arkadia_rules.messages import Message
from arkadia_rules.settings import Settings
from arkadia_server.audit.verifying.findings import Checked, Flaw, Tally, Unproved, require
from arkadia_server.audit.verifying.verdicts import check_verdict
from arkadia_server.audit.verifying.views import is_shown_as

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
DICE_CHANGED = Message(
    "it changes a roll’s server dice, or whose roll it is",
    "elle change les dés du serveur d’un jet, ou son auteur",
)
OVERREACH = Message(
    "it changes more of the roll than its type allows",
    "elle change davantage le jet que son type ne le permet",
)

SEALED = "private", "blind"
CHECK_FIELDS = tuple(CheckView.__annotations__)


class _Known(NamedTuple):
    """Digests, since a long log's rolls would not fit in memory."""

    view: bytes  # as this seat last saw it
    fixed: bytes | None  # what no correction may change; None while it is masked
    check: bytes | None  # what an opposed test may cite
    seal: str | None
    commitment: str | None  # the one that a masked roll used


def _digest(value: object) -> bytes:
    return hashlib.blake2b(canonical(value), digest_size=12).digest()


def _check_digest(check: CheckView) -> bytes:
    return _digest([check.get(field) for field in CHECK_FIELDS])


def _without(roll: RollView, *fields: str) -> dict[str, object]:
    return {key: value for key, value in roll.items() if key not in fields}


class Rolls:
    def __init__(self, tally: Tally, *, from_the_start: bool) -> None:
        self._tally = tally
        self._from_the_start = from_the_start
        self._known: dict[str, _Known] = {}
        self._commitments: dict[str | None, str] = {}
        defaults = Settings()
        self._settings: dict[str, object] = {}
        if from_the_start:
            self._settings["naturals_decide"] = defaults.naturals_decide
            self._settings["wear_ends"] = defaults.wear_ends

    def take(self, entry: Entry) -> None:
        if entry["type"] == "seat.added" and "commitment" in entry:
            self._commitments[entry["subject"]] = entry["commitment"]
        elif entry["type"] == "keys.renewed":
            self._commitments |= {each["seat"]: each["commitment"] for each in entry["commitments"]}
        elif entry["type"] == "campaign.configured":
            self._settings["naturals_decide"] = entry["settings"]["naturals_decide"]
            self._settings["wear_ends"] = entry["settings"]["wear_ends"]
        elif is_roll(entry):
            if not entry["roll"]["masked"]:
                verdict = check_verdict(entry["roll"])
                self._tally[verdict] += entry["type"] != "roll.voided"
            if entry["type"] == "roll.made":
                self._made(entry)
            else:
                self._revisited(entry)

    def _remember(self, roll: RollView, sealed: str | None, commitment: str | None) -> None:
        if roll["masked"]:
            known = _Known(_digest(roll), None, None, sealed, commitment)
        else:
            check = _check_digest(roll) if roll["kind"] == "test" else None
            known = _Known(_digest(roll), _digest(unchangeable(roll)), check, sealed, None)
        self._known[roll["id"]] = known

    def _made(self, entry: RollEntry) -> None:
        roll, commitment = entry["roll"], self._commitments.get(entry["seat"])
        require(roll["id"] == entry["id"] and not roll["voided"], NOT_NEW)
        require((roll["visibility"] in SEALED) == ("seal" in entry), UNSEALED)
        if roll["masked"]:
            require("seal" in entry, UNSEALED)
            self._tally[Unproved.SEALED] += 1
        else:
            require((roll["at"], roll["seat"]) == (entry["at"], entry["seat"]), NOT_NEW)
            judged_by = (roll.get(key, value) == value for key, value in self._settings.items())
            require(all(judged_by), OTHER_SETTINGS)
            self._first_version(roll, commitment)
            self._citations(roll)
            if "seal" in entry:
                require(is_shown_as(roll, self._open(entry, entry["seal"])["roll"]), BROKEN_SEAL)
        if "seal" in entry or "proof" in roll:
            require(entry.get("next_commitment", commitment) != commitment, KEY_KEPT)
        if "next_commitment" in entry:
            self._commitments[entry["seat"]] = entry["next_commitment"]
        self._remember(roll, entry.get("seal"), commitment)

    def _first_version(self, roll: OpenRoll, commitment: str | None) -> None:
        require(not (roll["voided"] or roll["revealed"] or roll["overruled"]), NOT_NEW)
        if roll["physical"] or roll["visibility"] == "secret":
            self._tally[Unproved.PHYSICAL if roll["physical"] else Unproved.SECRET] += 1
            return
        require("proof" in roll, NO_PROOF)
        proof = roll["proof"]
        unknown = commitment is None and not self._from_the_start
        require(unknown or proof["commitment"] == commitment, UNCOMMITTED)
        require(follows_from(roll, proof), CHOSEN_FACES)
        self._tally[Unproved.EARLIER if unknown else Checked.DICE] += 1

    def _citations(self, roll: OpenRoll) -> None:
        if roll["kind"] != "opposed":
            return
        for side in roll["first"], roll["second"]:
            if side["roll"] is None:
                continue
            if cited := self._known.get(side["roll"]):
                require(cited.fixed is None or cited.check == _check_digest(side), WRONG_CITATION)
            else:
                require(not self._from_the_start, UNKNOWN_ROLL)
                self._tally[Unproved.EARLIER] += 1

    def _open(self, entry: RollEntry, sealed: str | None) -> Opening:
        require("opening" in entry, UNSEALED)
        opening = entry["opening"]
        if sealed is not None:
            require(seal(opening["salt"], canonical(opening["roll"])) == sealed, BROKEN_SEAL)
            self._tally[Checked.SEALS] += 1
        return opening

    def _revisited(self, entry: RollEntry) -> None:
        roll, known = entry["roll"], self._known.get(entry["roll"]["id"])
        reveals = entry["type"] == "roll.revealed"
        if known is None and not (reveals and roll["visibility"] == "secret"):
            require(not self._from_the_start, UNKNOWN_ROLL)
            self._tally[Unproved.EARLIER] += 1
        if known and known.fixed:
            require(not roll["masked"] and _digest(unchangeable(roll)) == known.fixed, DICE_CHANGED)
        previous = self._revealed(entry, known) if reveals else self._corrected(entry)
        require(not known or previous is None or _digest(previous) == known.view, OVERREACH)
        self._tally[Checked.CORRECTIONS] += known is not None
        self._remember(roll, *((known.seal, known.commitment) if known else (None, None)))

    def _revealed(self, entry: RollEntry, known: _Known | None) -> object:
        """Returns the version that must have come before, if this seat saw it whole."""
        roll = entry["roll"]
        if roll["masked"] or not roll["revealed"]:
            raise Flaw(OVERREACH)
        unseen = known is None or known.fixed is None
        if roll["visibility"] in SEALED or (known and known.seal):
            made = self._open(entry, known.seal if known else None)["roll"]
            check_verdict(made)
            require(unchangeable(made) == unchangeable(roll), BROKEN_SEAL)
            if unseen:
                self._tally[Unproved.SEALED] -= known is not None
                self._first_version(made, known.commitment if known else None)
                same = is_shown_as({**roll, "revealed": False, "voided": False}, made)
                self._tally[Unproved.CHANGED_UNSEEN] += not same
        elif unseen:
            self._tally[Unproved.SECRET] += 1
        return None if unseen else {**roll, "revealed": False}

    def _corrected(self, entry: RollEntry) -> object:
        """Returns the version that must have come before."""
        roll = entry["roll"]
        if entry["type"] == "roll.voided":
            require(roll["voided"], OVERREACH)
            return {**roll, "voided": False}
        before = entry.get("before")
        if before is None or before["masked"] or roll["masked"]:
            raise Flaw(OVERREACH)
        check_verdict(before)
        require(unchangeable(before) == unchangeable(roll), DICE_CHANGED)
        if entry["type"] == "roll.overruled":
            decided = "outcome", "critical", "overruled"
            require(_without(before, *decided) == _without(roll, *decided), OVERREACH)
            require(roll["overruled"], OVERREACH)
        else:
            status = roll["voided"], roll["revealed"], roll["overruled"]
            require(status == (before["voided"], before["revealed"], False), OVERREACH)
            if roll["kind"] == "opposed" and before["kind"] == "opposed" and roll["coin"]:
                tossed = before["coin"] and not before["overruled"]
                require(not tossed or roll["outcome"] == before["outcome"], DICE_CHANGED)
                self._tally[Unproved.LATE_COIN] += not tossed
        return before
