"""Logs made of bare records, for testing a store without the game."""

from uuid import uuid4

from arkadia_client.protocol.proof import event_hash
from arkadia_server.records import Head, Record

SAME = object()


def record_after(head, *, gm=None, table=SAME, seats=None, subjects=(), receipt=None, id=None):
    entry = id or str(uuid4())
    gm = gm or f'{{"id":"{entry}","type":"fight.ended","name":"Épée"}}'.encode()
    event = b'{"z":1.0,"a":"%s"}' % entry.encode()
    hashed = event_hash(head.hash, event, gm)
    return Record(
        position=head.position + 1,
        id=entry,
        event=event,
        hash=hashed,
        public_head=head.public if table is None else hashed[::-1],
        gm_entry=gm,
        table_entry=gm if table is SAME else table,
        seat_entries=seats or {},
        subjects=tuple(subjects),
        receipt=receipt,
    )


def records_after(head, *shapes):
    """One record for each dictionary of `record_after`'s options."""
    records = []
    for shape in shapes:
        records.append(record_after(records[-1].head if records else head, **shape))
    return records


class Log:
    """A campaign in a store, and the records that it should hold."""

    def __init__(self, store):
        self.store = store
        self.id = str(uuid4())
        self.records = [record_after(Head())]

    @classmethod
    async def create(cls, store, tokens=()):
        log = cls(store)
        await store.create(log.id, b"seed of " + log.id.encode(), log.records, tokens)
        return log

    @property
    def head(self):
        return self.records[-1].head

    async def add(self, *shapes, tokens=()):
        records = records_after(self.head, *(shapes or [{}]))
        assert await self.store.append(self.id, self.head, records, tokens)
        self.records += records
        return records

    async def stored(self):
        return await self.store.records(self.id, 0, 10**6)
