"""Making a backup. Logs only grow, so reading up to heads taken at one instant is a snapshot."""

import hashlib
from collections.abc import Callable
from typing import IO

import msgspec

from arkadia_server.records import Head
from arkadia_server.store.backups import lines
from arkadia_server.store.checked_log import CHUNK
from arkadia_server.store.interface import StoreError
from arkadia_server.store.sql_store import SqlStore

# Told how many events are done, and of how many.
Progress = Callable[[int, int], object]


async def write_backup(store: SqlStore, file: IO[bytes], progress: Progress) -> dict[str, int]:
    """Gives the number of events of each campaign."""
    digest = hashlib.sha256()

    def write(line: lines.Line) -> None:
        encoded = msgspec.json.encode(line)
        digest.update(encoded)
        file.write(encoded + b"\n")

    campaigns = await store.campaigns()
    heads = await store.heads(campaigns)
    sizes = {campaign: heads[campaign].position for campaign in campaigns}
    write(lines.Header(lines.FORMAT, sizes))
    done, total = 0, sum(sizes.values())
    for campaign, size in sizes.items():
        write(lines.Campaign(campaign, await store.tokens(campaign)))
        reached = Head()
        for after in range(0, size, CHUNK):
            for record in await store.records(campaign, after, min(CHUNK, size - after)):
                write(lines.Event.of(record))
                reached = record.head
                done += 1
            progress(done, total)
        if reached != heads[campaign]:
            raise StoreError("The database was rolled back during the backup: make it again.")
    write(lines.End(digest.hexdigest()))
    return sizes
