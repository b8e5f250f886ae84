"""A record as one row of `events`, and back."""

from collections.abc import Iterable, Mapping

import msgspec

from arkadia_server.records import Receipt, Record
from arkadia_server.store.database import Row

# In `table_entry`: the table sees the very bytes that the GM does. NULL: it sees nothing.
SAME_AS_GM = b""

_NO_RECEIPT = (None, None, None, None)
_encode_entries = msgspec.msgpack.Encoder().encode
_decode_entries = msgspec.msgpack.Decoder(dict[str, bytes]).decode


def to_row(campaign: str, record: Record) -> Row:
    return (
        campaign,
        record.position,
        record.id,
        record.hash,
        record.public_head,
        " ".join(record.subjects),
        *(record.receipt or _NO_RECEIPT),
        SAME_AS_GM if record.table_entry == record.gm_entry else record.table_entry,
        _encode_entries(dict(record.seat_entries)) if record.seat_entries else None,
        record.gm_entry,
        record.event,
    )


def to_record(row: Row) -> Record:
    _, position, entry, hashed, public_head, subjects, *receipt, table, seats, gm, event = row
    return Record(
        position=position,
        id=entry,
        event=event,
        hash=hashed,
        public_head=public_head,
        gm_entry=gm,
        table_entry=gm if table == SAME_AS_GM else table,
        seat_entries=seat_entries(seats),
        subjects=tuple(subjects.split()),
        receipt=None if receipt[0] is None else Receipt(*receipt),
    )


def seat_entries(column: bytes | None) -> Mapping[str, bytes]:
    return _decode_entries(column) if column else {}


def subject_rows(campaign: str, records: Iterable[Record]) -> list[Row]:
    return [(campaign, s, record.position) for record in records for s in set(record.subjects)]
