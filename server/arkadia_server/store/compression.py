"""An event and its entries as one Zstandard frame (RFC 8878), cut in two where the event ends.

The entries mostly repeat their event, so they cost little. A replay reads the first part alone.
"""

import threading
from collections.abc import Sequence

import msgspec
import zstandard

from arkadia_server.store.dictionary import DICTIONARY

# Below 0 it only drops repeats. Level 1 makes a roll a quarter smaller, and a replay slower.
LEVEL = -1
EVENTS_AT_ONCE = 64  # larger buffers come fresh from the system, which doubles the time

_EMPTY_LAST_BLOCK = b"\x01\x00\x00"
_ARRAY, _PAIR = b"\xdd", b"\x92"  # in MessagePack; the first is followed by its length

# The GM's, the table's, and the seats' own.
Entries = tuple[bytes, bytes | None, dict[str, bytes]]

_pack = msgspec.msgpack.Encoder().encode
_unpack = msgspec.msgpack.Decoder(tuple[bytes, Entries]).decode
_unpack_events = msgspec.msgpack.Decoder(list[bytes]).decode


class _Codecs(threading.local):
    def __init__(self) -> None:
        known = zstandard.ZstdCompressionDict(DICTIONARY, zstandard.DICT_TYPE_RAWCONTENT)
        # A frame that gave its size could not be ended early.
        self.compressor = zstandard.ZstdCompressor(LEVEL, known, write_content_size=False)
        self.decompressor = zstandard.ZstdDecompressor(known)


_codecs = _Codecs()


def is_compressed(event: bytes) -> bool:
    """Schema 0001 stored it as JSON."""
    return event.startswith(zstandard.FRAME_HEADER)


def compress(event: bytes, entries: Entries) -> tuple[bytes, bytes]:
    first, second = _pack(event), _pack(entries)
    frame = _codecs.compressor.compressobj(len(first) + len(second))
    start = frame.compress(first) + frame.flush(zstandard.COMPRESSOBJ_FLUSH_BLOCK)
    return start, frame.compress(second) + frame.flush()


def decompress(start: bytes, rest: bytes) -> tuple[bytes, Entries]:
    """Raises ValueError if they are not what `compress` gave."""
    return _unpack(_PAIR + _content(start + rest))


def decompress_events(starts: Sequence[bytes]) -> list[bytes]:
    events: list[bytes] = []
    for first in range(0, len(starts), EVENTS_AT_ONCE):
        some = starts[first : first + EVENTS_AT_ONCE]
        frames = _EMPTY_LAST_BLOCK.join([*some, b""])
        events += _unpack_events(_ARRAY + len(some).to_bytes(4) + _content(frames))
    return events


def _content(frames: bytes) -> bytes:
    try:
        return _codecs.decompressor.decompressobj(read_across_frames=True).decompress(frames)
    except zstandard.ZstdError as error:
        raise ValueError(error) from None
