"""What users are told when the store cannot do what they asked: the true cause, and the way out."""

import re

from arkadia_client.protocol.frames import Close
from arkadia_client.protocol.problems import CAMPAIGN_DAMAGED, Cause
from arkadia_rules.messages import Message
from arkadia_server.live.viewers import DAMAGED_REASON
from arkadia_server.refusals import Refusal
from arkadia_server.store.interface import (
    CampaignDamaged,
    DataMoved,
    DiskFailing,
    DiskFull,
    ReadOnly,
    StandbyAbsent,
    StoreUnavailable,
)

NOT_ANSWERING = Message(
    "The database is not answering, so the outcome is unknown. Send the same command again.",
    "La base de données ne répond pas : l’issue est inconnue. Renvoyez la même commande.",
)
_CAUSES: dict[type[StoreUnavailable], tuple[Cause, Message]] = {
    CampaignDamaged: (
        "damaged",
        Message(CAMPAIGN_DAMAGED["detail"], CAMPAIGN_DAMAGED["detail_fr"]),
    ),
    DiskFull: (
        "disk_full",
        Message(
            "The server’s disk is full. Nothing can be recorded until the host makes room.",
            "Le disque du serveur est plein. Rien ne peut être enregistré tant que l’hôte n’a pas"
            " fait de place.",
        ),
    ),
    DiskFailing: (
        "disk_failing",
        Message(
            "The server’s disk is full or failing. Nothing can be recorded until the host sees"
            " to it.",
            "Le disque du serveur est plein ou défaillant. Rien ne peut être enregistré tant que"
            " l’hôte n’y a pas remédié.",
        ),
    ),
    ReadOnly: (
        "read_only",
        Message(
            "The database is read-only. Nothing can be recorded until the host makes it writable.",
            "La base de données est en lecture seule. Rien ne peut être enregistré tant que l’hôte"
            " n’y a pas remédié.",
        ),
    ),
    StandbyAbsent: (
        "standby_absent",
        Message(
            "The database’s standby is not answering. Nothing can be confirmed until it is back:"
            " send the same command again.",
            "La réplique de la base de données ne répond pas. Rien ne peut être confirmé avant son"
            " retour\u00a0: renvoyez la même commande.",
        ),
    ),
    DataMoved: (
        "data_moved",
        Message(
            "The server’s data folder was moved or replaced. Nothing can be recorded for now: the"
            " server’s log tells the host what to do.",
            "Le dossier de données du serveur a été déplacé ou remplacé. Rien ne peut être"
            " enregistré pour l’instant\u00a0: le journal du serveur dit à l’hôte quoi faire.",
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
    return Close.TRY_LATER, re.split("[,.]", refusal_for(error).message.en)[0] + "."
