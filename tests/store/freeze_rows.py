"""Freezes rows of `events`, for later releases to read: `python -m tests.store.freeze_rows NAME`.

Make a file whenever rows come to be stored in another way, and never edit an old one.
"""

import gzip
import sys

import msgspec

from arkadia_server.store.rows import to_row
from tests.store.freeze import FROZEN
from tests.support.histories import generated

CAMPAIGN = "frozen"

if __name__ == "__main__":
    rows = [to_row(CAMPAIGN, record) for record in generated(1, 30).records]
    with (FROZEN / f"{sys.argv[1]}.rows.gz").open("xb") as output:
        output.write(gzip.compress(msgspec.msgpack.encode(rows), mtime=0))
