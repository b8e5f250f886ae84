"""Text from bytes that may not say how they were encoded."""

import json
import math
import re
from typing import NamedTuple

from charset_normalizer import from_bytes

from arkadia_client.protocol.imports import ENCODING_NAMES, Encoding
from arkadia_rules.text import quotable
from arkadia_server.refusals import Reason

NOT_TEXT = Reason(
    "invalid",
    "This file is not CSV, xlsx or JSON: line {line} holds the control character {character}. "
    "Save the sheets in one of those formats.",
    "Ce fichier n’est ni du CSV, ni du xlsx, ni du JSON : la ligne {line} contient le caractère de "
    "contrôle {character}. Enregistrez les fiches dans l’un de ces formats.",
)
BAD_BYTES = Reason(
    "invalid",
    "Line {line} is not valid {encoding}. Choose another encoding, or save the file as CSV UTF-8.",
    "La ligne {line} n’est pas en {encoding} valide. "
    "Choisissez un autre encodage, ou enregistrez le fichier en CSV UTF-8.",
)

# Excel's three older kinds of CSV, by charset-normalizer's names for them.
_LEGACY: dict[str, Encoding] = {
    "cp1252": "windows-1252",
    "mac_roman": "mac-roman",
    "cp850": "cp850",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_END_OF_FILE = "\x1a"  # left by DOS programs


class Detected(NamedTuple):
    encoding: Encoding
    guessed: bool


def detect_encoding(data: bytes) -> Detected:
    # Unicode is not left to the guess, which takes short UTF-8 with symbols for Windows-1252.
    unicode = json.detect_encoding(data)
    if unicode != "utf-8" or data.decode(errors="ignore").encode() == data:
        return Detected(unicode if unicode in ENCODING_NAMES else "utf-8", guessed=False)
    best = from_bytes(data, cp_isolation=[*_LEGACY], threshold=math.inf).best()
    return Detected(_LEGACY[best.encoding] if best else "windows-1252", guessed=True)


def decode(data: bytes, encoding: Encoding) -> str:
    try:
        text = data.decode(encoding).lstrip("\ufeff").removesuffix(_END_OF_FILE)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise BAD_BYTES(encoding=ENCODING_NAMES[encoding], line=line) from None
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise NOT_TEXT(line=line, character=quotable(control[0]))
    return text
