"""Putting an older copy of the data back, behind a stopped server's back."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.support.postgres import find_programs


def copy_folder(folder):
    """Gives a function that puts the copy back: as new files, or else over the ones there."""
    copy = Path(tempfile.mkdtemp(dir=folder.parent)) / "copy"
    shutil.copytree(folder, copy)

    def put_back(*, in_place=False):
        for path in list(folder.rglob("*")):
            if path.is_file() and not (in_place and (copy / path.relative_to(folder)).exists()):
                path.unlink()
        shutil.copytree(copy, folder, dirs_exist_ok=True)

    return put_back


def copy_data(server):
    """The same for either store. A dump is always restored as new tables."""
    if not server.database:
        return copy_folder(server.data)
    programs = find_programs()
    dump = subprocess.check_output([programs / "pg_dump", "--clean", server.database])

    def put_back():
        psql = [programs / "psql", "-qX", "-v", "ON_ERROR_STOP=1", server.database]
        subprocess.run(psql, input=dump, check=True, stdout=subprocess.DEVNULL)

    return put_back


def roll(seat):
    """Gives the key that it disclosed."""
    return seat.send("roll.damage", die=20)["roll"]["proof"]["key"]


def renewals(seat):
    entries = seat.get("feed", limit=200)["entries"]
    return [entry for entry in entries if entry["type"] == "keys.renewed"]
