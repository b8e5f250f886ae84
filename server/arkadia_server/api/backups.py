"""The host's routes to the backups that the server keeps."""

import asyncio

from arkadia_client.protocol.answers import Restored
from arkadia_client.protocol.backups import BackupOverview, CampaignBackups
from arkadia_server.api.call import Call
from arkadia_server.api.endpoint import CAMPAIGN, Endpoints
from arkadia_server.api.transfers import RestoreQuery, restore_from
from arkadia_server.refusals import Reason
from arkadia_server.store.backups.reading import chunks_of, read_sizes

ENDPOINTS = Endpoints()

UNREADABLE = Reason(
    "unavailable",
    "This backup cannot be read ({cause}). Nothing was restored.",
    "Cette sauvegarde est illisible ({cause}). Rien n’a été restauré.",
)
MISFILED = Reason(
    "invalid",
    "This file is not a backup of this campaign alone. Nothing was restored.",
    "Ce fichier n’est pas une sauvegarde de cette seule campagne. Rien n’a été restauré.",
)


@ENDPOINTS.add("GET", "/api/backups", bearer="host", answer=BackupOverview)
async def list_latest_backups(call: Call) -> BackupOverview:
    """Each campaign's latest automatic backup and any failure, even if it is no longer stored."""
    await call.require_host()
    return await call.service.catalogue.overview()


@ENDPOINTS.add("GET", f"{CAMPAIGN}/backups", bearer="host", answer=CampaignBackups)
async def list_backups(call: Call) -> CampaignBackups:
    """The backups that the server keeps of a campaign, even one that is damaged or gone."""
    await call.require_host()
    return await call.service.catalogue.of(call.path["campaign"])


@ENDPOINTS.add(
    "POST",
    f"{CAMPAIGN}/backups/{{backup}}/restore",
    bearer="host",
    query=RestoreQuery,
    answer=Restored,
)
async def restore_backup(call: Call) -> Restored:
    """Restore one of them, by its name, as `POST /api/restore` would."""
    await call.require_host()
    campaign, query = call.path["campaign"], call.query(RestoreQuery)
    file = await call.service.catalogue.find(campaign, call.path["backup"])
    try:
        if list(await read_sizes(file.path)) != [campaign]:
            raise MISFILED()
        opened = await asyncio.to_thread(file.path.open, "rb")
    except OSError as error:
        raise UNREADABLE(cause=error.strerror) from None
    with opened:
        return await restore_from(call, chunks_of(opened), query)
