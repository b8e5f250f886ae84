"""The game's vocabulary. Each table is also generated for the pages: `ROLE_NAME` as `roleName`."""

from typing import Literal

from arkadia_client.phrasing import Phrases, Words, lowered
from arkadia_rules.checks import CheckOutcome
from arkadia_rules.codes import NAMES
from arkadia_rules.damage import Severity
from arkadia_rules.dice import Edge
from arkadia_rules.messages import Message
from arkadia_rules.settings import WearEnd
from arkadia_rules.visibility import PURPOSES, Purpose, Visibility
from arkadia_rules.wear import WearOutcome

Mark = Literal["voided", "overruled", "amended", "revealed", "hidden_dc", "physical", Visibility]

CODE_NAME = NAMES
SEVERITY_NAME: dict[Severity, Message] = {
    "fatigue": Message("Fatigue", "Fatigue"),
    "severe": Message("Severe wound", "Blessure sévère"),
    "critical": Message("Critical wound", "Blessure critique"),
}
OUTCOME_NAME: dict[CheckOutcome | WearOutcome, Message] = {
    "success": Message("Success", "Réussite"),
    "failure": Message("Failure", "Échec"),
    "holds": Message("Holds", "Tient bon"),
    "degrades": Message("Wears down", "Se dégrade"),
    "spent": Message("Spent", "Épuisé"),
}
CRITICAL_NAME: dict[CheckOutcome, Message] = {
    "success": Message("Critical success", "Réussite critique"),
    "failure": Message("Critical failure", "Échec critique"),
}
EDGE_NAME: dict[Edge, Message] = {
    "plain": Message("Normal", "Normal"),
    "advantage": Message("Advantage", "Avantage"),
    "disadvantage": Message("Disadvantage", "Désavantage"),
}
VISIBILITY_NAME: dict[Visibility, Message] = {
    "public": Message("Public", "Public"),
    "private": Message("Private", "Privé"),
    "blind": Message("Blind", "Aveugle"),
    "secret": Message("Secret", "Secret"),
}
MARK_NAME: dict[Mark, Message] = {
    "voided": Message("Voided", "Annulé"),
    "overruled": Message("The GM’s decision", "Décision du MJ"),
    "amended": Message("Amended", "Rectifié"),
    "revealed": Message("Revealed", "Révélé"),
    "hidden_dc": Message("Hidden DC", "DC cachée"),
    "physical": Message("Physical dice", "Dés physiques"),
    **dict(VISIBILITY_NAME.items()),
}
PURPOSE_NAME: dict[Purpose, Message] = {
    purpose: Message(name.en.capitalize(), name.fr.capitalize())
    for purpose, name in PURPOSES.items()
}
ROLE_NAME = {
    "gm": Message("GM", "MJ"),
    "player": Message("Player", "Joueur"),
    "display": Message("Display", "Écran"),
}
SETTING_NAME = {
    "default_dc": Message("DC when the GM names none", "DC quand le MJ n’en annonce pas"),
    "dc_presets": Message("DCs offered to the GM", "DC proposées au MJ"),
    "naturals_decide": Message(
        "A natural 20 or 1 decides a test", "Un 20 ou un 1 naturel décide du test"
    ),
    "physical_resistance_base": Message(
        "Physical resistance, before CON", "Résistance physique, avant CON"
    ),
    "wear_ends": Message("A track is spent", "Une jauge est épuisée"),
    "corruption_resets": Message(
        "Crossing the threshold clears temporary corruption",
        "Franchir le seuil efface la corruption temporaire",
    ),
}
WEAR_END_NAME: dict[WearEnd, Message] = {
    "below_d4": Message("when its D4 steps down", "quand son D4 se dégrade"),
    "at_d4": Message("on reaching the D4", "dès le D4 atteint"),
    "d4_on_1": Message("when its D4 shows a 1", "quand son D4 fait 1"),
}


class GameWords(Phrases):
    session = Message("Session", "Séance")
    numbered_session = Message("Session {number}", "Séance {number}")
    attack = Message("Attack", "Attaque")
    talent = Message("talent", "talent")
    circumstance = Message("circumstance", "circonstance")
    dc = Message("DC {dc}", "DC {dc}")
    versus = Message("vs {what}", "contre {what}")
    about = Message("{name}: {what}", "{name}\u00a0: {what}")
    quoted = Message("“{text}”", "«\u00a0{text}\u00a0»")
    yes = Message("yes", "oui")
    no = Message("no", "non")


def seat_name(name: str, role: str) -> Words:
    """A campaign's first seat is named "MJ", which is a role and so follows the language."""
    return ROLE_NAME["gm"] if (role, name) == ("gm", "MJ") else name


def session_name(name: str | None, number: int) -> Words:
    """`number` counts the campaign's sessions from 1."""
    return name or GameWords.numbered_session.format(number=number)


def weapon_name(name: str) -> Words:
    """A quick NPC's weapon is stored in its maker's language, and shown in the reader's."""
    return GameWords.attack if name in (GameWords.attack.en, GameWords.attack.fr) else name


def die_name(sides: int) -> Words:
    return f"D{sides}" if sides else lowered(OUTCOME_NAME["spent"])
