"""How openly a roll is made, and the six kinds of test that are worth hiding."""

from typing import Literal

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
