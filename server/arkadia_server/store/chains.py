"""Checks a record that has no checksum, as schema 0001 wrote it, against what else it holds."""

from typing import Any

import msgspec

from arkadia_client.protocol.proof import canonical, event_hash, public_hash
from arkadia_server.records import Head, Record
from arkadia_server.store.database import Row
from arkadia_server.store.rows import to_record

_decode = msgspec.json.Decoder(dict[str, Any]).decode
_decode_fields = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode

_STAMP = ("id", "at", "seat")


def row_follows(row: Row, previous: Head) -> bool:
    try:
        record = to_record(row)
    except (ValueError, TypeError, AttributeError):
        return False
    return follows(record, previous)


def follows(record: Record, previous: Head) -> bool:
    """Whether it continues both chains, and its unchained parts agree with the chained ones."""
    try:
        return (
            record.position == previous.position + 1
            and record.hash == event_hash(previous.hash, record.event, record.gm_entry)
            and record.public_head == _public_head(previous.public, record.table_entry)
            and _agrees_with_its_entries(record)
        )
    except (ValueError, TypeError, AttributeError, KeyError, RecursionError):
        return False


def _public_head(previous: str, table_entry: bytes | None) -> str | None:
    if table_entry is None:
        return previous
    fields = _decode_fields(table_entry)
    claimed = fields.pop("hash")
    head = public_hash(previous, canonical(fields))
    return head if claimed == msgspec.Raw(canonical(head)) else None


def _agrees_with_its_entries(record: Record) -> bool:
    gm, receipt = _decode(record.gm_entry), record.receipt
    if record.id != gm["id"]:
        return False
    if receipt and not (
        receipt.seat == gm["seat"]
        and receipt.size >= 1
        and (receipt.command + receipt.digest).isascii()
    ):
        return False
    if not record.seat_entries:
        return True
    chained = [gm, _decode(record.table_entry)] if record.table_entry else [gm]
    return all(_is_own_entry(_decode(own), chained) for own in record.seat_entries.values())


def _is_own_entry(own: dict[str, Any], chained: list[dict[str, Any]]) -> bool:
    """A seat's own entry is in no chain, but says nothing beyond the GM's and the table's."""
    if own["type"].startswith("track.") and chained[0]["type"] == "roll.voided":
        # The void of a roll that the seat never saw: it is told of its track alone.
        return all(own[name] == chained[0][name] for name in (*_STAMP, "track"))
    return _is_drawn_from(own, chained)


def _is_drawn_from(value: Any, sources: list[Any]) -> bool:
    if value is None or value in sources:
        return bool(sources)
    if isinstance(value, dict):
        objects = [source for source in sources if isinstance(source, dict)]
        return bool(objects) and all(
            _is_drawn_from(member, [each[name] for each in objects if name in each])
            for name, member in value.items()
        )
    if not isinstance(value, list):
        return False
    lists = [source for source in sources if isinstance(source, list)]
    longer = [member for each in lists if len(each) > len(value) for member in each]
    return bool(lists) and all(
        _is_drawn_from(member, longer + [each[n] for each in lists if len(each) == len(value)])
        for n, member in enumerate(value)
    )
