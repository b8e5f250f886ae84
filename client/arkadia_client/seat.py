"""A seat's HTTP routes. `as_seat` lets the GM read what another seat reads."""

from collections.abc import AsyncGenerator, AsyncIterator
from typing import Any, Literal, cast

from arkadia_client.bodies import body_of
from arkadia_client.links import Link
from arkadia_client.protocol import limits
from arkadia_client.protocol.answers import (
    CommandAnswer,
    FeedPage,
    Invitation,
    Lobby,
    Preview,
    SeatLink,
)
from arkadia_client.protocol.commands import Command
from arkadia_client.protocol.entries import Entry
from arkadia_client.protocol.fields import Role
from arkadia_client.protocol.state import StateView
from arkadia_client.transport import PATIENCE, Routes, segment
from arkadia_rules.messages import Language


class Seat(Routes):
    """Opened with a seat's link. Reads and commands are retried for `patience` seconds."""

    def __init__(self, link: str, *, patience: float = PATIENCE) -> None:
        self.link = Link.parse(link)
        super().__init__(self.link.api, self.link.token, patience)

    # Play

    async def send(self, command: Command) -> CommandAnswer:
        """Do a command once. Only a `Table` adds the nonce that earns a roll its tick."""
        return await self.send_body(body_of(command))

    async def send_body(self, body: dict[str, Any]) -> CommandAnswer:
        """Do a command given as JSON, with its `id`."""
        return cast(CommandAnswer, await self._http.repeat("POST", "/commands", json=body))

    async def preview(self, text: str, character: str | None = None) -> Preview:
        body = {"text": text, "character": character}
        return cast(Preview, await self._http.repeat("POST", "/preview", json=body))

    async def state(self, *, at: str | None = None, as_seat: str | None = None) -> StateView:
        return cast(StateView, await self._http.get("/state", {"at": at, "as": as_seat}))

    async def feed(
        self,
        *,
        after: str | None = None,
        before: str | None = None,
        limit: int | None = None,
        as_seat: str | None = None,
    ) -> FeedPage:
        query = {"after": after, "before": before, "limit": limit, "as": as_seat}
        return cast(FeedPage, await self._http.get("/feed", query))

    async def entries(
        self, *, after: str | None = None, as_seat: str | None = None
    ) -> AsyncIterator[Entry]:
        """The whole feed, or the rest of it, a page at a time."""
        while True:
            page = await self.feed(after=after, limit=limits.PAGE_MAX, as_seat=as_seat)
            for entry in page["entries"]:
                yield entry
            if not page["more"]:
                return
            after = page["entries"][-1]["id"]

    async def head(self) -> str:
        return cast(str, (await self._http.get("/head"))["head"])

    # Seats and joining

    async def add_seat(self, name: str, role: Role = "player") -> SeatLink:
        body = {"name": name, "role": role}
        return cast(SeatLink, await self._http.once("POST", "/seats", json=body))

    async def relink(self, seat: str) -> SeatLink:
        """A new link for a seat. The old one stops working."""
        return cast(SeatLink, await self._http.once("POST", f"/seats/{segment(seat)}/link"))

    async def revoke(self, seat: str) -> None:
        await self._http.once("DELETE", f"/seats/{segment(seat)}")

    async def invitation(self) -> Invitation:
        return cast(Invitation, await self._http.get("/invitation"))

    async def lobby(self) -> Lobby:
        return cast(Lobby, await self._http.get("/lobby"))

    async def approve(self, join: str) -> str:
        """Let someone in, and return their new seat's id."""
        approved = await self._http.once("POST", f"/joins/{segment(join)}/approval")
        return cast(str, approved["seat"])

    async def decline(self, join: str) -> None:
        await self._http.once("DELETE", f"/joins/{segment(join)}")

    # The day after

    def export(
        self,
        format: Literal["jsonl", "csv", "html"] = "jsonl",
        *,
        session: str | None = None,
        language: Language | None = None,
        as_seat: str | None = None,
    ) -> AsyncGenerator[bytes]:
        """The file's bytes, as they arrive."""
        query = {"format": format, "session": session, "language": language, "as": as_seat}
        return self._http.download("/export", query)
