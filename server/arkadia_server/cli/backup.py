"""`arkadia backup` and `arkadia restore`."""

import asyncio
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import rich.console
import rich.progress

from arkadia_server.cli.failure import Failure
from arkadia_server.live.environment import new_seed
from arkadia_server.store.backups.reading import BackupReader
from arkadia_server.store.backups.restoring import index_all, restore_backup
from arkadia_server.store.backups.writing import Progress, write_backup
from arkadia_server.store.interface import StoreError, StoreUnavailable
from arkadia_server.store.opening import open_sql_store


def backup(file: Path, database: str | None, data: Path) -> None:
    async def run(output: IO[bytes]) -> dict[str, int]:
        store = await open_sql_store(database, data, reading=True)
        try:
            with _progress("Backing up") as progress:
                return await write_backup(store, output, progress)
        finally:
            await store.close()

    try:
        with _replacing(file) as output:
            sizes = asyncio.run(run(output))
    except OSError as error:
        raise Failure(f"Cannot write {file}: {error.strerror}.") from None
    print(f"Backed up {_described(sizes)} to {file}.")


def restore(file: Path, database: str | None, data: Path) -> None:
    async def run(source: BackupReader) -> None:
        store = await open_sql_store(database, data)
        try:
            with _progress("Restoring") as progress:
                await restore_backup(store, source, new_seed, progress)
            # The restore has committed. If indexing fails, the server finishes it later.
            with suppress(StoreUnavailable), _progress("Indexing") as progress:
                await index_all(store, source.sizes, progress)
        finally:
            await store.close()

    try:
        with file.open("rb") as opened:
            source = BackupReader(opened)
            asyncio.run(run(source))
    except OSError as error:
        raise Failure(f"Cannot read {file}: {error.strerror}.") from None
    print(f"Restored {_described(source.sizes)}. Every seat's link works as before.")
    print("The host key is in no backup: `arkadia serve` prints the host's link for this store.")


def _described(sizes: dict[str, int]) -> str:
    campaigns = "1 campaign" if len(sizes) == 1 else f"{len(sizes):,} campaigns"
    return f"{campaigns} ({sum(sizes.values()):,} events)"


@contextmanager
def _replacing(file: Path) -> Iterator[IO[bytes]]:
    """Write to a temporary file and rename it at the end, so a failure keeps the old backup."""
    _require_replaceable(file)
    target = file.resolve()
    descriptor, partial = tempfile.mkstemp(".partial", f"{target.name}.", target.parent)
    try:
        with os.fdopen(descriptor, "wb") as output:
            yield output
            output.flush()
            os.fsync(output.fileno())
        os.replace(partial, target)
    finally:
        Path(partial).unlink(missing_ok=True)
    with suppress(OSError):  # Windows cannot flush a folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _require_replaceable(file: Path) -> None:
    if not file.exists():
        return
    if not file.is_file():
        raise Failure(f"Cannot write {file}: it is not a file. Give the backup's own name.")
    if file.stat().st_size:
        try:
            with file.open("rb") as opened:
                BackupReader(opened)
        except StoreError:
            raise Failure(f"{file} exists, and is not a backup: choose another name.") from None


@contextmanager
def _progress(verb: str) -> Iterator[Progress]:
    """A bar on a terminal; elsewhere, such as in a log, a line for each further tenth."""
    console = rich.console.Console(stderr=True)
    if console.is_terminal:
        with rich.progress.Progress(console=console, transient=True) as bar:
            task = bar.add_task(verb, total=None)
            yield lambda done, total: bar.update(task, completed=done, total=total)
        return
    shown = 0

    def tell(done: int, total: int) -> None:
        nonlocal shown
        if shown < 10 * done // total < 10:
            shown = 10 * done // total
            console.out(f"{verb}: {done:,} of {total:,} events")

    yield tell
