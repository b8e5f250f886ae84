"""A backup is untrusted input. All of it is checked, and set aside, before the store is touched."""

from collections.abc import AsyncIterable, AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple

import msgspec

from arkadia_client.protocol.limits import BACKUP_LINE_BYTES, PICTURE_STORED_BYTES
from arkadia_rules.messages import Message
from arkadia_server.campaign.decoding import UnknownEvent, decode_event
from arkadia_server.campaign.evolve import evolve
from arkadia_server.campaign.state import State
from arkadia_server.records import ROSTER, Head, Record, pictures_among
from arkadia_server.spooling import spool_in
from arkadia_server.store.backups.entries import are_its_own, entries_of, follows_publicly
from arkadia_server.store.backups.reading import OTHER_CAMPAIGN, BackupReader
from arkadia_server.store.backups.writing import Progress, no_progress
from arkadia_server.store.interface import Token
from arkadia_server.store.pictures import LOST, picture_id

# One write to the store, which a roll in another campaign may have to wait for.
BATCH_EVENTS = 200
BATCH_BYTES = 1024 * 1024

UNKNOWN_EVENT = Message(
    "this version of Arkadia cannot read its event, which may come from a newer one",
    "cette version d’Arkadia ne sait pas lire son événement, peut-être issu d’une plus récente",
)
UNREADABLE = Message(
    "its event or one of its entries cannot be used",
    "son événement ou l’une de ses entrées est inutilisable",
)
OFF_PUBLIC_CHAIN = Message(
    "its entry does not follow from the one before", "son entrée ne découle pas de la précédente"
)
NOT_A_PICTURE = Message(
    "its picture is not one that Arkadia stored", "son image n’a pas été enregistrée par Arkadia"
)

_decode_records = msgspec.msgpack.Decoder(list[Record]).decode


class Batch(NamedTuple):
    """The records in (after, until], and where they wait in the temporary file."""

    after: int
    until: int
    offset: int
    length: int


@dataclass(frozen=True)
class CheckedCampaign:
    id: str
    tokens: list[Token]
    head: Head
    state: State  # at that head
    batches: list[Batch]
    spool: IO[bytes]
    pictures: dict[str, tuple[int, int]]  # by id, the offset and length of each in the spool

    def records(self, batch: Batch) -> list[Record]:
        self.spool.seek(batch.offset)
        return _decode_records(self.spool.read(batch.length))

    def picture(self, id: str) -> bytes:
        if id not in self.pictures:
            return LOST
        offset, length = self.pictures[id]
        self.spool.seek(offset)
        return self.spool.read(length)


@asynccontextmanager
async def checked_backup(
    chunks: AsyncIterable[bytes],
    folder: Path,
    progress: Progress = no_progress,
    *,
    entries: bool = True,
) -> AsyncIterator[list[CheckedCampaign]]:
    """Raises a Refusal at the first fault. All but one batch of records waits in `folder`.

    With no `entries`, the caller must ask `are_entries_sound` too.
    """
    with spool_in(folder) as spool:
        reader = BackupReader(chunks)
        sizes = await reader.sizes()
        campaigns: list[CheckedCampaign] = []
        before, total = 0, sum(sizes.values())

        def reached(position: int) -> None:
            progress(before + position, total)

        for campaign, size in sizes.items():
            campaigns.append(await _check_campaign(reader, campaign, size, spool, reached, entries))
            before += size
        await reader.finish()
        yield campaigns


async def _check_campaign(
    reader: BackupReader,
    campaign: str,
    size: int,
    spool: IO[bytes],
    reached: Callable[[int], None],
    entries: bool,
) -> CheckedCampaign:
    tokens = await reader.tokens(campaign)
    head, state, weight, command_ends = Head(), State(), 0, 0
    batches: list[Batch] = []
    waiting: list[Record] = []
    pictures: dict[str, tuple[int, int]] = {}

    def set_aside(content: bytes) -> None:
        if content[8:12] != b"WEBP" or len(content) > PICTURE_STORED_BYTES:
            raise reader.damaged(NOT_A_PICTURE)
        pictures[picture_id(content)] = spool.tell(), spool.write(content)

    async for record in reader.records(size, set_aside):
        state = _state_after(reader, state, record, entries)
        if state.campaign.id != campaign:
            raise reader.damaged(OTHER_CAMPAIGN)
        if entries and not follows_publicly(head.public, record):
            raise reader.damaged(OFF_PUBLIC_CHAIN)
        head = record.head
        if record.receipt:
            command_ends = head.position + record.receipt.size - 1
            if not head.position <= command_ends <= size or "\0" in "".join(record.receipt[:3]):
                raise reader.damaged(UNREADABLE)
        waiting.append(record)
        weight += len(record.event) + sum(map(len, entries_of(record)))
        is_full = len(waiting) >= BATCH_EVENTS or weight > BATCH_BYTES or head.position == size
        # A batch ends with a command, so that a restore that is interrupted leaves none cut.
        if (is_full and head.position >= command_ends) or weight > BACKUP_LINE_BYTES:
            offset, length = spool.tell(), spool.write(msgspec.msgpack.encode(waiting))
            batches.append(Batch(waiting[0].position - 1, head.position, offset, length))
            waiting, weight = [], 0
            reached(head.position)
    return CheckedCampaign(
        campaign, _with_lost(tokens, state), head, state, batches, spool, pictures
    )


def _with_lost(tokens: list[Token], state: State) -> list[Token]:
    """A salvaged campaign may have lost a token. Its seat then needs a new link, and no more."""
    links = {token.link for token in tokens}
    lost = [seat for seat in state.seats.values() if not seat.revoked and seat.link not in links]
    return tokens + [Token(f"lost:{seat.link}", seat.id, seat.link) for seat in lost]


def _state_after(reader: BackupReader, state: State, record: Record, entries: bool) -> State:
    try:
        event = decode_event(record.event)
        # The host's list replays the roster alone. Other subjects may vary between releases.
        subjects = event.fact.subjects()
        is_listed = (ROSTER in record.subjects) == (ROSTER in subjects)
        is_listed &= record.pictures == pictures_among(subjects)
        if event.id == record.id and is_listed and (not entries or are_its_own(record)):
            return evolve(state, event)
    except UnknownEvent:
        raise reader.damaged(UNKNOWN_EVENT) from None
    except Exception:  # `evolve` trusts its events, so a forged one can fail in any way
        raise reader.damaged(UNREADABLE) from None
    raise reader.damaged(UNREADABLE)
