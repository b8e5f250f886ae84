"""Leaving other nodes room to append.

A node that lost a race must read before it tries again, so it is always a round trip behind one
that has commands queued, and would lose for as long as that queue lasts.
"""

import time

RUN_SECONDS = 0.2
RUN_COMMANDS = 8  # while another node is known to be writing
RIVAL_SECONDS = 0.5
GAP_COMMANDS = 6  # a loser may have three round trips to make, and be further from the database
LONGEST_GAP_SECONDS = 0.1


class Turns:
    def __init__(self) -> None:
        self._rival_until = 0.0
        self._since = 0.0
        self._commands = 0

    def note_rival(self) -> None:
        self._rival_until = time.monotonic() + RIVAL_SECONDS

    def gap(self, queued: bool) -> float:
        """How long the next command should wait. Never one that followed no other."""
        now = time.monotonic()
        self._commands += 1
        run = now - self._since
        is_over = run >= RUN_SECONDS or (now < self._rival_until and self._commands > RUN_COMMANDS)
        if queued and not is_over:
            return 0
        gap = min(GAP_COMMANDS * run / self._commands, LONGEST_GAP_SECONDS) if queued else 0
        self._since, self._commands = now + gap, 0
        return gap
