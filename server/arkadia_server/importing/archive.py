"""The XML parts of an xlsx file, read within fixed bounds."""

import io
import zipfile
import zlib
from collections.abc import Callable
from xml.parsers import expat

from arkadia_client.protocol import limits
from arkadia_server.refusals import Reason

ELEMENTS = 1_000_000
DEPTH = 64

DAMAGED = Reason(
    "invalid",
    "This xlsx file is damaged or cut short. Save it again, or as CSV.",
    "Ce fichier xlsx est endommagé ou incomplet. Réenregistrez-le, ou passez en CSV.",
)
DECLARES_ENTITIES = Reason(
    "invalid",
    "This xlsx file holds an XML document type, which no spreadsheet writes.",
    "Ce fichier xlsx contient une déclaration de type XML, qu’aucun tableur n’écrit.",
)
TOO_LARGE = Reason(
    "too_large",
    "An imported file holds at most {limit} MiB once unpacked.",
    "Un fichier importé fait au plus {limit} Mio une fois décompressé.",
)
TOO_MANY_ELEMENTS = Reason(
    "too_large",
    "An xlsx file holds at most {limit} XML elements. Copy the sheets into a new workbook.",
    "Un fichier xlsx compte au plus {limit} éléments XML. "
    "Copiez les fiches dans un nouveau classeur.",
)

Attributes = dict[str, str]
Visitor = Callable[[list[str], Attributes, str], None]

_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError, ValueError)
_COMPRESSIONS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # zipfile cannot bound the others


class Archive:
    def __init__(self, data: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_ERRORS:
            raise DAMAGED() from None
        self._parts = {part.filename.lower(): part for part in self._zip.infolist()}
        self._bytes = self._elements = 0
        _check_size(sum(part.file_size for part in self._zip.infolist()))

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

    def walk(self, name: str, visit: Visitor) -> None:
        """Visit each element as it closes: its path, its attributes and the text that ends it."""
        path: list[str] = []
        attributes: list[Attributes] = []
        text: list[str] = []

        def start(tag: str, given: Attributes) -> None:
            path.append(tag.rpartition(":")[2])
            attributes.append(given)
            text.clear()
            self._elements += 1
            if self._elements > ELEMENTS:
                raise TOO_MANY_ELEMENTS(limit=ELEMENTS)
            if len(path) > DEPTH:
                raise DAMAGED()

        def end(_tag: str) -> None:
            visit(path, attributes.pop(), "".join(text))
            path.pop()
            text.clear()

        def refuse_doctype(*_declaration: object) -> None:
            raise DECLARES_ENTITIES()

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = start
        parser.EndElementHandler = end
        parser.CharacterDataHandler = text.append
        parser.StartDoctypeDeclHandler = refuse_doctype
        # A visitor that cannot convert or look up a value has met a damaged file too.
        try:
            parser.Parse(self._read(name), True)
        except (expat.ExpatError, LookupError, ValueError):
            raise DAMAGED() from None

    def _read(self, name: str) -> bytes:
        part = self._parts.get(name.lower())
        if part is None or part.compress_type not in _COMPRESSIONS:
            raise DAMAGED()
        self._bytes += part.file_size  # again, since many worksheets may name one part
        _check_size(self._bytes)
        try:
            with self._zip.open(part) as stream:
                return stream.read(part.file_size)  # with no size, it would unpack first
        except _ZIP_ERRORS:
            raise DAMAGED() from None


def _check_size(size: int) -> None:
    if size > limits.IMPORT_UNPACKED_BYTES:
        raise TOO_LARGE(limit=limits.IMPORT_UNPACKED_BYTES >> 20)
