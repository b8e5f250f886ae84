"""Telling a file from a copy of it."""

import ctypes
import hashlib
import os
import sys
from contextlib import suppress
from pathlib import Path

MACHINE_ID = Path("/etc/machine-id")
# From statx(2), which Python does not offer.
AT_EMPTY_PATH, STATX_BTIME, STATX_BYTES = 0x1000, 0x800, 256
MASK, BIRTH_TIME = slice(0, 4), slice(80, 92)


def file_identity(descriptor: int, *more: object) -> str:
    """The same after a write, a reboot or a new container; another for a copy or another machine.

    The device number and the host name are left out, since both change by themselves.
    """
    machine = b""
    with suppress(OSError):
        machine = MACHINE_ID.read_bytes()
    facts = (machine, os.fstat(descriptor).st_ino, _birth_time(descriptor), *more)
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]


def _birth_time(descriptor: int) -> bytes:
    """Linux gives a deleted file's inode to the next one, so a copy put back often has the same."""
    found = ctypes.create_string_buffer(STATX_BYTES)
    if sys.platform == "linux" and (statx := getattr(ctypes.CDLL(None), "statx", None)):
        statx(descriptor, b"", AT_EMPTY_PATH, STATX_BTIME, found)
    is_known = int.from_bytes(found.raw[MASK], sys.byteorder) & STATX_BTIME
    return found.raw[BIRTH_TIME] if is_known else b""
