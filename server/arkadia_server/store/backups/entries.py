"""The checks of a backup's entries. They need no state, so a second core can make them."""

from typing import IO

import msgspec

from arkadia_client.protocol.proof import GENESIS, canonical, public_hash
from arkadia_client.verifying.shapes import id_of_entry
from arkadia_server.records import Record
from arkadia_server.store.backups import lines

_decode_line = msgspec.json.Decoder(lines.Header | lines.Campaign | lines.Event | lines.End).decode


def entries_of(record: Record) -> set[bytes]:
    return {record.gm_entry, record.table_entry or record.gm_entry, *record.seat_entries.values()}


def are_its_own(record: Record) -> bool:
    """Whether each entry has the record's id. Raises if one is malformed."""
    return all(id_of_entry(each) == record.id for each in entries_of(record))


def follows_publicly(public_head: str, record: Record) -> bool:
    if record.table_entry is None:
        return record.public_head == public_head
    entry = msgspec.json.decode(record.table_entry)
    claimed = entry.pop("hash", None)
    return bool(claimed == record.public_head == public_hash(public_head, canonical(entry)))


def are_entries_sound(file: IO[bytes]) -> bool:
    """What `checked_backup(entries=False)` leaves out."""
    public_head = GENESIS
    for line in (_decode_line(text) for text in file if not text.isspace()):
        if not isinstance(line, lines.Event):
            public_head = GENESIS
        elif are_its_own(record := line.record(0)) and follows_publicly(public_head, record):
            public_head = record.public_head
        else:
            return False
    return True
