"""When nodes race to append: whether the loser tries again, and when the winner pauses.

A node that lost a race must read before it tries again. So it is always a round trip behind one
that has commands queued, and would lose for as long as that queue lasts, unless that one pauses.
"""

import time

from arkadia_server.records import Head
from arkadia_server.store.interface import StoreUnavailable

RETRY_SECONDS = 4
RUN_SECONDS = 0.2  # the longest run of queued commands without a pause
RUN_COMMANDS = 8  # the same, while another node is known to be writing
RIVAL_SECONDS = 0.5  # how long that is known for
PAUSE_COMMANDS = 6  # a loser may have three round trips to make, and be further from the database
LONGEST_PAUSE_SECONDS = 0.1


class AppendBackoff:
    def __init__(self) -> None:
        self._rival_until = 0.0
        self._run_began = 0.0
        self._run_length = 0

    @staticmethod
    def should_retry(decided_at: Head, head: Head, first_try: float) -> bool:
        """Only if the head has moved: on the same log, a command would fail the same way."""
        if head == decided_at:
            return False
        if time.monotonic() - first_try >= RETRY_SECONDS:
            raise StoreUnavailable("other nodes kept appending first")
        return True

    def note_rival(self) -> None:
        self._rival_until = time.monotonic() + RIVAL_SECONDS

    def pause(self, queued: bool) -> float:
        """Seconds to wait before the next command. Zero unless it queued behind another."""
        now = time.monotonic()
        self._run_length += 1
        run, commands = now - self._run_began, self._run_length
        is_over = run >= RUN_SECONDS or (now < self._rival_until and commands > RUN_COMMANDS)
        if queued and not is_over:
            return 0
        pause = min(PAUSE_COMMANDS * run / commands, LONGEST_PAUSE_SECONDS) if queued else 0
        self._run_began, self._run_length = now + pause, 0
        return pause
