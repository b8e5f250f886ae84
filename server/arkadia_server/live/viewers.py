"""The sockets watching one campaign. Each distinct frame is built once, however many get it."""

from collections.abc import Callable, Iterator
from typing import Protocol

import msgspec
from websockets.frames import Frame, Opcode

from arkadia_client.protocol.frames import Close
from arkadia_client.protocol.state import Changes
from arkadia_server.campaign.decision import Step
from arkadia_server.campaign.events import RosterFact
from arkadia_server.live.tokens import seat_of
from arkadia_server.records import GM, TABLE, Record
from arkadia_server.store.interface import Token
from arkadia_server.views.changes import Difference

BUFFERED_FRAMES = 2000  # updates buffered while a viewer's welcome is being read
TOO_FAR_BEHIND = "Too far behind. Reconnect to resume."
DAMAGED_REASON = "This campaign is damaged. Its host can restore a backup, with replace."


class Socket(Protocol):
    """Neither call waits, so a slow reader never holds up the campaign."""

    def push(self, frame: bytes) -> None: ...

    def dismiss(self, code: Close, reason: str) -> None: ...


def text_frame(payload: bytes) -> bytes:
    """A whole websocket frame. A server's frames are unmasked, so one serves every socket."""
    return Frame(Opcode.TEXT, payload).serialize(mask=False)


def json_frame(value: object) -> bytes:
    return text_frame(msgspec.json.encode(value))


class Viewer:
    __slots__ = ("_buffered", "lobby", "send", "socket", "token", "viewpoint")

    def __init__(self, socket: Socket, token: Token, viewpoint: str) -> None:
        self.socket = socket
        self.token = token
        self.viewpoint = viewpoint
        self.lobby: bytes | None = None  # the last lobby frame sent, if it asked for them
        self._buffered: list[bytes] = []  # updates that came while its welcome was being read
        self.send: Callable[[bytes], None] = self._buffer

    def welcome(self, frame: bytes) -> None:
        self.send = self.socket.push
        for each in (frame, *self._buffered):
            self.send(each)
        self._buffered.clear()

    def _buffer(self, frame: bytes) -> None:
        if len(self._buffered) < BUFFERED_FRAMES:
            self._buffered.append(frame)
        else:
            self.socket.dismiss(Close.TRY_LATER, TOO_FAR_BEHIND)


class Viewers:
    def __init__(self) -> None:
        self._viewpoints: dict[str, list[Viewer]] = {}

    def __iter__(self) -> Iterator[Viewer]:
        return (viewer for group in self._viewpoints.values() for viewer in group)

    def __bool__(self) -> bool:
        return bool(self._viewpoints)

    def add(self, viewer: Viewer) -> None:
        self._viewpoints.setdefault(viewer.viewpoint, []).append(viewer)

    def remove(self, viewer: Viewer) -> None:
        group = self._viewpoints[viewer.viewpoint]
        group.remove(viewer)
        if not group:
            del self._viewpoints[viewer.viewpoint]

    def dismiss_all(self, code: Close, reason: str) -> None:
        for viewer in self:
            viewer.socket.dismiss(code, reason)

    def publish(self, step: Step, record: Record) -> None:
        """Only ever called once `record` is committed."""
        if not self._viewpoints:
            return
        if isinstance(step.event.fact, RosterFact):
            for viewer in self:
                if seat_of(step.after, viewer.token) is None:
                    viewer.socket.dismiss(Close.BAD_TOKEN, "This link was revoked.")

        for frame, group in self._updates(step, record):
            for viewer in group:
                viewer.send(frame)

    def _updates(self, step: Step, record: Record) -> list[tuple[bytes, list[Viewer]]]:
        difference = Difference(step.before, step.after)
        if difference.is_same_for_all and record.is_same_for_all:
            frame = _update(record.gm_entry, difference.changes(TABLE))
            return [(frame, group) for group in self._viewpoints.values()]
        frames: dict[tuple[bytes, str], bytes] = {}
        updates = []
        for viewpoint, group in self._viewpoints.items():
            if entry := record.entry_for(viewpoint):
                changes_for = (
                    viewpoint if viewpoint == GM or viewpoint in difference.owners else TABLE
                )
                if (entry, changes_for) not in frames:
                    frames[entry, changes_for] = _update(entry, difference.changes(changes_for))
                updates.append((frames[entry, changes_for], group))
        return updates


def _update(entry: bytes, changes: Changes) -> bytes:
    payload = b'{"type":"update","entry":%b,"changes":%b}' % (entry, msgspec.json.encode(changes))
    return text_frame(payload)
