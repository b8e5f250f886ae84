"""Waking the other nodes. A notification is only a hint: the database is always read after it.

Every listening node sends a heartbeat through its ordinary connection. Hearing its own proves
that LISTEN delivers; hearing no other's means that there is nobody to notify.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, get_args

from arkadia_server.store.database import TIMEOUT_SECONDS
from arkadia_server.store.interface import StoreUnavailable, Topic
from arkadia_server.store.postgres.address import Address
from arkadia_server.store.postgres.connecting import cause_of, connect
from arkadia_server.store.postgres.driver import FAILURES, Pool, with_deadline
from arkadia_server.store.postgres.standby import HASTILY

CHANNEL = "arkadia"
HEARTBEAT = "beat"
HEARTBEAT_SECONDS = 2.0
PEER_SECONDS = 4 * HEARTBEAT_SECONDS  # silent for longer, a node is taken to be gone
SLOW_POLL_SECONDS = 5.0
FAST_POLL_SECONDS = 0.25  # while LISTEN does not deliver
RETRY_SECONDS = 0.5
NOTIFY_GAP_SECONDS = 0.002  # between two notifications, since each takes a cluster-wide lock
CAMPAIGNS_PER_PAYLOAD = 150  # a payload holds 8,000 bytes
TOPICS: tuple[Topic, ...] = get_args(Topic)

log = logging.getLogger(__name__)

Wake = Callable[[Topic, str | None], None]


class Signals:
    def __init__(self, node: str, pool: Pool, listen: Address | None) -> None:
        self._node = node
        self._pool = pool
        self._address = listen
        self._loop = asyncio.get_running_loop()
        self._wakes: list[Wake] = []
        self.peers: dict[str, float] = {}  # when each was last heard
        self._echo = asyncio.Event()
        self._unsent: dict[str, set[str]] = {}
        self._any_unsent = asyncio.Event()
        self._tasks = [self._loop.create_task(self._keep_sending())]
        self.listening = False

    def watch(self, wake: Wake) -> None:
        if not self._wakes:
            self._tasks.append(self._loop.create_task(self._keep_polling()))
            if self._address:
                self._tasks.append(self._loop.create_task(self._keep_listening(self._address)))
            else:
                log.warning("Behind a pooler with no direct URL to listen on: polling instead.")
        self._wakes.append(wake)

    def notify(self, topic: Topic, campaign: str) -> None:
        if self.peers or not self.listening:
            self._unsent.setdefault(topic, set()).add(campaign)
            self._any_unsent.set()

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._unsent.pop(HEARTBEAT, None)
        await self._send()

    def _send_heartbeat(self) -> None:
        self._unsent.setdefault(HEARTBEAT, set())
        self._any_unsent.set()

    async def _keep_sending(self) -> None:
        while True:
            await self._any_unsent.wait()
            self._any_unsent.clear()
            await self._send()
            await asyncio.sleep(NOTIFY_GAP_SECONDS)

    async def _send(self) -> None:
        unsent, self._unsent = self._unsent, {}
        payloads = [
            " ".join([self._node, topic, *ids[start : start + CAMPAIGNS_PER_PAYLOAD]])
            for topic, ids in ((topic, list(ids)) for topic, ids in unsent.items())
            for start in range(0, len(ids) or 1, CAMPAIGNS_PER_PAYLOAD)
        ]
        if payloads:
            with suppress(StoreUnavailable, ValueError):  # the others' polls make up for it
                sql = f"SELECT pg_notify('{CHANNEL}', unnest($1::text[])), {HASTILY}"
                await self._pool.run(sql, [payloads])

    async def _keep_polling(self) -> None:
        polled = self._loop.time()
        while True:
            await asyncio.sleep(FAST_POLL_SECONDS)
            if not self.listening or self._loop.time() - polled >= SLOW_POLL_SECONDS:
                polled = self._loop.time()
                self._wake_all()

    async def _keep_listening(self, address: Address) -> None:
        warned = False
        while True:
            try:
                await self._listen(address)
            except FAILURES as error:
                if self.listening or not warned:
                    log.warning("Not hearing the other nodes (%s): polling.", cause_of(error))
                warned = True
            self.listening = False
            await asyncio.sleep(RETRY_SECONDS)

    async def _listen(self, address: Address) -> None:
        connection = await connect(address, prepare=False)
        try:
            lost = asyncio.Event()
            connection.add_termination_listener(lambda _: lost.set())
            subscribing = connection.add_listener(CHANNEL, self._on_notification)
            await with_deadline(connection, subscribing, self._loop.time() + TIMEOUT_SECONDS)
            while not lost.is_set():
                await self._await_own_heartbeat()
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        await lost.wait()
            raise ConnectionError("the connection was lost")
        finally:
            connection.terminate()

    async def _await_own_heartbeat(self) -> None:
        self._echo.clear()
        self._send_heartbeat()
        async with asyncio.timeout(HEARTBEAT_SECONDS):
            await self._echo.wait()
        if not self.listening:
            self.listening = True
            self._wake_all()
        recent = self._loop.time() - PEER_SECONDS
        self.peers = {peer: heard for peer, heard in self.peers.items() if heard > recent}

    def _on_notification(self, _connection: Any, _pid: int, _channel: str, payload: str) -> None:
        node, _, message = payload.partition(" ")
        if node == self._node:
            self._echo.set()
            return
        if node not in self.peers:
            # Until now neither knew of the other, so each may have written without notifying.
            self._send_heartbeat()
            self._wake_all()
        self.peers[node] = self._loop.time()
        name, *campaigns = message.split(" ")
        for topic in TOPICS:
            if topic == name:
                for campaign in campaigns:
                    self._wake(topic, campaign)

    def _wake_all(self) -> None:
        for topic in TOPICS:
            self._wake(topic, None)

    def _wake(self, topic: Topic, campaign: str | None) -> None:
        for wake in self._wakes:
            self._loop.call_soon(wake, topic, campaign)
