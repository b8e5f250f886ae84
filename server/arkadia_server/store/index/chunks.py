"""The stored index: what each batch of events adds, compressed, as one row of `indexed`.

Each chunk names the head that it follows, so one that is missing or of another log is noticed.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec
import zstandard
from sqlalchemy import bindparam, delete, func, literal_column, select

from arkadia_server.records import Head
from arkadia_server.store.database import Corrupt, Reader, Row
from arkadia_server.store.index.statements import starting
from arkadia_server.store.index.topics import Moment
from arkadia_server.store.query import Query, holds, insertion
from arkadia_server.store.rows import checksum
from arkadia_server.store.schema import indexed
from arkadia_server.store.statements import given

ID_END = 8  # so many characters of each id are listed. A false match only costs a read.

_own = given(indexed.c.campaign)
_last = select(indexed).where(*_own).order_by(indexed.c.position.desc())
_later = select(indexed).where(*_own, indexed.c.position > bindparam("after"))
_later = _later.order_by(indexed.c.position)
_LAST, _NEXT, _NEXT_HOLDING = (
    Query(found.limit(literal_column("1")))
    for found in (_last, _later, _later.where(holds(indexed.c.ids, "id")))
)
ADD = insertion(indexed)
DROP = Query(delete(indexed).where(*_own))
_REACHED = Query(select(func.max(indexed.c.position)).where(*_own))
# Every key that starts with the campaign's id: one for each format.
KEYS = Query(select(indexed.c.campaign).where(*starting(indexed.c.campaign)).distinct())


class Progress(NamedTuple):
    head: Head = Head()
    moment: Moment = Moment(None, 0)


class Chunk(NamedTuple):
    follows: Head
    progress: Progress
    rolls: dict[str, msgspec.Raw]  # by id, each a `packed` list of rows. They replace earlier ones.
    marks: list[Row]


_pack = msgspec.msgpack.Encoder().encode
_unpack_chunk = msgspec.msgpack.Decoder(Chunk).decode
unpacked = msgspec.msgpack.Decoder(list[list[Any]]).decode


def packed(rows: list[Row]) -> msgspec.Raw:
    return msgspec.Raw(_pack(rows))


def chunk_row(key: str, chunk: Chunk) -> Row:
    ids = " ".join([id[-ID_END:] for id in chunk.rolls])
    values = key, chunk.progress.head.position, ids, zstandard.compress(_pack(chunk), 1)
    return (*values, checksum(values))


async def reached(reader: Reader, key: str) -> int:
    [(position,)] = await reader.fetch(_REACHED, campaign=key)
    return position if isinstance(position, int) else 0


async def read_progress(reader: Reader, key: str) -> Progress:
    last = _checked(await reader.fetch(_LAST, campaign=key))
    return last.progress if last else Progress()


async def chunk_after(reader: Reader, key: str, head: Head) -> Chunk | None:
    chunk = _checked(await reader.fetch(_NEXT, campaign=key, after=head.position))
    if chunk and chunk.follows != head:
        raise Corrupt("a chunk of the index is missing")
    return chunk


async def stored_rows(reader: Reader, key: str, until: int, id: str) -> Iterable[Row]:
    """The rows of `rolls` that have this id, as they stood at a position."""
    rows, after = dict[tuple[int, str], Row](), 0
    while chunk := _checked(
        await reader.fetch(_NEXT_HOLDING, campaign=key, after=after, id=id[-ID_END:])
    ):
        if (after := chunk.progress.head.position) <= until and id in chunk.rolls:
            rows |= {(row[0], row[1]): row for row in unpacked(chunk.rolls[id])}
    return rows.values()


def _checked(rows: Iterable[Row]) -> Chunk | None:
    for *values, stored in rows:
        if stored != checksum(values):
            raise Corrupt("a chunk of the index is altered")
        return _unpack_chunk(zstandard.decompress(values[-1]))
    return None
