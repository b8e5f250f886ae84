"""One demo a store: played once, and found again afterwards with the same links."""

from arkadia_server.demo.evening import Demo, play_demo
from arkadia_server.live.access import Issued
from arkadia_server.live.campaign_registry import CampaignRegistry
from arkadia_server.live.environment import hash_token
from arkadia_server.live.tokens import token_for
from arkadia_server.refusals import Refusal
from arkadia_server.store.interface import CampaignDamaged


async def find_or_play_demo(registry: CampaignRegistry) -> Demo:
    """A new one is played if the last was erased or archived, or cannot be opened."""
    for campaign in await registry.store.demos():
        try:
            await registry.runner(campaign).refresh()
        except (Refusal, CampaignDamaged):
            continue
        if not registry.runner(campaign).state.campaign.archived:
            return await _with_links(registry, campaign)
    campaign = (await play_demo(registry)).campaign
    await registry.store.mark_demo(campaign)
    return await _with_links(registry, campaign)


async def _with_links(registry: CampaignRegistry, campaign: str) -> Demo:
    """Only hashes are stored, so these tokens are derived. They cut off no link given before."""
    runner = registry.runner(campaign)
    environment = runner.follower.environment
    seats = [
        Issued(seat, environment.demo_token(seat.link))
        for seat in runner.state.seats.values()
        if not seat.revoked
    ]
    tokens = [token_for(seat, hash_token(token)) for seat, token in seats]
    await registry.store.add_tokens(campaign, tokens)
    return Demo(campaign, seats)
