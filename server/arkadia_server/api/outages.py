"""What users are told when the store cannot do what they asked: the true cause, and the way out."""

from arkadia_client.protocol.frames import Close
from arkadia_client.protocol.problems import Cause
from arkadia_rules.messages import Message
from arkadia_server.live.viewers import DAMAGED_REASON
from arkadia_server.refusals import Refusal
from arkadia_server.store.interface import (
    CampaignDamaged,
    DataMoved,
    DiskFailing,
    DiskFull,
    ReadOnly,
    StoreUnavailable,
)

NOT_ANSWERING = Message(
    "The database is not answering, so the outcome is unknown. Send the same command again.",
    "La base de données ne répond pas : l’issue est inconnue. Renvoyez la même commande.",
)
# The same words for every seat and every kind of damage, so that they say nothing of a secret.
DAMAGED = Message(
    "This campaign’s stored record is damaged. The host can bring it back: restore a backup, with"
    " replace, from the host’s page or by `arkadia restore --replace`.",
    "Les données de cette campagne sont endommagées. L’hôte peut la rétablir : il restaure une"
    " sauvegarde en la remplaçant, depuis sa page ou par « arkadia restore --replace ».",
)
_CAUSES: dict[type[StoreUnavailable], tuple[Cause, Message]] = {
    CampaignDamaged: ("damaged", DAMAGED),
    DiskFull: (
        "disk_full",
        Message(
            "The server’s disk is full. Once the host has made room, send the same command again.",
            "Le disque du serveur est plein. Quand l’hôte aura fait de la place, renvoyez la même"
            " commande.",
        ),
    ),
    DiskFailing: (
        "disk_failing",
        Message(
            "The server’s disk is full or failing. Once the host has seen to it, send the same"
            " command again.",
            "Le disque du serveur est plein ou défaillant. Quand l’hôte y aura remédié, renvoyez la"
            " même commande.",
        ),
    ),
    ReadOnly: (
        "read_only",
        Message(
            "The database is read-only. Once the host has made it writable, send the same command"
            " again.",
            "La base de données est en lecture seule. Quand l’hôte y aura remédié, renvoyez la même"
            " commande.",
        ),
    ),
    DataMoved: (
        "data_moved",
        Message(
            "The server’s data folder was moved or replaced while it ran. Its log tells the host"
            " what to do. Then send the same command again.",
            "Le dossier de données du serveur a été déplacé ou remplacé en cours de route. Son"
            " journal dit à l’hôte quoi faire. Renvoyez ensuite la même commande.",
        ),
    ),
}


def refusal_for(error: StoreUnavailable) -> Refusal:
    if known := _CAUSES.get(type(error)):
        return Refusal("unavailable", known[1], cause=known[0])
    return Refusal("unavailable", NOT_ANSWERING)


def close_for(error: StoreUnavailable) -> tuple[Close, str]:
    if isinstance(error, CampaignDamaged):
        return Close.DAMAGED, DAMAGED_REASON
    return Close.TRY_LATER, refusal_for(error).message.en.partition(". ")[0].partition(",")[0] + "."
