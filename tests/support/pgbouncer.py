"""A real connection pooler before a test's database."""

import os
import socket
from urllib.parse import urlsplit

from tests.support.postgres import unprivileged
from tests.support.processes import Process, free_port, on_port
from tests.support.programs import need_program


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
