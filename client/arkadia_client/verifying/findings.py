"""What a verification can say: the first flaw, or what it checked and what it could not."""

from collections import Counter
from enum import Enum

from arkadia_rules.messages import Message


class Flaw(Exception):
    """The file is not sound. `line` is filled in by whoever is reading the lines."""

    def __init__(self, message: Message, line: int | None = None) -> None:
        super().__init__(message.en)
        self.message = message
        self.line = line


def require(condition: object, message: Message) -> None:
    if not condition:
        raise Flaw(message)


class _Finding(Enum):
    __hash__ = object.__hash__  # an Enum's own is in Python, and each count calls it twice


class Checked(_Finding):
    PUBLIC_LINKS = Message("links of the public chain", "maillons de la chaîne publique")
    GM_LINKS = Message("links of the GM’s chain", "maillons de la chaîne du MJ")
    OWN_VIEWS = Message(
        "fuller views, against the table’s", "vues détaillées, face à celle de la table"
    )
    DICE = Message(
        "rolls, against the key committed to before them",
        "jets, face à la clé engagée avant eux",
    )
    VERDICTS = Message("verdicts, against the rules", "verdicts, face aux règles")
    MODIFIERS = Message("modifiers, against the sheets", "modificateurs, face aux fiches")
    DCS = Message(
        "DCs, against the request or the defence", "DC, face à la demande ou à la défense"
    )
    TRACKS = Message("wear dice, against their tracks", "dés d’usure, face à leur jauge")
    SEALS = Message("seals, against what they hid", "sceaux, face à ce qu’ils cachaient")
    CORRECTIONS = Message(
        "corrections and reveals, which changed no server die",
        "corrections et révélations, qui n’ont changé aucun dé du serveur",
    )
    ANCHORS = Message(
        "anchors of the GM’s chain in the public one",
        "ancrages de la chaîne du MJ dans la chaîne publique",
    )


class Unproved(_Finding):
    PHYSICAL = Message("rolls with physical dice", "jets aux dés physiques")
    SECRET = Message("secret rolls, which use no key", "jets secrets, qui n’utilisent pas de clé")
    SEALED = Message("rolls that are still sealed", "jets encore scellés")
    HIDDEN_DC = Message(
        "verdicts whose DC this seat was not shown", "verdicts dont cette place n’a pas vu la DC"
    )
    TYPED = Message(
        "modifiers typed with a roll or an amendment",
        "modificateurs saisis avec un jet ou une correction",
    )
    NO_SHEET = Message(
        "modifiers and defences from a sheet that this seat was not shown",
        "modificateurs et défenses tirés d’une fiche que cette place n’a pas vue",
    )
    NO_TRACK = Message(
        "wear dice of a track whose die this seat was not shown",
        "dés d’usure d’une jauge dont cette place n’a pas vu le dé",
    )
    NO_REQUEST = Message(
        "answers to a request that this seat was not shown",
        "réponses à une demande que cette place n’a pas vue",
    )
    UNSEALED_DC = Message(
        "DCs shown after their roll, with no commitment before it",
        "DC montrées après leur jet, sans engagement préalable",
    )
    OVERRULED = Message("outcomes decided by the GM", "issues décidées par le MJ")
    LATE_COIN = Message(
        "coins tossed for an amendment, without a key",
        "pile ou face tirés pour une correction, sans clé",
    )
    CHANGED_UNSEEN = Message(
        "revealed rolls that were corrected while hidden (same dice)",
        "jets révélés qui ont été corrigés en cachette (mêmes dés)",
    )
    RENEWALS = Message(
        "renewals of the dice keys: each should match a restore that you know of",
        "renouvellements des clés de dés, chacun devant répondre à une restauration connue",
    )
    EARLIER = Message(
        "commitments, seals or rolls from before this session",
        "engagements, sceaux ou jets antérieurs à cette séance",
    )
    UNCHAINED = Message(
        "entries that the table was never told, which only the GM’s chain covers",
        "entrées dont la table n’a rien su, que seule la chaîne du MJ couvre",
    )
    SHEETS = Message(
        "details of sheets, tracks, requests and notes that the table does not see",
        "détails de fiches, de jauges, de demandes et de notes que la table ne voit pas",
    )
    ANCHORS = Message(
        "anchors, which only the GM’s export opens", "ancrages, que seul l’export du MJ ouvre"
    )
    UNKNOWN = Message(
        "entries of a type newer than this release", "entrées d’un type inconnu de cette version"
    )


Finding = Checked | Unproved
Tally = Counter[Finding]
