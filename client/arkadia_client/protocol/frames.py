"""The frames of the websocket."""

from enum import IntEnum
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from arkadia_client.protocol.answers import Lobby
from arkadia_client.protocol.entries import Entry
from arkadia_client.protocol.problems import Problem
from arkadia_client.protocol.state import Changes, StateView


class Close(IntEnum):
    """4500 to 4999 mean stop; anything else means reconnect."""

    RESTART = 1012
    TRY_LATER = 1013
    NO_HELLO = 4001
    DAMAGED = 4003
    BAD_HELLO = 4500
    BAD_TOKEN = 4501


class KnownHead(TypedDict):
    """A head of the public chain that a device saw, with the `id` and `at` of its entry."""

    entry: str
    head: str
    at: NotRequired[str]


Hello = TypedDict(
    "Hello",
    {
        "type": Literal["hello"],
        "token": str,
        "after": NotRequired[str | None],
        "lobby": NotRequired[bool],  # a GM asks for `lobby` frames
        "as": NotRequired[Literal["table"] | None],  # a GM asks for what a display gets
        "known": NotRequired[list[KnownHead]],  # if a GM's is lost, the dice keys are renewed
    },
)


class Welcome(TypedDict):
    type: Literal["welcome"]
    seat: str
    state: StateView
    entries: list[Entry]
    resumed: bool
    head: str  # of the public chain


class Update(TypedDict):
    type: Literal["update"]
    entry: Entry
    changes: Changes


class Reply(TypedDict):
    type: Literal["reply"]
    id: str | None  # null when the frame had no usable id
    entry: NotRequired[str]
    error: NotRequired[Problem]


class LobbyFrame(Lobby):
    type: Literal["lobby"]


class Pong(TypedDict):
    type: Literal["pong"]


ServerFrame = Welcome | Update | Reply | LobbyFrame | Pong
