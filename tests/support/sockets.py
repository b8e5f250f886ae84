"""A bare websocket, for tests that look at frames."""

import json
import secrets
from contextlib import ExitStack

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.processes import PATIENCE


class Wire:
    def __init__(self, seat, query="", **options):
        self.seat = seat
        self._open = ExitStack()
        options |= {"proxy": None, "max_size": None, "max_queue": None, "open_timeout": PATIENCE}
        self.socket = self._open.enter_context(connect(seat.live_url + query, **options))
        self.frames = []  # as received

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._open.close()

    def hello(self, **fields):
        self.send({"type": "hello", "token": self.seat.token, **fields})
        return self.receive()

    def send(self, frame):
        self.socket.send(json.dumps(frame))

    def receive(self):
        self.frames.append(self.socket.recv(PATIENCE))
        return json.loads(self.frames[-1])

    def until(self, type):
        """The frames up to the next one of this type, which comes last."""
        frames = [self.receive()]
        while frames[-1]["type"] != type:
            frames.append(self.receive())
        return frames

    def command(self, type, /, **fields):
        command = {"id": secrets.token_urlsafe(16), "type": type, **fields}
        self.send({"type": "command", "command": command})
        return self.until("reply")

    def drain(self):
        """All that the server has sent so far."""
        self.send({"type": "ping"})
        return self.until("pong")[:-1]

    def close_code(self):
        try:
            while True:
                self.receive()
        except ConnectionClosed as closed:
            return closed.rcvd.code


def applied(state, changes):
    """A state once an update's changes are laid over it, as the protocol says."""
    after = dict(state)
    for section, objects in changes.items():
        if section == "campaign":
            after[section] = objects
        else:
            merged = state[section] | objects
            after[section] = {id: value for id, value in merged.items() if value is not None}
    return after
