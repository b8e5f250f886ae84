"""A seat's way to its campaign, and what a seat does beside commands."""

from collections.abc import Awaitable
from dataclasses import dataclass
from typing import NamedTuple

from arkadia_client.protocol.commands import Command
from arkadia_client.protocol.fields import Role
from arkadia_server.campaign.decide import decide
from arkadia_server.campaign.deciders import seats
from arkadia_server.campaign.decision import Decision
from arkadia_server.campaign.disclosure import viewpoint_of
from arkadia_server.campaign.state import Seat
from arkadia_server.live.environment import hash_token, new_token
from arkadia_server.live.table import Sent, Table
from arkadia_server.records import Record
from arkadia_server.store.interface import Token


class Issued(NamedTuple):
    """A seat with its token, which is never seen in the clear again."""

    seat: Seat
    token: str


def token_for(seat: Seat, token_hash: str) -> Token:
    return Token(token_hash, seat.id, seat.link)


@dataclass(frozen=True, slots=True)
class Access:
    table: Table
    token: Token
    seat: Seat

    @property
    def viewpoint(self) -> str:
        return viewpoint_of(self.seat)

    def send(self, command: Command, sent: Sent | None = None) -> Awaitable[list[Record]]:
        return self.table.execute(self.token, lambda d: decide(d, command), sent)

    def rehearsal(self) -> Decision:
        """A decision that will never be committed."""
        return Decision(self.table.state, self.seat, self.table.replica.environment, {})

    async def add_seat(self, name: str, role: Role) -> Issued:
        token = new_token()
        records = await self.table.execute(
            self.token, lambda d: [token_for(seats.add(d, name, role), hash_token(token))]
        )
        return Issued(self.table.state.seats[records[0].id], token)


async def relink(table: Table, by: Token | None, seat: str) -> Issued:
    token = new_token()
    await table.execute(by, lambda d: [token_for(seats.relink(d, seat), hash_token(token))])
    return Issued(table.state.seats[seat], token)
