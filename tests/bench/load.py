"""The load generator, the same for every server. It checks that each viewer gets each roll once.

It shares the machine with what it measures, so it frames by hand and parses no JSON: a roll is
known by its nonce.
"""

import asyncio
import gc
import itertools
import os
import time
from typing import NamedTuple

from websockets.frames import apply_mask

from tests.support.processes import PATIENCE

TEXT, CLOSE, PING, PONG = 0x81, 0x88, 0x89, 0x8A
CONNECTING_AT_ONCE = 50
UPGRADE = (
    b"GET %b HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: YXJrYWRpYS1iZW5jaG1hcg==\r\n\r\n"
)


class Dialect(NamedTuple):
    """How each kind of frame begins, and what surrounds a command."""

    welcome: bytes
    update: bytes
    reply: bytes
    command: bytes
    heartbeat: tuple[bytes, bytes] | None = None


class Broken(Exception):
    """A roll was lost, doubled or refused, so no figure of this run counts."""


class Line(asyncio.Protocol):
    """One seat's websocket."""

    def __init__(self, table, seat):
        self.table, self.seat, self.dialect = table, seat, seat.dialect
        self.welcomed = asyncio.get_running_loop().create_future()
        self.last_nonce = None
        self._unread = b""
        self._upgraded = self._leaving = False

    def connection_made(self, transport):
        self._transport = transport
        transport.write(UPGRADE % self.seat.path.encode())

    def connection_lost(self, error):
        if not self._leaving:
            self.table.fail("the server closed a socket")

    def leave(self, *, politely=True):
        self._leaving = True
        if politely:
            self.send((1000).to_bytes(2), CLOSE)
        self._transport.close()

    def send(self, payload, kind=TEXT):
        size, mask = len(payload), os.urandom(4)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        self._transport.write(b"%c%b%b%b" % (kind, length, mask, apply_mask(payload, mask)))

    def data_received(self, data):
        if self._unread:
            data = self._unread + data
        if not self._upgraded:
            _, self._upgraded, data = data.partition(b"\r\n\r\n")
            self.send(self.seat.hello())
        at, end = 0, len(data)
        while at + 2 <= end:
            start, size = at + 2, data[at + 1]
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > end:
                break
            payload = data[start : start + size]
            if payload.startswith(self.dialect.update):
                self.table.delivered(self, payload)
            else:
                self._other(data[at], payload)
            at = start + size
        self._unread = data[at:]

    def _other(self, kind, payload):
        dialect = self.dialect
        if kind == PING:
            self.send(payload, PONG)
        elif kind == CLOSE:
            self.table.fail(f"the server closed a socket: {payload[2:].decode()}")
        elif payload.startswith(dialect.reply):
            self.table.replied(payload)
        elif payload.startswith(dialect.welcome):
            self.welcomed.set_result(payload)
        elif dialect.heartbeat and payload == dialect.heartbeat[0]:
            self.send(dialect.heartbeat[1])


class Table:
    """One roll in flight at a time, from each seat that has a character in turn."""

    def __init__(self, seats):
        self.seats = seats
        self.lines = {}
        self.times = []  # in seconds, from a roll sent to its last viewer
        self._rollers = itertools.cycle([seat for seat in seats if seat.character])
        self._loop = asyncio.get_running_loop()
        self._broken = self._loop.create_future()
        self._nonce = self._roller = self._finished = None
        self._awaited = 0

    async def connect(self, seat):
        """Gives the welcome."""
        line = self.lines[seat] = Line(self, seat)
        await self._loop.create_connection(lambda: line, "127.0.0.1", seat.port)
        welcome = await self._unless_broken(line.welcomed, PATIENCE)
        seat.saw_welcome(welcome)
        return welcome

    def disconnect(self, seat, *, politely=True):
        self.lines.pop(seat).leave(politely=politely)

    def close(self):
        for line in self.lines.values():
            line.leave()

    async def roll(self, seconds=0, patience=PATIENCE):
        """Once, then again and again until the time is up."""
        self._until = time.perf_counter() + seconds
        self._finished = self._loop.create_future()
        self._send()
        await self._unless_broken(self._finished, seconds + patience)

    def delivered(self, line, update):
        nonce = self._nonce
        if line.last_nonce is nonce or nonce not in update:
            return self.fail(f"an update came twice, or out of turn: {update[:200]}")
        line.last_nonce = nonce
        if line.seat is self._roller:
            line.seat.saw_own(update)
        self._awaited -= 1
        if not self._awaited:
            self.times.append(time.perf_counter() - self._sent)
            self._go_on()
        return None

    def replied(self, reply):
        if b'"error"' in reply:
            self.fail(f"a roll was refused: {reply.decode()}")
        self._replied = True
        self._go_on()

    def fail(self, why):
        if not self._broken.done():
            self._broken.set_result(why)

    def _send(self):
        self._nonce, self._roller = os.urandom(16).hex().encode(), next(self._rollers)
        self._awaited, self._replied = len(self.lines), False
        command = self._roller.command(self._nonce)
        self._sent = time.perf_counter()
        self.lines[self._roller].send(command)

    def _go_on(self):
        if self._replied and not self._awaited:
            if time.perf_counter() < self._until:
                self._send()
            else:
                self._finished.set_result(None)

    async def _unless_broken(self, future, seconds):
        await asyncio.wait([future, self._broken], timeout=seconds, return_when="FIRST_COMPLETED")
        if self._broken.done():
            raise Broken(self._broken.result())
        if not future.done():
            raise Broken(f"no answer in time; viewers still without the roll: {self._awaited}")
        return future.result()


async def connected(parties):
    """A table for each list of seats, with every seat welcomed."""
    tables = [Table(seats) for seats in parties]
    waiting = ((table, seat) for table in tables for seat in table.seats)

    async def usher():
        for table, seat in waiting:
            await table.connect(seat)

    await asyncio.gather(*(usher() for _ in range(CONNECTING_AT_ONCE)))
    gc.freeze()  # or a collection in this process would pass for a pause of the server
    return tables


async def play(tables, seconds):
    """Every table rolls as fast as it is answered. Gives each roll's time."""
    await asyncio.gather(*(table.roll(seconds) for table in tables))
    return taken(tables)


def taken(tables):
    """The times of the rolls since the last call."""
    times = [each for table in tables for each in table.times]
    for table in tables:
        table.times.clear()
    return times
