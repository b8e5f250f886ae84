"""How long to wait before trying again."""

import random
from collections.abc import Iterator

FIRST_DELAY = 0.05
LONGEST_DELAY = 2.0


def delays() -> Iterator[float]:
    """Seconds, doubling, and jittered so that a restarted server's clients come back apart."""
    delay = FIRST_DELAY
    while True:
        yield random.uniform(delay / 2, delay)
        delay = min(2 * delay, LONGEST_DELAY)
