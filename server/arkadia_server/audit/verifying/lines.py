"""A file of JSON Lines, however an editor or a mail program has saved it since."""

import codecs
import io
from collections.abc import Iterator
from typing import Any

import msgspec

from arkadia_rules.messages import Message
from arkadia_server.audit.verifying.findings import Flaw, require
from arkadia_server.json_keys import repeated_key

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


def _encoding(start: bytes) -> tuple[str, str]:
    """With the way to read bad bytes, so that they spoil their own line and no other."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16", "replace"
    if b"\0" in start[:2]:
        return "utf-16-be" if start[0] == 0 else "utf-16-le", "replace"
    return "utf-8", "surrogateescape"


def _parse(line: str) -> dict[str, Any]:
    try:
        encoded = line.encode()
    except UnicodeEncodeError:
        raise Flaw(NOT_UNICODE) from None
    try:
        value = msgspec.json.decode(encoded, type=dict[str, Any])
        require(repeated_key(encoded, value) is None, REPEATED_KEY)
    except (msgspec.MsgspecError, ValueError, RecursionError):
        raise Flaw(NOT_JSON) from None
    return value


def read_objects(file: io.BufferedReader) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each line's number and object. Blank lines are counted and skipped."""
    text = io.TextIOWrapper(file, *_encoding(file.peek(2)))
    for number, line in enumerate(iter(lambda: text.readline(LINE_LENGTH + 1), ""), 1):
        try:
            require(len(line) <= LINE_LENGTH, TOO_LONG)
            value = _parse(bare) if (bare := line.lstrip("\ufeff").strip()) else None
        except Flaw as flaw:
            raise Flaw(flaw.message, number) from None
        if value is not None:
            yield number, value
