"""What Linux says of the machine and its processes."""

import asyncio
import os
import platform
import re
import shutil
import subprocess
from pathlib import Path

MIB = 2**20
QUIET_SECONDS = 0.25


def described():
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = _size(Path("/proc/meminfo").read_text(), "MemTotal") / 2**30
    node = shutil.which("node") and subprocess.check_output(["node", "--version"], text=True)
    return (
        f"{os.cpu_count()} cores ({model[1] if model else platform.machine()}), {memory:.0f} GiB,"
        f" Linux, Python {platform.python_version()}, Node {node[1:].strip() if node else 'absent'}"
    )


def resident(server):
    return _size(_file(server, "status").read_text(), "VmRSS")


def peak(server):
    return peak_in(_file(server, "status").read_text())


def peak_in(status):
    return _size(status, "VmHWM")


def forget_peak(server):
    _file(server, "clear_refs").write_text("5")


def cpu_seconds(server):
    user, system = _file(server, "stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


async def quiet(server):
    """Wait for its background work, which must not fall into another server's turn."""
    while True:
        before = cpu_seconds(server)
        await asyncio.sleep(QUIET_SECONDS)
        if cpu_seconds(server) == before:
            return


def _file(server, name):
    return Path("/proc", str(server.process.pid), name)


def _size(text, name):
    return int(re.search(rf"{name}:\s*(\d+) kB", text)[1]) * 1024
