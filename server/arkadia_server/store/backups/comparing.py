"""How a campaign in a backup stands to the one in the store."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from arkadia_server.records import Record
from arkadia_server.store.backups.checking import Batch, CheckedCampaign
from arkadia_server.store.interface import CampaignDamaged, LogReader
from arkadia_server.store.transfers import End, Rewrite

CLEARANCE = 1000  # more events than play can add to the stored log while it is being replaced


@dataclass(frozen=True)
class Comparison:
    saved: CheckedCampaign
    end: End  # of the stored log
    last_shared: Record | None  # the two agree up to here
    differing: list[Batch]

    @property
    def shared(self) -> int:
        return self.last_shared.position if self.last_shared else 0

    def rewrite(self, closing: Sequence[Record]) -> Rewrite:
        """Keep the batches that agree, so that mending one row of a long log is quick."""
        kept, mended = min(self.end.position, self.saved.head.position), list(self.differing)
        while mended and mended[-1].until >= kept:
            kept = mended.pop().after
        stale = [(batch.after, batch.until) for batch in mended]
        records = map(self.saved.records, mended)
        far = [b.after for b in self.saved.batches if b.after >= self.end.position + CLEARANCE]
        if not far:
            return Rewrite(self.end, stale, records, kept, self.after(kept, closing))
        near = takewhile(lambda some: some[0].position <= far[0], self.after(kept, []))
        return Rewrite(self.end, stale, records, kept, near, far[0], self.after(far[0], closing))

    def after(self, position: int, closing: Sequence[Record]) -> Iterator[Sequence[Record]]:
        """The file's records from there on, then `closing`."""
        for batch in self.saved.batches:
            if batch.until > position:
                yield self.saved.records(batch)[max(0, position - batch.after) :]
        if closing:
            yield closing


async def compare(store: LogReader, saved: CheckedCampaign, end: End) -> Comparison:
    last_shared = None
    differing: list[Batch] = []
    for batch in saved.batches:
        if batch.after >= end.position:
            break
        theirs = saved.records(batch)[: end.position - batch.after]
        try:
            ours = await store.records(saved.id, batch.after, len(theirs))
        except CampaignDamaged:
            ours = []
        for our, their in zip(ours, theirs, strict=False):
            if differing or our != their:
                break
            last_shared = our
        if ours != theirs:
            differing.append(batch)
    return Comparison(saved, end, last_shared, differing)
