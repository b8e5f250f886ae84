"""Finding the backup that holds what a campaign lost when older data was put back."""

from collections.abc import Sequence
from contextlib import suppress

from arkadia_server.autobackup.files import SavedFile, records_in
from arkadia_server.campaign.decoding import UnknownEvent, decode_event
from arkadia_server.campaign.events import KeysRenewed
from arkadia_server.records import Head, Record
from arkadia_server.refusals import Refusal
from arkadia_server.store.backups.writing import BATCH
from arkadia_server.store.interface import CampaignDamaged
from arkadia_server.store.opening import Store


class BackupsAhead:
    def __init__(self, store: Store) -> None:
        self._store = store
        # Each count stands while the stored log is the same, as far as the file goes.
        self._counts: dict[SavedFile, tuple[Head, int]] = {}

    async def find(self, head: Head, files: Sequence[SavedFile]) -> tuple[SavedFile, int] | None:
        """The last such file, and how many of its entries the campaign lacks.

        Not one from before a replace: the host chose to leave that history.
        """
        replaced = max((file.modified for file in files if not file.is_automatic), default=0)
        with suppress(CampaignDamaged):
            for file in reversed(files):
                is_recent = file.is_automatic and file.modified > replaced
                if is_recent and (lacking := await self._lacking(file, head)):
                    return file, lacking
        return None

    async def _lacking(self, file: SavedFile, head: Head) -> int:
        if file.events < head.position:
            head = await self._store.head(file.path.parent.name, file.events) or head
        if file.ends_at(head):
            return 0
        if file not in self._counts or self._counts[file][0] != head:
            self._counts[file] = head, await self._count(file)
        return self._counts[file][1]

    async def _count(self, file: SavedFile) -> int:
        """Renewals of the keys are not play, and a restore may drop them."""
        lacking, stored = 0, set[str]()
        try:
            async for record in records_in(file):
                if (after := record.position - 1) % BATCH == 0:
                    page = await self._store.records(file.path.parent.name, after, BATCH)
                    stored = {each.hash for each in page}
                lacking += record.hash not in stored and not _is_renewal(record)
        except (Refusal, OSError, UnknownEvent):
            return 0
        return lacking


def _is_renewal(record: Record) -> bool:
    return isinstance(decode_event(record.event).fact, KeysRenewed)
