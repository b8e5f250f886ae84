"""The host's routes."""

from contextlib import suppress
from functools import reduce
from typing import Annotated

from pydantic import Field

from arkadia_client.protocol import answers
from arkadia_client.protocol.commands import NewCampaign
from arkadia_server.api.call import Call, Query
from arkadia_server.api.endpoint import Endpoints
from arkadia_server.api.service import STOPPING
from arkadia_server.campaign.decoding import UnknownEvent, decode_event
from arkadia_server.campaign.evolve import evolve
from arkadia_server.campaign.state import State
from arkadia_server.records import ROSTER, Record
from arkadia_server.store.interface import CampaignDamaged
from arkadia_server.store.opening import Store
from arkadia_server.views.outside import summary_view, unnamed_summary_view

ENDPOINTS = Endpoints()


class DemoQuery(Query):
    reuse: Annotated[bool, Field(description="Give the links of the last such demo, if any.")] = (
        False
    )


@ENDPOINTS.add("GET", "/healthz", bearer=None, answer=answers.Health)
async def health(call: Call) -> answers.Health:
    """200 when ready to serve."""
    if call.registry.draining:
        raise STOPPING()
    await call.store.ping()
    return {"status": "ok"}


@ENDPOINTS.add(
    "POST",
    "/api/campaigns",
    bearer="host",
    body=NewCampaign,
    answer=answers.CampaignCreated,
    status=201,
)
async def create_campaign(call: Call) -> answers.CampaignCreated:
    """Begin a campaign, with its GM's seat."""
    await call.require_host()
    campaign, gm = await call.registry.create_campaign((await call.body(NewCampaign)).name)
    return {"campaign": campaign, **call.link(campaign, gm)}


@ENDPOINTS.add("GET", "/api/campaigns", bearer="host", answer=answers.CampaignList)
async def list_campaigns(call: Call) -> answers.CampaignList:
    """Every campaign, oldest first."""
    await call.require_host()
    summaries = []
    for campaign in await call.store.campaigns():
        with suppress(UnknownEvent):  # one campaign from a newer release must not hide the others
            summaries.append(await _summary(call.store, campaign))
    return {"campaigns": summaries}


async def _summary(store: Store, campaign: str) -> answers.CampaignSummary:
    roster: list[Record] = []
    is_damaged = False
    try:
        roster = await store.about(campaign, ROSTER)
        await store.seed(campaign)
        await store.head(campaign)
        await store.require_sound(campaign)
    except CampaignDamaged:
        is_damaged = True
        with suppress(CampaignDamaged):
            roster = roster or await store.records(campaign, 0, 1)  # its first name, at least
    if not roster:
        return unnamed_summary_view(campaign)
    events = [decode_event(record.event) for record in roster]
    state = reduce(evolve, events, State())
    return summary_view(state, created=events[0].at, damaged=is_damaged)


@ENDPOINTS.add(
    "POST", "/api/demo", bearer="host", query=DemoQuery, answer=answers.DemoCreated, status=201
)
async def create_demo(call: Call) -> answers.DemoCreated:
    """Play a short sample evening in a new campaign."""
    from arkadia_server.demo import find_or_play_demo, play_demo

    await call.require_host()
    demo = await (find_or_play_demo if call.query(DemoQuery).reuse else play_demo)(call.registry)
    seats: list[answers.DemoSeat] = [
        {**call.link(demo.campaign, issued), "name": issued.seat.name, "role": issued.seat.role}
        for issued in demo.seats
    ]
    return {"campaign": demo.campaign, "seats": seats}
