"""A TCP relay on loopback, for the faults that happen between two processes."""

import asyncio
import threading
from contextlib import suppress
from urllib.parse import urlsplit

from tests.support.processes import on_port


class Relay:
    """It has a thread of its own, so it keeps relaying while a test waits for a process."""

    def __init__(self, target):
        self.target = target  # the URL of a server or a database
        self.open = True  # whether it takes new connections
        self.rewrite = bytes  # applied to what the target sends; None cuts the connection
        self.withheld = threading.Event()
        self._marker = None
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._silent = False
        self._links, self._dead = set(), set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._link, "127.0.0.1", 0))
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    def __exit__(self, *_):
        self.open = False
        self._call(self._server.close)
        self.cut()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def link(self, direct):
        """The same URL, through this relay."""
        return on_port(direct, self.port)

    def cut(self):
        """Reset every connection, and drop what they were carrying."""

        async def cut():
            links = list(self._links)
            for link in links:
                link.cancel()
            await asyncio.gather(*links, return_exceptions=True)

        self._run(cut())

    def stall(self):
        """Nothing passes, on old connections or new, and nobody is told."""
        self._call(self._flowing.clear)

    def go_silent(self):
        """Like `stall`, but the connections that it catches never speak again."""
        self._silent = True
        self._call(lambda: self._dead.update(self._links))

    def flow(self):
        """New connections work again, and what a stall held up arrives after all."""
        self._silent = False
        self._call(self._flowing.set)

    def withhold_answer_to(self, marker):
        """The next request that holds these bytes gets through, and its answer never does."""
        self.withheld.clear()
        self._marker = marker

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def _call(self, function):
        async def call():
            function()

        self._run(call())

    async def _link(self, reader, writer):
        link, marked = asyncio.current_task(), False

        def ask(chunk):
            nonlocal marked
            if self._marker and self._marker in chunk:
                marked, self._marker = True, None
            return b"" if link in self._dead else chunk

        def answer(chunk):
            if marked:
                self.withheld.set()
            return b"" if marked or link in self._dead else self.rewrite(chunk)

        self._links.add(link)
        if self._silent:
            self._dead.add(link)
        writers = [writer]
        with suppress(OSError, asyncio.CancelledError):
            if self.open:
                far = urlsplit(self.target)
                far_reader, far_writer = await asyncio.open_connection(
                    far.hostname, far.port or 5432
                )
                writers.append(far_writer)
                await asyncio.gather(
                    self._pump(reader, far_writer, ask), self._pump(far_reader, writer, answer)
                )
        self._links.remove(link)
        self._dead.discard(link)
        for each in writers:
            each.transport.abort()

    async def _pump(self, reader, writer, change):
        with suppress(OSError):
            while chunk := await reader.read(1 << 20):
                await self._flowing.wait()
                if (chunk := change(chunk)) is None:
                    break
                writer.write(chunk)
                await writer.drain()
        await self._flowing.wait()
        writer.close()
