"""How openly a roll is made, and the six kinds of test that are worth hiding."""

from typing import Literal

from arkadia_rules.messages import Message

Visibility = Literal["public", "private", "blind", "secret"]
Purpose = Literal["danger", "diversion", "knowledge", "stealth", "information", "intentions"]

DEFAULT_VISIBILITY: dict[Purpose | None, Visibility] = {
    None: "public",
    "danger": "secret",
    "diversion": "blind",
    "knowledge": "blind",
    "stealth": "blind",
    "information": "blind",
    "intentions": "blind",
}

PURPOSES: dict[Purpose, Message] = {
    "danger": Message("danger", "danger"),
    "diversion": Message("diversion", "diversion"),
    "knowledge": Message("knowledge", "connaissance"),
    "stealth": Message("stealth", "discrétion"),
    "information": Message("information", "informations"),
    "intentions": Message("intentions", "intentions"),
}
