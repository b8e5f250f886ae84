"""A loopback relay before a test's server, which can cut, lose or rewrite what the server says."""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit


class Relay:
    def __init__(self, port):
        self.port = port
        self.open = True  # whether it takes new connections
        self.rewrite = lambda data: data  # applied to the server's bytes; None cuts the connection
        self._writers = set()
        self._tasks = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()
        await asyncio.gather(*self._tasks)

    def link(self, link):
        port = self._server.sockets[0].getsockname()[1]
        return urlsplit(link)._replace(netloc=f"127.0.0.1:{port}").geturl()

    def cut(self):
        for writer in self._writers:
            writer.transport.abort()

    async def _accept(self, reader, writer):
        self._tasks.add(asyncio.current_task())
        self._writers.add(writer)
        if self.open:
            with suppress(OSError):
                answers, server = await asyncio.open_connection("127.0.0.1", self.port)
                await asyncio.gather(
                    _pump(reader, server, lambda data: data),
                    _pump(answers, writer, lambda data: self.rewrite(data)),
                )
        writer.close()


async def _pump(reader, writer, rewrite):
    with suppress(OSError):
        while (data := await reader.read(1 << 20)) and (data := rewrite(data)) is not None:
            writer.write(data)
    writer.close()
