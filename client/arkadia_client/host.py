"""The routes that take the host key."""

from collections.abc import AsyncGenerator
from typing import Literal, cast

from arkadia_client.links import split_host_link
from arkadia_client.protocol.answers import (
    CampaignCreated,
    CampaignSummary,
    DemoCreated,
    Health,
    SeatLink,
)
from arkadia_client.transport import PATIENCE, Routes, segment
from arkadia_rules.messages import Language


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

    def import_template(
        self, format: Literal["csv", "xlsx"] = "xlsx", language: Language = "fr"
    ) -> AsyncGenerator[bytes]:
        """A spreadsheet to fill in for `Seat.import_sheets`."""
        return self._http.download("/api/import-template", {"format": format, "language": language})

    async def relink(self, campaign: str, seat: str) -> SeatLink:
        """A new link for a seat, such as a GM who lost theirs. The old one stops working."""
        path = f"/api/campaigns/{segment(campaign)}/seats/{segment(seat)}/link"
        return cast(SeatLink, await self._http.once("POST", path))
