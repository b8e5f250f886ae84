"""An entry, as a sentence or a roll."""

from collections.abc import Iterable
from typing import NamedTuple

from arkadia_client.protocol.entries import (
    CharacterEntry,
    CorruptionEntry,
    Entry,
    HarmEntry,
    RequestEntry,
    RollEntry,
    SeatEntry,
    SessionEntry,
    SettingsEntry,
    TrackEntry,
)
from arkadia_rules.messages import Message
from arkadia_server.audit.telling.rolls import ToldRoll, skill_name, tell_against, tell_roll
from arkadia_server.audit.telling.sheets import ARCHIVED, sheet_changes, track_changes
from arkadia_server.audit.telling.words import (
    ROLES,
    SEVERITIES,
    VISIBILITIES,
    Words,
    die_name,
    joined,
    signed,
)

SENTENCES = {
    "campaign.created": Message("The campaign {name} begins", "La campagne {name} commence"),
    "campaign.edited": Message("The campaign is now {name}", "La campagne devient {name}"),
    "campaign.configured": Message("The settings change", "Les réglages changent"),
    "session.started": Message("The session begins", "La séance commence"),
    "session.ended": Message("The session ends", "La séance se termine"),
    "seat.added": Message("A seat for {name}", "Une place pour {name}"),
    "seat.edited": Message("{name}’s seat is edited", "{name}, place modifiée"),
    "seat.relinked": Message("{name} gets a new link", "{name} reçoit un nouveau lien"),
    "seat.revoked": Message("{name} leaves the table", "{name} quitte la table"),
    "keys.renewed": Message("Every dice key is renewed", "Toutes les clés de dés sont renouvelées"),
    "character.added": Message("{name} enters the story", "{name} entre dans l’histoire"),
    "character.edited": Message("{name}’s sheet changes", "{name}, fiche modifiée"),
    "character.revealed": Message("{name} appears", "{name} apparaît"),
    "character.hidden": Message("{name} slips out of sight", "{name} disparaît"),
    "track.added": Message("New track, {name}", "Nouvelle jauge, {name}"),
    "track.edited": Message("The track {name} changes", "La jauge {name} change"),
    "track.revealed": Message("The track {name} appears", "La jauge {name} apparaît"),
    "track.hidden": Message("The track {name} is hidden", "La jauge {name} disparaît"),
    "fight.started": Message("A fight begins", "Un combat s’engage"),
    "fight.advanced": Message("Round {round}", "Round {round}"),
    "fight.edited": Message("The turn order changes", "L’ordre du tour change"),
    "fight.ended": Message("The fight is over", "Le combat est terminé"),
    "request.opened": Message("The GM asks {name} to roll", "Le MJ fait lancer {name}"),
    "request.cancelled": Message("The request is withdrawn", "La demande est retirée"),
    "roll.revealed": Message("The GM reveals a roll", "Le MJ révèle un jet"),
    "roll.voided": Message("The GM voids a roll", "Le MJ annule un jet"),
    "roll.amended": Message("The GM amends a roll", "Le MJ corrige un jet"),
    "roll.overruled": Message("The GM overrules a roll", "Le MJ tranche autrement"),
}
DETAILED = Message("{sentence}: {details}", "{sentence}\u00a0: {details}")
TO_ACT = Message("{name} to act", "{name} agit")
PHYSICAL_DICE = Message("may roll physical dice", "peut lancer des dés physiques")
IN_ALL = Message("{count} in all", "{count} au total")
CORRUPTION = Message(
    "corruption {by}, now {temporary} temporary and {permanent} permanent",
    "corruption {by}, soit {temporary} en temporaire et {permanent} en permanente",
)
CROSSED = Message("the threshold of {threshold} is crossed", "le seuil de {threshold} est franchi")
RESTORED = Message("{name} is back to {die}", "{name} revient à {die}")


class Story(NamedTuple):
    sentence: Words | None  # None for a roll being made, which speaks for itself
    roll: ToldRoll | None = None
    before: ToldRoll | None = None  # the version that a correction replaces
    note: str | None = None


def tell(entry: Entry) -> Story:
    match entry["type"]:
        case "roll.made" | "roll.revealed" | "roll.voided" | "roll.amended" | "roll.overruled":
            return _roll(entry)
        case "campaign.created" | "campaign.edited":
            return _told(entry, [ARCHIVED[True]] if entry["archived"] else [], name=entry["name"])
        case "campaign.configured":
            return _settings(entry)
        case "session.started" | "session.ended":
            return _session(entry)
        case "seat.added" | "seat.edited" | "seat.relinked" | "seat.revoked":
            return _seat(entry)
        case "character.added" | "character.edited" | "character.revealed" | "character.hidden":
            return _character(entry)
        case "harm.changed":
            return _harm(entry)
        case "corruption.changed":
            return _corruption(entry)
        case "track.added" | "track.edited" | "track.revealed" | "track.hidden":
            return _track(entry)
        case "fight.started" | "fight.advanced" | "fight.edited" | "fight.ended":
            turn = [TO_ACT.format(name=entry["name"])] if entry["name"] else []
            return _told(entry, turn, round=entry["fight"] and entry["fight"]["round"])
        case "request.opened" | "request.cancelled":
            return _request(entry)
        case _:
            return _told(entry, [])


def _detailed(sentence: Words, details: Iterable[Words]) -> Words:
    listed = joined(details)
    return DETAILED.format(sentence=sentence, details=listed) if listed.en else sentence


def _told(entry: Entry, details: Iterable[Words], **values: object) -> Story:
    sentence = SENTENCES.get(entry["type"])  # a newer server may know more types
    return Story(_detailed(sentence.format(**values) if sentence else entry["type"], details))


def _roll(entry: RollEntry) -> Story:
    names = entry["name"], entry.get("track_name")
    roll = tell_roll(entry["roll"], *names)
    if entry["type"] == "roll.made":
        return Story(None, roll)
    details = []
    if "die_restored" in entry and "track_name" in entry:
        die = die_name(entry["die_restored"])
        details.append(RESTORED.format(name=entry["track_name"], die=die))
    before = tell_roll(entry["before"], *names) if "before" in entry else None
    return Story(_told(entry, details).sentence, roll, before, entry.get("note"))


def _settings(entry: SettingsEntry) -> Story:
    settings = dict(entry["settings"])
    return _told(entry, [f"{key} = {str(settings[key]).lower()}" for key in entry["changed"]])


def _session(entry: SessionEntry) -> Story:
    return _told(entry, [entry["name"]] if entry["name"] else [])


def _seat(entry: SeatEntry) -> Story:
    role = ROLES[entry["role"]]
    name: Words = role if entry["name"] in (role.en, role.fr) else entry["name"]
    details: list[Words] = [role] if entry["type"] == "seat.added" and name is not role else []
    if entry["type"] == "seat.edited" and entry["physical_dice"]:
        details.append(PHYSICAL_DICE)
    return _told(entry, details, name=name)


def _character(entry: CharacterEntry) -> Story:
    before, after = entry["before"], entry["after"]
    return _told(
        entry, sheet_changes(before, after) if before and after else [], name=entry["name"]
    )


def _track(entry: TrackEntry) -> Story:
    before, after = entry["before"], entry["after"]
    details: list[Words] = []
    if before and after:
        details += track_changes(before, after)
    elif after and "die" in after:
        details.append(die_name(after["die"]))
    return _told(entry, details, name=entry["name"])


def _harm(entry: HarmEntry) -> Story:
    severity = SEVERITIES[entry["severity"]]
    change = joined([Message(severity.en.lower(), severity.fr.lower()), signed(entry["by"])], " ")
    return Story(_detailed(entry["name"], [change, IN_ALL.format(count=entry["count"])]))


def _corruption(entry: CorruptionEntry) -> Story:
    details = [CORRUPTION.format(by=signed(entry["by"]), **entry["corruption"])]
    if entry["crossed"]:
        details.append(CROSSED.format(threshold=entry["threshold"]))
    return Story(_detailed(entry["name"], details))


def _request(entry: RequestEntry) -> Story:
    request = entry["request"]
    details: list[Words] = []
    if "skill" in request:
        details.append(tell_against(skill_name(request["skill"]), request.get("against")))
    if request.get("dc") is not None:
        details.append(f"DC\u00a0{request['dc']}")
    if label := request.get("label"):
        details.append(label)
    if request["visibility"] != "public":
        details.append(VISIBILITIES[request["visibility"]])
    return _told(entry, details, name=joined(asked["name"] for asked in entry["asked"]))
