"""Backups as bytes: taken from a store or a server, and put into one."""

import io

from arkadia_server.config import Config
from arkadia_server.live.campaign_registry import CampaignRegistry
from arkadia_server.live.restoring import restore_campaigns
from arkadia_server.store.backups.checking import checked_backup
from arkadia_server.store.backups.reading import chunks_of
from arkadia_server.store.backups.writing import backup_chunks
from tests.support.servers import expect_json


async def put(store, content, **options):
    """Each campaign's outcome."""
    config = Config()
    async with checked_backup(chunks_of(io.BytesIO(content)), config.state) as campaigns:
        restored = await restore_campaigns(CampaignRegistry(store), config, campaigns, **options)
    return [each["outcome"] for each in restored]


async def taken(store, *campaigns):
    heads = {each: await store.head(each) for each in campaigns or await store.campaigns()}
    return b"".join([chunk async for chunk in backup_chunks(store, heads)])


def _as_host(server, method, path, query, **options):
    headers = {"Authorization": f"Bearer {server.host_key}"}
    return server.http.request(method, path, params=query, headers=headers, **options)


def download(server, campaign, **query):
    return _as_host(server, "GET", f"/api/campaigns/{campaign}/backup", query)


def restore(server, content, **query):
    return _as_host(server, "POST", "/api/restore", query, content=content)


def outcomes(server, content, **query):
    restored = expect_json(restore(server, content, **query), 200)
    return [each["outcome"] for each in restored["campaigns"]]


def erase(server, campaign, **query):
    return _as_host(server, "DELETE", f"/api/campaigns/{campaign}", query)
