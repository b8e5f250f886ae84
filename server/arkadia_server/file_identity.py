"""Telling a file from a copy of it."""

import hashlib
import os
import sys
from contextlib import suppress
from pathlib import Path

MACHINE_ID = Path("/etc/machine-id")
FS_IOC_GETVERSION = 0x80087601


def file_identity(descriptor: int, *more: object) -> str:
    """The same after a write, a reboot or a new container; another for a copy or another machine.

    The device number and the host name are left out, since both change by themselves.
    """
    machine, generation = b"", b""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):
            machine = MACHINE_ID.read_bytes()
        with suppress(OSError):  # ext4 gives a deleted file's inode to the next, but not this
            generation = fcntl.ioctl(descriptor, FS_IOC_GETVERSION, bytes(8))
    facts = (machine, os.fstat(descriptor).st_ino, generation, *more)
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]
