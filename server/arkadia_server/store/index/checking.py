"""Whether an index still holds what was written to it.

Its row in `indexed` keeps the sum of every row's checksum, and of the head that it has reached.
A missing or extra row alters that sum, and so does a log that is no longer the same.
"""

import asyncio
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from arkadia_server.store.database import Reader, Row
from arkadia_server.store.index import statements as sql
from arkadia_server.store.index.checksums import is_sound_row
from arkadia_server.store.index.format import index_key
from arkadia_server.store.index.reading import WINDOW
from arkadia_server.store.rows import checksum
from arkadia_server.store.statements import HEAD_AT

ROWS_A_TURN = 2000  # about a millisecond of the event loop
_FAR = 2**62


class Progress(NamedTuple):
    position: int = 0
    session: str | None = None
    checksum: int = 0


async def read_progress(reader: Reader, key: str) -> Progress:
    rows = await reader.fetch(sql.PROGRESS, campaign=key)
    return Progress(*rows[0]) if rows else Progress()


def head_sum(position: int, session: str | None, head: str) -> int:
    return checksum((position, session, head)) if position else 0


def rows_sum(rows: Iterable[Row]) -> int:
    return sum(row[-1] for row in rows)


async def is_sound(reader: Reader, campaign: str) -> bool:
    """It may also be False because another node was indexing meanwhile."""
    key = index_key(campaign)
    done, session, expected = await read_progress(reader, key)
    if not isinstance(done, int):
        return False
    found = await reader.fetch(HEAD_AT, campaign=campaign, position=done) if done else [(0, "")]
    if not found:
        return False
    total = head_sum(done, session, found[0][1])
    bounds = [-_FAR, *range(WINDOW, done, WINDOW), _FAR]
    for after, until in pairwise(bounds):
        for query in sql.ALL_ROWS:
            rows = await reader.fetch(query, campaign=key, after=after, until=until)
            for start in range(0, len(rows), ROWS_A_TURN):
                some = rows[start : start + ROWS_A_TURN]
                if not all(map(is_sound_row, some)):
                    return False
                total += rows_sum(some)
                await asyncio.sleep(0)
        if await reader.fetch(sql.UNFINDABLE_ROLLS, campaign=key, after=after, until=until):
            return False
    return total == expected
