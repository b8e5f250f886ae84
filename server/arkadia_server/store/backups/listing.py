"""What a person calls a stored campaign."""

from contextlib import suppress
from functools import partial

from arkadia_server.campaign.decoding import UnknownEvent, decode_event
from arkadia_server.campaign.evolve import evolve
from arkadia_server.campaign.state import State
from arkadia_server.records import ROSTER
from arkadia_server.store.interface import CampaignDamaged, LogReader


async def name_of(store: LogReader, campaign: str) -> str:
    """Its first name if a later entry is damaged, and its id if that cannot be read either."""
    for read in (partial(store.about, campaign, ROSTER), partial(store.records, campaign, 0, 1)):
        with suppress(UnknownEvent, CampaignDamaged):
            state = State()
            for record in await read():
                state = evolve(state, decode_event(record.event))
            if state.campaign.name:
                return state.campaign.name
    return campaign
