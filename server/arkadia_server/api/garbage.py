"""When Python looks for garbage that refers to itself.

A full collection stops every table: for half a second, with 10,000 sockets. Python starts one
when enough objects have grown old, even if as many were freed, so steady play would keep causing
them. Here it takes real growth, and a closed socket leaves no such garbage.
"""

import gc
import sys

# At Python's default, the objects of the commands under way are enough to start a collection.
YOUNG_OBJECTS = 20_000
NEVER = 2**31 - 1
GROWTH = 2


class Collector:
    def __init__(self) -> None:
        gc.freeze()  # imported modules are never garbage, so collections can skip them
        gc.set_threshold(YOUNG_OBJECTS, 1, NEVER)
        self._least_blocks = sys.getallocatedblocks()

    def collect_if_grown(self) -> None:
        blocks = sys.getallocatedblocks()
        self._least_blocks = min(self._least_blocks, blocks)
        if blocks > GROWTH * self._least_blocks:
            gc.collect()
            self._least_blocks = sys.getallocatedblocks()
