"""What a person calls a stored campaign."""

from contextlib import suppress

from arkadia_server.campaign.decoding import UnknownEvent, decode_event
from arkadia_server.campaign.evolve import evolve
from arkadia_server.campaign.state import State
from arkadia_server.records import ROSTER
from arkadia_server.store.interface import CampaignDamaged, LogReader


async def name_of(store: LogReader, campaign: str) -> str:
    """Its id, if its name cannot be read."""
    state = State()
    with suppress(UnknownEvent, CampaignDamaged):
        for record in await store.about(campaign, ROSTER):
            state = evolve(state, decode_event(record.event))
    return state.campaign.name or campaign
