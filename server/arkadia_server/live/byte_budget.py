"""How many bytes each seat may add to a log that cannot be trimmed.

The count is taken from the log, so every node has the same one, also after a restart. A seat is
charged for the entries that it sees, so that a refusal tells it nothing hidden.
"""

import math
import time
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from arkadia_server.campaign.decision import Step
from arkadia_server.campaign.decoding import decode_event
from arkadia_server.campaign.disclosure import roll_disclosure, viewpoint_of
from arkadia_server.campaign.events import CharacterAdded, CharacterEdited, Event, RollFact
from arkadia_server.campaign.state import Seat, State
from arkadia_server.records import Record
from arkadia_server.refusals import Reason, Refusal
from arkadia_server.store.interface import LogReader

MIB = 1024 * 1024
GM_BYTES = 8 * MIB
PLAYER_BYTES = 2 * MIB
REFILL_SECONDS = 600
FREE_BYTES = 2048  # of each command, so that ordinary play costs nothing
MASKED_ROLL_BYTES = 16 * 1024  # in place of a size that its sender may not know
PAUSE_SECONDS = 1
PAGE = 50

SPENT = Reason(
    "rate_limited",
    "This seat is over the limit of {mib} MiB recorded in {minutes} minutes."
    " Wait a few minutes, then try again.",
    "Cette place dépasse la limite de {mib} Mio enregistrés en {minutes} minutes."
    " Attendez quelques minutes, puis réessayez.",
)
TOO_HEAVY = Reason(
    "too_large",
    "These sheets would record more than a player’s limit of {mib} MiB. Send them in parts.",
    "Ces fiches dépasseraient la limite de {mib} Mio d’un joueur. Envoyez-les en plusieurs fois.",
)


class Charge(NamedTuple):
    seat: str
    share: float  # of the seat's whole budget
    is_sheet: bool


class ByteBudget:
    """One campaign's. But for `require_no_recent_refusal`, it is used under the runner's lock."""

    def __init__(self, store: LogReader, campaign: str) -> None:
        self._store = store
        self._campaign = campaign
        self._counted = 0  # up to this position
        self._whole_at: dict[str, float] = {}  # when each seat has its whole budget again
        self._paused_until: dict[str, float] = {}

    async def admit(self, seat: Seat, steps: Sequence[Step], records: Sequence[Record]) -> None:
        """Only sheets must fit in advance, and the rest may leave the seat in debt.

        The size of a roll depends on its dice, so refusing one by its size would foretell them.
        """
        if self._counted != records[0].position - 1:
            await self._recount(steps[0].before, records[0].position - 1)
        charges = (_charge(seat, s.event, r) for s, r in zip(steps, records, strict=True))
        needed = sum(charge.share for charge in charges if charge.is_sheet)
        if seat.role == "gm":
            needed = min(needed, 0.5)  # so that an import of any size can pass
        elif needed > 1:
            raise TOO_HEAVY(mib=PLAYER_BYTES // MIB)
        now = time.monotonic()
        if self._whole_at.get(seat.id, now) - now > (1 - needed) * REFILL_SECONDS:
            self._paused_until[seat.id] = now + PAUSE_SECONDS
            raise _spent(seat)

    def require_no_recent_refusal(self, seat: Seat) -> None:
        """A cheap check before costly work, or a refused flood would still hold up the others."""
        if time.monotonic() < self._paused_until.get(seat.id, -math.inf):
            raise _spent(seat)

    def count(self, step: Step, record: Record) -> None:
        """A committed record, from any node. After a gap, the next `admit` reads the log."""
        if record.position == self._counted + 1:
            self._counted = record.position
            if seat := step.after.seats.get(step.event.seat or ""):
                self._spend(_charge(seat, step.event, record), time.monotonic())

    def _spend(self, charge: Charge, at: float) -> None:
        before = max(at, self._whole_at.get(charge.seat, at))
        after = before + charge.share * REFILL_SECONDS
        if charge.is_sheet:  # a GM can roll straight after the largest import
            after = max(before, min(after, at + REFILL_SECONDS))
        self._whole_at[charge.seat] = after

    async def _recount(self, state: State, head: int) -> None:
        recent: list[tuple[Charge, float]] = []
        now, clock, until = time.monotonic(), time.time(), head
        while until:
            after = max(0, until - PAGE)
            page = await self._store.records(self._campaign, after, until - after)
            until = after
            for record in reversed(page):
                event = decode_event(record.event)
                age = clock - datetime.fromisoformat(event.at).timestamp()
                if abs(age) > REFILL_SECONDS:
                    until = 0
                elif seat := state.seats.get(event.seat or ""):
                    recent.append((_charge(seat, event, record), now - max(0, age)))
        self._counted, self._whole_at = head, {}
        for charge, at in reversed(recent):
            self._spend(charge, at)


def _allowed(seat: Seat) -> int:
    return GM_BYTES if seat.role == "gm" else PLAYER_BYTES


def _spent(seat: Seat) -> Refusal:
    return SPENT(mib=_allowed(seat) // MIB, minutes=REFILL_SECONDS // 60)


def _charge(seat: Seat, event: Event, record: Record) -> Charge:
    viewpoint, fact = viewpoint_of(seat), event.fact
    size = len(record.entry_for(viewpoint) or b"")
    if isinstance(fact, RollFact) and roll_disclosure(fact.roll.audience, viewpoint) == "masked":
        size = MASKED_ROLL_BYTES
    if record.receipt:
        size = max(0, size - FREE_BYTES)
    is_sheet = isinstance(fact, CharacterAdded | CharacterEdited)
    return Charge(seat.id, size / _allowed(seat), is_sheet)
