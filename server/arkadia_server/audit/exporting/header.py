"""The first line of a `jsonl` export."""

from typing import Annotated, Final, Literal

import msgspec

from arkadia_client.protocol.fields import Role

FORMAT: Final = "arkadia-export"
VERSION = 1

Hash = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{64}\Z")]


class Header(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    format: Literal["arkadia-export"]
    version: int
    campaign: str
    seat: str
    role: Role
    session: str | None
    head: Hash  # of the public chain, before the first record
    gm_head: Hash | None  # the same for the GM's chain, in the GM's export alone
