"""A GM's device as a witness: it names heads that it saw, and the log may no longer hold them."""

import logging
from collections.abc import Sequence

from arkadia_client.protocol.frames import KnownHead
from arkadia_server.live.access import Access
from arkadia_server.live.campaign_registry import CampaignRegistry
from arkadia_server.records import GM
from arkadia_server.store.opening import Store

log = logging.getLogger(__name__)


async def hear_claims(
    registry: CampaignRegistry, access: Access, heads: Sequence[KnownHead]
) -> None:
    """Renew the keys, in that GM's name, if one is lost. Any other seat's word is ignored."""
    runner, witnesses = access.runner, registry.witnesses
    if access.viewpoint != GM or witnesses is None:
        return
    keys, limit = runner.follower.keys, witnesses.claims_answered_after
    for known in heads:
        until = min(known.get("at") or limit, limit)
        if known["head"] == runner.head.public or keys.dates.renewed > until:
            continue
        if await _holds(registry.store, runner.id, known):
            continue
        log.warning(
            "a device of GM seat %s knows a head that campaign %s lacks; renewing its dice keys",
            access.seat.id,
            runner.id,
        )
        async with runner.paused():
            keys.note_loss(until, access.seat)
        await runner.refresh()


async def _holds(store: Store, campaign: str, known: KnownHead) -> bool:
    position = await store.locate(campaign, GM, known["entry"])
    head = await store.head(campaign, position) if position else None
    return head is not None and head.public == known["head"]
