"""What may stand between a store and its database, on loopback."""

import asyncio
import os
import socket
from urllib.parse import urlsplit

from tests.support.postgres import unprivileged
from tests.support.processes import Process, free_port
from tests.support.programs import need_program


def on_port(url, port):
    parts = urlsplit(url)
    return parts._replace(netloc=f"{parts.netloc.rpartition('@')[0]}@127.0.0.1:{port}").geturl()


class Relay:
    """Forwards connections until told to go silent. One that fell silent never speaks again."""

    def __init__(self, url):
        self._url = url
        self._links = {}
        self.silent = False

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = on_port(self._url, self._server.sockets[0].getsockname()[1])
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()
        await asyncio.gather(*self._links, return_exceptions=True)

    def go_silent(self):
        self.silent = True
        for link in self._links.values():
            link["dead"] = True

    def cut(self):
        for link in self._links.values():
            for writer in link["writers"]:
                writer.transport.abort()

    async def _serve(self, reader, writer):
        link = self._links[asyncio.current_task()] = {"dead": self.silent, "writers": [writer]}
        target = urlsplit(self._url)
        answers, upstream = await asyncio.open_connection(target.hostname, target.port or 5432)
        link["writers"].append(upstream)

        async def pump(source, sink):
            try:
                while data := await source.read(65536):
                    if not link["dead"]:
                        sink.write(data)
            finally:
                sink.close()

        await asyncio.gather(pump(reader, upstream), pump(answers, writer), return_exceptions=True)


class PgBouncer(Process):
    """In transaction mode, handing each transaction to the next of a few backends."""

    def __init__(self, url):
        super().__init__()
        port, target = free_port(), urlsplit(url)
        self.url = on_port(url, port)
        (self.folder / "users").write_text(f'"{target.username}" "{target.password or ""}"\n')
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host={target.hostname} port={target.port or 5432}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = plain\nauth_file = users\n"
            "pool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n"
        )
        if owner := unprivileged():
            os.chown(self.folder, owner["user"], owner["group"])
        self.launch([need_program("pgbouncer"), "pgbouncer.ini"], cwd=self.folder, **owner)

        def listens():
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        self.wait_for(listens, "PgBouncer to listen")
