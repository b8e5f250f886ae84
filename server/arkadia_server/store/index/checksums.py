"""Each index row's own checksums, so that a query can test the rows that it is given.

They leave out the key, and take a boolean as the integer that the queries read.
"""

from arkadia_server.store.database import Row
from arkadia_server.store.rows import checksum
from arkadia_server.store.schema import rolls

# The database adds rolls up by these columns, and gives no whole row. So each set has a short
# checksum in `tally_sums`, which also covers who sees the row.
TALLIES = (("dice",), ("trial",), ("session", "highlight", "corrected"))
SEEN_BY = ("audience", "overlaid")
TALLY_SUM_BITS = 20

_TALLIED = [[rolls.c.keys().index(name) for name in (*each, *SEEN_BY)] for each in TALLIES]


def as_read(row: Row) -> Row:
    return [int(value) if isinstance(value, bool) else value for value in row]


def tally_sum(values: Row) -> int:
    return checksum(as_read(values)) & (1 << TALLY_SUM_BITS) - 1


def with_checksum(row: Row) -> Row:
    return (*row, checksum(as_read(row[1:])))


def with_tally_sums(roll: Row) -> Row:
    sums = (tally_sum([roll[at] for at in columns]) for columns in _TALLIED)
    return (*roll, sum(each << n * TALLY_SUM_BITS for n, each in enumerate(sums)))


def is_sound_row(row: Row) -> bool:
    """As a query reads it."""
    return bool(row[-1] == checksum(row[:-1]))


def is_sound_group(row: Row) -> bool:
    """A tally's: its columns, those of SEEN_BY, their checksum, a count and a position."""
    return bool(row[-3] == tally_sum(row[:-3]))
