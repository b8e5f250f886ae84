"""A TCP proxy on loopback, for the faults that happen between two processes."""

import asyncio
import threading
from contextlib import suppress
from urllib.parse import urlsplit

from tests.store.relays import on_port
from tests.support.processes import free_port


class Proxy:
    """It has a thread of its own, so it keeps relaying while a test waits for a process.

    `delay` is added each way. `rewrite(chunk)` is applied to what the target sends.
    """

    def __init__(self, target):
        self.port, self.target = free_port(), target
        self.delay, self.rewrite = 0, bytes
        self.withheld = threading.Event()
        self._marker = None
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._links = set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._link, "127.0.0.1", self.port))
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._server.close)
        self.cut()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def url(self, direct):
        """The database at `direct`, through this proxy and in the clear."""
        return urlsplit(on_port(direct, self.port))._replace(query="sslmode=disable").geturl()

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
        self._loop.call_soon_threadsafe(self._flowing.clear)

    def flow(self):
        """What was held up arrives after all."""
        self._loop.call_soon_threadsafe(self._flowing.set)

    def withhold_answer_to(self, marker):
        """The next request that holds these bytes gets through, and its answer never does."""
        self.withheld.clear()
        self._marker = marker

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _link(self, reader, writer):
        marked = False

        def ask(chunk):
            nonlocal marked
            if self._marker and self._marker in chunk:
                marked, self._marker = True, None
            return chunk

        def answer(chunk):
            if marked:
                self.withheld.set()
            return b"" if marked else self.rewrite(chunk)

        self._links.add(link := asyncio.current_task())
        writers = [writer]
        with suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target)
            writers.append(far_writer)
            await asyncio.gather(
                self._relay(reader, far_writer, ask), self._relay(far_reader, writer, answer)
            )
        self._links.remove(link)
        for each in writers:
            each.transport.abort()

    async def _relay(self, reader, writer, change):
        with suppress(OSError):
            while chunk := await reader.read(65536):
                await self._flowing.wait()
                await asyncio.sleep(self.delay)
                writer.write(change(chunk))
                await writer.drain()
        await self._flowing.wait()
        writer.close()
