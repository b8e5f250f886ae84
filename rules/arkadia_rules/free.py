"""Free rolls: any dice, summed, with no outcome."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class DiceGroup:
    count: int
    sides: int
    keep: int
    highest: bool = True
    sign: int = 1


class Summed(NamedTuple):
    total: int
    dropped: tuple[int, ...]  # indexes into the faces


def dice_of(groups: Sequence[DiceGroup]) -> tuple[int, ...]:
    """The size of each die to throw."""
    return tuple(group.sides for group in groups for _ in range(group.count))


def sum_dice(groups: Sequence[DiceGroup], faces: Sequence[int]) -> Summed:
    total, start = 0, 0
    dropped: list[int] = []
    for group in groups:
        indexes = range(start, start + group.count)
        best_first = sorted(indexes, key=faces.__getitem__, reverse=group.highest)
        total += group.sign * sum(faces[index] for index in best_first[: group.keep])
        dropped += best_first[group.keep :]
        start += group.count
    return Summed(total, tuple(sorted(dropped)))
