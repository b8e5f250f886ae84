"""Links, which carry their secret in the fragment."""

import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import unquote, urlsplit

from arkadia_client.errors import BadLink

_SEAT_FRAGMENT = re.compile(r"([\w-]+)\.([\w.~-]+)", re.ASCII)
_HOST_KEY = re.compile(r"[!-~]+( +[!-~]+)*")


def _split(link: str) -> tuple[str, str]:
    """The server's address, with any path that a proxy puts before the page, and the fragment."""
    try:
        parts = urlsplit(link.strip())
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        (parts.hostname or "").encode("idna")
    except ValueError:
        usable = False
    if not usable or "@" in parts.netloc or not (parts.netloc + parts.path).isprintable():
        raise BadLink("A link starts with http:// or https:// and the server's address.")
    return f"{parts.scheme}://{parts.netloc}{parts.path.rpartition('/')[0]}", parts.fragment


def split_host_link(link: str) -> tuple[str, str]:
    """The server's address and the host key."""
    origin, fragment = _split(link)
    if not _HOST_KEY.fullmatch(key := unquote(fragment)):
        raise BadLink("The host's link ends with # and the host key.")
    return origin, key


@dataclass(frozen=True, slots=True)
class Link:
    """`ORIGIN/PAGE#CAMPAIGN.TOKEN`. In an invitation, the token is the join code."""

    origin: str
    campaign: str
    token: str = field(repr=False)

    @classmethod
    def parse(cls, link: str) -> Self:
        origin, fragment = _split(link)
        if not (found := _SEAT_FRAGMENT.fullmatch(fragment)):
            raise BadLink("A seat's link ends with #CAMPAIGN.TOKEN: copy the whole of it.")
        return cls(origin, found[1], found[2])

    @property
    def api(self) -> str:
        return f"{self.origin}/api/campaigns/{self.campaign}"

    @property
    def socket(self) -> str:
        return f"ws{self.api.removeprefix('http')}/live"
