"""Records, tokens and seeds as rows, and back. Each row ends with a checksum of the rest.

The checksums find accidents. Only the hash chains show a forgery.
"""

from collections.abc import Iterable
from itertools import groupby
from zlib import crc32

import msgspec

from arkadia_server.records import Receipt, Record
from arkadia_server.store.compression import (
    compress,
    decompress,
    decompress_events,
    is_compressed,
)
from arkadia_server.store.database import Row
from arkadia_server.store.interface import Token

# As the table's entry: it sees the very bytes that the GM does. None: it sees nothing.
SAME_AS_GM = b""
# A checksum that no row has. It marks a row that was found damaged, so that it stays so.
KNOWN_DAMAGED = -1

_NO_RECEIPT = (None, None, None, None)
_LOW_HALF = 2**32 - 1
_pack = msgspec.msgpack.Encoder().encode
_decode_entries = msgspec.msgpack.Decoder(dict[str, bytes]).decode


def checksum(values: Row) -> int:
    return crc32(_pack(values))


def event_checksum(values: Row) -> int:
    """The high half covers the row. The low half covers the event, which a replay reads alone."""
    campaign, position, event = values[0], values[1], values[-1]
    return checksum(values) >> 1 << 32 | crc32(event, crc32(campaign.encode()) + position)


def are_sound_events(campaign: str, after: int, rows: Iterable[Row]) -> bool:
    """Whether these (event, checksum) pairs are the ones written at the positions after `after`."""
    start = crc32(campaign.encode(errors="replace")) + after
    try:
        for place, (event, stored) in enumerate(rows, start + 1):
            if crc32(event, place) != stored & _LOW_HALF:
                return False
    except TypeError:
        return False
    return True


def is_sound_record(row: Row) -> bool:
    try:
        return bool(row[-1] == event_checksum(row[:-1]))
    except (TypeError, AttributeError):  # SQLite lets any column hold any type
        return False


def is_sound(row: Row) -> bool:
    """For a token or a campaign. A node of schema 0001 writes no checksum."""
    return row[-1] is None or bool(row[-1] == checksum(row[:-1]))


def to_row(campaign: str, record: Record) -> Row:
    table = SAME_AS_GM if record.table_entry == record.gm_entry else record.table_entry
    event, entries = compress(record.event, (record.gm_entry, table, dict(record.seat_entries)))
    values = (
        campaign,
        record.position,
        record.id,
        record.hash,
        record.public_head,
        " ".join(record.subjects),
        *(record.receipt or _NO_RECEIPT),
        None,
        None,
        entries,
        event,
    )
    return (*values, event_checksum(values))


def to_record(row: Row) -> Record:
    """It checks nothing: reads go through `checked_log.py`."""
    _, position, entry, hashed, public_head, subjects, *receipt, table, seats, gm, event, _ = row
    if is_compressed(event):
        event, (gm, table, seats) = decompress(event, gm)
    else:
        seats = {} if seats is None else _decode_entries(seats)
    return Record(
        position=position,
        id=entry,
        event=event,
        hash=hashed,
        public_head=public_head,
        gm_entry=gm,
        table_entry=gm if table == SAME_AS_GM else table,
        seat_entries=seats,
        subjects=tuple(subjects.split()),
        receipt=None if receipt == [None] * 4 else Receipt(*receipt),
    )


def to_events(stored: Iterable[bytes]) -> list[bytes]:
    events: list[bytes] = []
    for are_compressed, run in groupby(stored, is_compressed):
        alike = list(run)
        events += decompress_events(alike) if are_compressed else alike
    return events


def subject_rows(campaign: str, records: Iterable[Record]) -> list[Row]:
    return [(campaign, s, record.position) for record in records for s in set(record.subjects)]


def token_row(campaign: str, token: Token) -> Row:
    return (campaign, *token, checksum((campaign, *token)))


def campaign_row(campaign: str, seed: bytes, created: float) -> Row:
    values = (campaign, seed, float(created))
    return (*values, checksum(values))
