"""Sheets, tracks and requests across a file, and each roll derived again from them."""

from arkadia_client.export_format import Header
from arkadia_client.protocol.entries import CharacterEntry, Entry, RollEntry, is_roll
from arkadia_client.protocol.rolls import OpenRoll
from arkadia_client.protocol.state import CharacterView
from arkadia_client.verifying import deriving
from arkadia_client.verifying.findings import Checked, Finding, Tally, Unproved, require
from arkadia_client.verifying.held import Held, derived_on, held_after, is_about_a_character
from arkadia_client.verifying.hidden_dc import SealedDcs
from arkadia_client.verifying.rollers import Rollers
from arkadia_rules.messages import Message
from arkadia_rules.settings import Settings

WRONG_SHEET = Message(
    "a sheet’s derived values do not follow from its skills and armour",
    "les valeurs dérivées d’une fiche ne découlent pas de ses compétences et de son armure",
)
SHEET_MOVED = Message(
    "a sheet has changed since its last entry",
    "une fiche a changé depuis sa dernière entrée",
)

ROLLED_FROM = "skills", "armour", "overrides", "talents", "conditions"


class Following:
    def __init__(self, tally: Tally, header: Header, rollers: Rollers) -> None:
        self._tally, self._rollers = tally, rollers
        self._from_the_start = header.session is None
        self._held, self._dcs = Held(), SealedDcs()
        self._when_sealed: dict[str, Held] = {}  # by masked roll, for its reveal
        self._rolled_from: dict[str, tuple[CharacterView, ...]] = {}  # by roll, for an amendment

    def take(self, entry: Entry) -> None:
        found = self._roll(entry) if is_roll(entry) else []
        if is_about_a_character(entry):
            self._sheet(entry)
        for finding in found + self._dcs.take(entry):
            self._tally[finding] += 1
        self._held = held_after(self._held, entry)

    def _sheet(self, entry: CharacterEntry) -> None:
        held, before = self._held.sheets.get(entry["character"]), entry["before"]
        if held:
            require(before and _rolled_from(before) == _rolled_from(held), SHEET_MOVED)
        for sheet in before, entry["after"]:
            if sheet and "skills" in sheet:
                require(sheet.keys() >= {*ROLLED_FROM, "derived", "weapons"}, WRONG_SHEET)
                require(sheet["derived"] == derived_on(sheet, self._base(sheet)), WRONG_SHEET)

    def _base(self, sheet: CharacterView) -> int:
        """Of RESISTANCE_PHYSIQUE. A session's file may not give it: then any will do."""
        if self._held.settings:
            return self._held.settings["physical_resistance_base"]
        if self._from_the_start:
            return Settings().physical_resistance_base
        return sheet["derived"].get("RESISTANCE_PHYSIQUE", 0) - sheet["skills"].get("CON", 0)

    def _roll(self, entry: RollEntry) -> list[Finding]:
        roll, held = entry["roll"], self._held
        if entry["type"] == "roll.made":
            if "request" in entry and self._from_the_start:
                require(entry["request"] in held.requests, deriving.NOT_AS_REQUESTED)
            if roll["masked"]:
                request = held.requests.get(entry.get("request", ""))
                require(deriving.has_the_visibility_of(request, roll), deriving.NOT_AS_REQUESTED)
                self._when_sealed[roll["id"]] = _needed_by(entry, held)
                return []
            named = roll.get("request"), roll.get("track")
            require(named == (entry.get("request"), entry.get("track")), deriving.NOT_AS_REQUESTED)
            return self._derived(held, roll, opened=False)
        if entry["type"] == "roll.revealed" and "opening" in entry:
            if (then := self._when_sealed.pop(roll["id"], None)) is not None:
                return self._derived(then, entry["opening"]["roll"], opened=True)
        elif entry["type"] == "roll.amended" and not roll["masked"]:
            before = entry["before"]
            return [] if before["masked"] else self._amended(before, roll)
        return []

    def _derived(self, held: Held, roll: OpenRoll, *, opened: bool) -> list[Finding]:
        rollers = {character for character, _ in deriving.checks_of(roll).values()}
        if sheets := tuple(held.sheets[id] for id in rollers if id and id in held.sheets):
            self._rolled_from[roll["id"]] = sheets
        role = self._rollers.of(roll["seat"]).role
        return deriving.derive_again(held, roll, role, opened=opened)

    def _amended(self, before: OpenRoll, after: OpenRoll) -> list[Finding]:
        """Another skill is read off today's sheet or, if its owner has changed, the roll's own."""
        found: list[Finding] = []
        if before["kind"] == "free" and after["kind"] == "free":
            old, new = before["modifiers"], after["modifiers"]
            require(deriving.skills_in(old) == deriving.skills_in(new), deriving.WRONG_SKILL)
            return [Unproved.TYPED for each in new if each not in old]
        for side, (character, check) in deriving.checks_of(after).items():
            was, modifiers = deriving.checks_of(before)[side][1], check["modifiers"]
            others = (each for each in modifiers if each["kind"] != "skill")
            found += [Unproved.TYPED for each in others if each not in was["modifiers"]]
            skills = deriving.skills_in(modifiers)
            if (check["skill"], skills) == (was["skill"], deriving.skills_in(was["modifiers"])):
                continue
            require([each["label"] for each in skills] == [check["skill"]], deriving.WRONG_SKILL)
            sheets = [s for s in self._rolled_from.get(after["id"], ()) if s["id"] == character]
            sheets += filter(None, [self._held.sheets.get(character or "")])
            values = [deriving.score(sheet, skills[0]["label"]) for sheet in sheets]
            fits = skills[0]["value"] in values
            require(fits or len(sheets) < 2, deriving.WRONG_SKILL)
            found.append(Checked.MODIFIERS if fits else Unproved.NO_SHEET)
        return found


def _rolled_from(sheet: CharacterView) -> list[object]:
    """A weapon's track comes into a seat's sight, or leaves it, with no entry about the sheet."""
    weapons = [(each["name"], each["skill"], each["die"]) for each in sheet.get("weapons", [])]
    return [weapons, *(sheet.get(key) for key in (*ROLLED_FROM, "spells"))]


def _needed_by(entry: RollEntry, held: Held) -> Held:
    """Only a player or a display sees a roll masked, and neither holds many sheets."""
    track, request = entry.get("track", ""), entry.get("request", "")
    return held._replace(
        tracks={track: held.tracks[track]} if track in held.tracks else {},
        requests={request: held.requests[request]} if request in held.requests else {},
    )
