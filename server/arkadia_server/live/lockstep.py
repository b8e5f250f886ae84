"""On a busy node, the campaigns' commands take each stage together.

One roll runs more code than a processor's caches hold, and one stage of it does not. So thirty
decisions, then thirty views, cost about a fifth less than thirty whole rolls in turn.
"""

from collections.abc import Generator

CROWD = 8  # campaigns with a command under way


class Lockstep:
    """`with` it for the length of a command, and `await` it between two stages."""

    def __init__(self) -> None:
        self._commands = 0

    def __enter__(self) -> None:
        self._commands += 1

    def __exit__(self, *_: object) -> None:
        self._commands -= 1

    def __await__(self) -> Generator[None, None, None]:
        if self._commands >= CROWD:
            yield  # one turn of the loop, as in `asyncio.sleep(0)`
