"""Text from bytes that do not say how they were encoded."""

import codecs
import re
from collections import Counter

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
    "Line {line} is not valid {encoding}. Save the file again as CSV UTF-8.",
    "La ligne {line} n’est pas en {encoding} valide. Réenregistrez le fichier en CSV UTF-8.",
)

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),  # before UTF-16's, which it starts with
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_UTF8_ACCENT = re.compile(rb"\xc3[\xa0-\xbf]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_END_OF_FILE = "\x1a"  # left by DOS programs

# Excel's three kinds of CSV: Windows, Macintosh and MS-DOS. The first wins a tie.
_LEGACY = ("cp1252", "mac_roman", "cp850")
_COMMON = "àâçèéêëîïôùûüœÀÂÇÈÉÊÎÔŒ’«»–\u00a0"
_RARE = "áäãåæíìñóòöõøúÿðþßÁÄÅÆËÍÏÑÓÖØÚÜÞ“”…—°×"
_SAMPLE = 64 * 1024


def decode(data: bytes) -> str:
    encoding = _unicode_encoding(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding or (_UTF8_ACCENT.search(data) and b"\x00" not in data):
            line = data[: error.start].decode(error.encoding).count("\n") + 1
            raise BAD_BYTES(encoding=error.encoding.upper(), line=line) from None
        text = data.decode(_legacy_encoding(data), "replace")
    text = text.lstrip("\ufeff").removesuffix(_END_OF_FILE)
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise NOT_TEXT(line=line, character=quotable(control[0]))
    return text


def _unicode_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero half of each Latin letter.
    for halves, encoding in ((data[1:64:2], "utf-16-le"), (data[0:64:2], "utf-16-be")):
        if halves.count(0) * 2 > len(halves):
            return encoding
    return None


def _legacy_encoding(data: bytes) -> str:
    """The one whose reading looks most like French. Detectors need more text than a few names."""
    pairs = Counter(re.findall(rb"(?s)(?=(.[\x80-\xff]))", b" " + data[:_SAMPLE]))

    def likelihood(encoding: str) -> int:
        return sum(n * _likelihood(pair.decode(encoding, "replace")) for pair, n in pairs.items())

    return max(_LEGACY, key=likelihood)


def _likelihood(pair: str) -> int:
    before, letter = pair[0], pair[1]
    if before.islower() and letter.isupper():
        return -2
    return 2 if letter in _COMMON else 1 if letter in _RARE else -2
