"""What the host key opens."""

from typing import cast

from arkadia_client.links import split_host_link
from arkadia_client.protocol.answers import (
    CampaignCreated,
    CampaignSummary,
    DemoCreated,
    Health,
    SeatLink,
)
from arkadia_client.transport import PATIENCE, Routes, segment


class Host(Routes):
    """Opened with the link that `arkadia serve` prints: `ORIGIN/#HOSTKEY`."""

    def __init__(self, link: str, *, patience: float = PATIENCE) -> None:
        super().__init__(*split_host_link(link), patience)

    async def health(self) -> Health:
        return cast(Health, await self._http.get("/healthz"))

    async def campaigns(self) -> list[CampaignSummary]:
        return cast(list[CampaignSummary], (await self._http.get("/api/campaigns"))["campaigns"])

    async def create_campaign(self, name: str) -> CampaignCreated:
        created = await self._http.once("POST", "/api/campaigns", json={"name": name})
        return cast(CampaignCreated, created)

    async def create_demo(self) -> DemoCreated:
        return cast(DemoCreated, await self._http.once("POST", "/api/demo"))

    async def relink(self, campaign: str, seat: str) -> SeatLink:
        """A new link for a seat, such as a GM who lost theirs. The old one stops working."""
        path = f"/api/campaigns/{segment(campaign)}/seats/{segment(seat)}/link"
        return cast(SeatLink, await self._http.once("POST", path))
