"""Reads JSON Lines, whatever Unicode encoding or line ends an editor saved them with."""

import io
import json
from collections.abc import Iterator
from typing import Any

import msgspec

from arkadia_client.json_keys import repeated_key
from arkadia_client.verifying.findings import Flaw, require
from arkadia_rules.messages import Message

LINE_LENGTH = 4 * 1024 * 1024  # a change of settings with 5,000 sheets takes over half of it

TOO_LONG = Message(
    f"it is over {LINE_LENGTH} characters long, which no record is",
    f"elle dépasse {LINE_LENGTH} caractères, ce qui n’arrive à aucun enregistrement",
)
NOT_UNICODE = Message(
    "it is not UTF-8: the file was saved in another encoding",
    "elle n’est pas en UTF-8\u00a0: le fichier a été enregistré dans un autre encodage",
)
NOT_JSON = Message(
    "it is not a whole JSON object (only a jsonl export can be checked)",
    "ce n’est pas un objet JSON complet (seul un export jsonl se vérifie)",
)
REPEATED_KEY = Message("an object has the same key twice", "un objet a deux fois la même clé")


def _parse(line: str) -> dict[str, Any]:
    try:
        encoded = line.encode()
    except UnicodeEncodeError:
        raise Flaw(NOT_UNICODE) from None
    try:
        value: dict[str, Any] = msgspec.json.decode(encoded)
        require(isinstance(value, dict), NOT_JSON)
        require(repeated_key(encoded, value) is None, REPEATED_KEY)
    except (msgspec.MsgspecError, ValueError, RecursionError):
        raise Flaw(NOT_JSON) from None
    return value


def read_objects(file: io.BufferedReader) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each line's number and object. Blank lines are counted and skipped."""
    encoding = json.detect_encoding(file.peek(4))
    # Bad bytes must fail at their own line, not where the buffer happens to end.
    text = io.TextIOWrapper(file, encoding, "surrogateescape" if "utf-8" in encoding else "replace")
    for number, line in enumerate(iter(lambda: text.readline(LINE_LENGTH + 1), ""), 1):
        try:
            require(len(line) <= LINE_LENGTH, TOO_LONG)
            value = _parse(bare) if (bare := line.lstrip("\ufeff").strip()) else None
        except Flaw as flaw:
            raise Flaw(flaw.message, number) from None
        if value is not None:
            yield number, value
