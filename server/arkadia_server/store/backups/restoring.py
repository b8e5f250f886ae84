"""Restoring a backup in one transaction, which commits only after its checksum has matched."""

import time
from collections.abc import Callable
from itertools import islice

from arkadia_server.store import statements as sql
from arkadia_server.store.backups.reading import BackupReader
from arkadia_server.store.backups.writing import Progress
from arkadia_server.store.checked_log import CHUNK
from arkadia_server.store.database import Duplicate
from arkadia_server.store.interface import StoreError
from arkadia_server.store.rows import campaign_row
from arkadia_server.store.sql_store import SqlStore, insert_log

COMMIT_SECONDS = 600


async def restore_backup(
    store: SqlStore, backup: BackupReader, new_seed: Callable[[], bytes], progress: Progress
) -> None:
    if clashes := await store.heads(backup.sizes):
        others = f" and {len(clashes) - 1} more" if len(clashes) > 1 else ""
        raise StoreError(
            f"This store already holds campaign {min(clashes)}{others}, and a restore never"
            " overwrites. Nothing was restored: use an empty --data folder or database."
        )
    done, total, now = 0, sum(backup.sizes.values()), time.time()
    try:
        async with store.database.transaction(seconds=COMMIT_SECONDS) as transaction:
            for age, campaign in enumerate(backup.sizes, -len(backup.sizes)):
                created = now + age / 1000  # keeps their order
                await transaction.insert(
                    sql.ADD_CAMPAIGN, [campaign_row(campaign, new_seed(), created)]
                )
                await insert_log(transaction, campaign, [], backup.tokens(campaign))
                records = backup.records(campaign)
                while some := list(islice(records, CHUNK)):
                    await insert_log(transaction, campaign, some, [])
                    done += len(some)
                    progress(done, total)
            backup.finish()
    except (Duplicate, ValueError, OverflowError):
        raise StoreError(
            "The backup is damaged, or is being restored by someone else: the database refused"
            " one of its rows. Nothing was restored."
        ) from None


async def index_all(store: SqlStore, sizes: dict[str, int], progress: Progress) -> None:
    """Build the search index now, so that the first search does not wait for it."""
    before, total = 0, sum(sizes.values())

    def reached(position: int) -> None:
        progress(before + position, total)

    for campaign, size in sizes.items():
        await store.indexer.reach(campaign, size, reached)
        before += size
