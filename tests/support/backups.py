"""Backups taken from a store and put into one, as bytes."""

import io

from arkadia_server.config import Config
from arkadia_server.live.campaign_registry import CampaignRegistry
from arkadia_server.live.restoring import restore_campaigns
from arkadia_server.store.backups.checking import checked_backup
from arkadia_server.store.backups.reading import chunks_of
from arkadia_server.store.backups.writing import backup_chunks


async def put(store, content, **options):
    """Each campaign's outcome."""
    async with checked_backup(chunks_of(io.BytesIO(content))) as campaigns:
        restored = await restore_campaigns(CampaignRegistry(store), Config(), campaigns, **options)
    return [each["outcome"] for each in restored]


async def taken(store, *campaigns):
    heads = {each: await store.head(each) for each in campaigns or await store.campaigns()}
    return b"".join([chunk async for chunk in backup_chunks(store, heads)])
