"""Whether luck explains a die's faces.

Two questions are asked of each die: did any face come too often or too seldom (exact binomial
tails), and did the throws run too high or too low overall? The risk of a false alarm is shared
out among every question asked, since with enough of them one always looks odd.
"""

from collections.abc import Sequence
from itertools import accumulate
from math import erfc, sqrt
from typing import Literal

from arkadia_client.protocol.audit import DieStats

# Half for the whole table's dice, and half shared among its characters' own.
FALSE_ALARMS = 0.01
ENOUGH_A_FACE = 5
NEGLIGIBLE = 1e-24


def risk_for(sizes: int, characters: int = 1) -> float:
    """The chance of a false alarm that one die's histogram may run."""
    return FALSE_ALARMS / 2 / max(sizes, 1) / max(characters, 1)


def assess(faces: Sequence[int], risk: float) -> DieStats:
    """`faces` counts each face, from 1 up; at least one die was thrown."""
    sides, count = len(faces), sum(faces)
    total = sum(face * times for face, times in enumerate(faces, 1))
    low, high = band(count, sides, risk / 2 / sides)
    reason: Literal["face", "high", "low"] | None = None
    if not low <= min(faces) <= max(faces) <= high:
        reason = "face"
    elif _chance_of_drift(total, count, sides) < risk / 2:
        reason = "high" if 2 * total > count * (sides + 1) else "low"
    return {
        "count": count,
        "faces": list(faces),
        "unusual": reason is not None,
        "reason": reason,
        "expected": count / sides,
        "low": low,
        "high": high,
        "mean": total / count,
        "few": count < ENOUGH_A_FACE * sides,
    }


def band(count: int, sides: int, risk: float) -> tuple[int, int]:
    """A given face of a fair die falls outside these counts with a chance of at most `risk`."""
    if sides == 1:
        return count, count
    likeliest = (count + 1) // sides
    # Binomial weights relative to the likeliest count, outwards until they no longer matter.
    above, below = [1.0], [1.0]
    while above[-1] > NEGLIGIBLE and (times := likeliest + len(above)) <= count:
        above.append(above[-1] * (count - times + 1) / (times * (sides - 1)))
    while below[-1] > NEGLIGIBLE and (times := likeliest - len(below)) >= 0:
        below.append(below[-1] * (times + 1) * (sides - 1) / (count - times))
    tail = (sum(above) + sum(below) - 1) * risk / 2

    def reach(weights: list[float]) -> int:
        return sum(beyond > tail for beyond in accumulate(reversed(weights))) - 1

    return likeliest - reach(below), likeliest + reach(above)


def _chance_of_drift(total: int, count: int, sides: int) -> float:
    # A sum of dice has thinner tails than the normal curve, so this errs towards luck.
    distance = abs(total - count * (sides + 1) / 2) - 0.5
    return erfc(distance / sqrt(count * (sides**2 - 1) / 6)) if distance > 0 else 1.0
