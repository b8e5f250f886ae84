"""Reading a backup, and noticing any damage before its last line is accepted."""

import hashlib
import io
import json
from collections.abc import Iterator
from typing import TypeVar

import msgspec

from arkadia_client.protocol.proof import GENESIS, event_hash
from arkadia_server.records import Record
from arkadia_server.store.backups import lines
from arkadia_server.store.interface import StoreError, Token

LINE_LENGTH = 32 * 1024 * 1024

L = TypeVar("L", bound=lines.Line)


class _Version(msgspec.Struct):
    format: int


class BackupReader:
    def __init__(self, file: io.BufferedReader) -> None:
        # Windows tools may have changed its encoding and its line ends.
        self._text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), errors="replace")
        self._number = 0
        self._digest = hashlib.sha256()
        first = self._next()
        if not first.startswith(lines.START):
            raise StoreError("This file is not an Arkadia backup: `arkadia backup` makes one.")
        try:
            made_as = msgspec.json.decode(first, type=_Version).format
        except (msgspec.DecodeError, RecursionError):
            raise self._damaged("it cannot be read") from None
        if made_as > lines.FORMAT:
            raise StoreError(
                f"This backup has format {made_as}, from a newer Arkadia than this one"
                f" (format {lines.FORMAT}): upgrade Arkadia."
            )
        self.sizes = self._decode(first, lines.Header).events

    def tokens(self, campaign: str) -> list[Token]:
        opening = self._decode(self._next(), lines.Campaign)
        if opening.id != campaign:
            raise self._damaged("it is not the campaign that the first line announces")
        return opening.tokens

    def records(self, campaign: str) -> Iterator[Record]:
        previous = GENESIS
        for position in range(1, self.sizes[campaign] + 1):
            record = self._decode(self._next(), lines.Event).record(position)
            if record.hash != event_hash(previous, record.event, record.gm_entry):
                raise self._damaged("its event does not follow from the one before")
            previous = record.hash
            yield record

    def finish(self) -> None:
        expected = self._digest.hexdigest()
        if self._decode(self._next(), lines.End).sha256 != expected:
            raise self._damaged("its checksum does not match the lines before it")
        if self._next():
            raise self._damaged("it comes after the end")

    def _next(self) -> bytes:
        """The next line that is not blank; empty at the end."""
        while line := self._text.readline(LINE_LENGTH):
            self._number += 1
            if stripped := line.strip():
                return stripped.encode()
        return b""

    def _decode(self, line: bytes, kind: type[L]) -> L:
        try:
            decoded = msgspec.json.decode(line, type=kind)
        except (msgspec.DecodeError, RecursionError):
            if line.endswith(b"}") or self._text.read(1):
                raise self._damaged("it is not what belongs there") from None
            raise StoreError(
                f"The backup is cut short at line {self._number}. Nothing was restored."
            ) from None
        self._digest.update(line)
        return decoded

    def _damaged(self, cause: str) -> StoreError:
        return StoreError(
            f"The backup is damaged at line {self._number}: {cause}. Nothing was restored."
        )
