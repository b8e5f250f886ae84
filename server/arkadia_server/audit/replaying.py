"""The state, rebuilt from a GM's whole export."""

from arkadia_client.protocol.proof import canonical
from arkadia_client.protocol.state import StateView
from arkadia_client.verifying.findings import Flaw
from arkadia_client.verifying.shapes import GmLine
from arkadia_client.verifying.verifier import Verifier
from arkadia_rules.messages import Message
from arkadia_rules.text import quotable
from arkadia_server.campaign.decoding import UnknownEvent, decode_event
from arkadia_server.campaign.evolve import evolve
from arkadia_server.campaign.state import State
from arkadia_server.records import GM
from arkadia_server.refusals import Reason
from arkadia_server.views.state import state_view

NOT_THE_GMS = Reason(
    "invalid",
    "Replay needs the GM’s export: this one has views, and no events.",
    "Le rejeu demande l’export du MJ\u00a0: celui-ci n’a que des vues, sans les événements.",
)
NOT_WHOLE = Reason(
    "invalid",
    "Replay needs the whole campaign’s export, and this is one session’s.",
    "Le rejeu demande l’export de toute la campagne, et c’est celui d’une séance.",
)
NO_ENTRY = Reason(
    "not_found", "The file has no entry {entry}.", "Le fichier n’a pas d’entrée {entry}."
)
UNREADABLE = Message(
    "this release cannot read its event: {why}",
    "cette version ne sait pas lire son événement\u00a0: {why}",
)
DANGLING = Message(
    "an event up to here names something that never existed",
    "un événement, ici ou plus haut, nomme une chose qui n’a jamais existé",
)


def replayed(verifier: Verifier, at: str | None) -> StateView:
    """Each line is verified before it is applied. Lines after `at` are not read."""
    if verifier.header.role != "gm":
        raise NOT_THE_GMS()
    if verifier.header.session is not None:
        raise NOT_WHOLE()
    state = State()
    try:
        for line in verifier:
            assert isinstance(line, GmLine)
            event = decode_event(canonical(line.event))
            state = evolve(state, event)
            if event.id == at:
                return state_view(state, GM)
        if at is not None:
            raise NO_ENTRY(entry=quotable(at))
        return state_view(state, GM)
    except UnknownEvent as error:
        raise Flaw(UNREADABLE.format(why=quotable(str(error), 200)), verifier.line) from None
    except KeyError:
        raise Flaw(DANGLING, verifier.line) from None
