"""Reading a store of schema 0001 as it is, so that it can be checked and saved before a migration.

It only lacks the checksums. They are read as NULL, so each row is checked by its chains.
"""

import re
from collections.abc import Sequence
from functools import cache

from arkadia_server.store.database import Reader, Row
from arkadia_server.store.query import Query

READABLE_REVISION = "0001"

_CHECKSUM = re.compile(r"\b(campaigns|events|tokens)\.checksum\b")


class UnmigratedReader:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    async def fetch(self, query: Query, **values: object) -> Sequence[Row]:
        return await self._reader.fetch(_without_checksums(query), **values)


class _WithoutChecksums(Query):
    def _text(self, compiled: str) -> str:
        return _CHECKSUM.sub("NULL", compiled)


@cache
def _without_checksums(query: Query) -> Query:
    return _WithoutChecksums(query.statement)
