"""Sending each command of a `Table` once, and each roll with its nonce."""

import asyncio
import json
from typing import Any
from weakref import WeakValueDictionary

from arkadia_client.asking import asked_by
from arkadia_client.bodies import body_of
from arkadia_client.connection import Connection
from arkadia_client.errors import RateLimited, refusal
from arkadia_client.follower import Follower
from arkadia_client.protocol import limits
from arkadia_client.protocol.commands import Command
from arkadia_client.protocol.entries import Entry
from arkadia_client.protocol.roll_commands import NewRoll
from arkadia_client.retries import delays
from arkadia_client.seat import Seat
from arkadia_client.witness import Pledge, Witness


class Sender:
    def __init__(
        self, http: Seat, connection: Connection, follower: Follower, witness: Witness
    ) -> None:
        self._http, self._connection = http, connection
        self._follower, self._witness = follower, witness
        self._pledges: dict[str, Pledge] = {}  # by command, for the ids that the caller chose
        self._sending: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._rolling = asyncio.Lock()

    async def send(self, command: Command) -> Entry:
        body = body_of(command)
        async with self._sending.setdefault(body["id"], asyncio.Lock()):
            if isinstance(command, NewRoll) and not (command.commitment or command.nonce):
                return await self._roll(command, body)
            return await self._deliver(body)

    async def _roll(self, command: NewRoll, body: dict[str, Any]) -> Entry:
        # One at a time: each roll's commitment comes with the result of the one before.
        async with self._rolling:
            if (asked := asked_by(command, self._follower.role)) is None:
                return await self._deliver(body)
            pledge = self._pledges.get(body["id"])
            pledge = pledge or self._witness.pledge(self._follower.seat["commitment"], asked)
            if command.id is not None:
                self._pledges[command.id] = pledge
            # A command that was refused leaves its id free for another roll.
            pledge = pledge._replace(asked=asked)
            entry = await self._deliver(body | pledge.fields)
            self._witness.settle(entry, pledge)
            return entry

    async def _deliver(self, body: dict[str, Any]) -> Entry:
        frame = json.dumps({"type": "command", "command": body}, ensure_ascii=False)
        # An oversized frame would close the socket at each resend. Over HTTP it is just refused.
        if len(frame.encode()) > limits.COMMAND_BYTES:
            return (await self._http.send_body(body))["entry"]
        self._witness.commands.sent()
        try:
            reply = await self._connection.request(body["id"], frame)
        except BaseException:
            self._witness.commands.answered(None, given_up=body["type"].startswith("roll."))
            raise
        self._witness.commands.answered(None if "error" in reply else reply["entry"])
        self._witness.report_unsent()
        if "error" in reply:
            raise refusal(reply["error"])
        return self._follower.recent.get(reply["entry"]) or await self._first_answer(body)

    async def _first_answer(self, body: dict[str, Any]) -> Entry:
        """Fetch the answer to a repeated command whose entry is no longer in `recent`."""
        waits = delays()
        while True:
            try:
                return (await self._http.send_body(body))["entry"]
            except RateLimited:
                await asyncio.sleep(next(waits))
