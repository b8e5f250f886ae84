"""Corruption, which turns permanent each time it crosses its threshold."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Corruption:
    temporary: int = 0
    permanent: int = 0


def corrupt(before: Corruption, by: int, threshold: int, *, resets: bool = False) -> Corruption:
    temporary = max(0, before.temporary + by)
    if before.temporary <= threshold < temporary:
        return Corruption(0 if resets else temporary, before.permanent + 1)
    return Corruption(temporary, before.permanent)
