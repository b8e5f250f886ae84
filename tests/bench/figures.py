"""Measurements, their targets, and the Markdown table that shows them."""

import itertools
import operator
import statistics
from typing import NamedTuple

COMPARISONS = {"≤": operator.le, "<": operator.lt, "≥": operator.ge}


def rounded(number):
    """To three figures, with no exponent."""
    number = float(f"{number:.3g}")
    return f"{number:,.0f}" if abs(number) >= 100 else f"{number:g}"


class Figure(NamedTuple):
    """One value a round."""

    samples: list[float]
    unit: str

    @property
    def median(self):
        return statistics.median(self.samples)

    def __str__(self):
        low, high = rounded(min(self.samples)), rounded(max(self.samples))
        spread = "" if low == high else f" ({low}–{high})"
        return f"{rounded(self.median)} {self.unit}{spread}"


class Target(NamedTuple):
    sign: str
    bound: float


class Row(NamedTuple):
    """With `others`, the target is for the ratio of the medians to the first of them."""

    work: str
    ours: Figure
    target: Target | None = None
    others: dict[str, Figure] | None = None

    @property
    def value(self):
        if self.others:
            return self.ours.median / next(iter(self.others.values())).median
        return self.ours.median

    @property
    def missed(self):
        return not COMPARISONS[self.target.sign](self.value, self.target.bound)

    def cells(self):
        others = self.others or {}
        against = "<br>".join(f"{name}: {figure}" for name, figure in others.items())
        ratios = "<br>".join(f"{self.ours.median / each.median:.2f} ×" for each in others.values())
        target = ""
        if self.target:
            unit = "×" if others else self.ours.unit
            verdict = "**missed**" if self.missed else "met"
            target = f"{self.target.sign} {self.target.bound:g} {unit}: {verdict}"
        return self.work, str(self.ours), against, ratios, target


def table(rows):
    """Without the columns that no row fills."""
    titles = "Work", "Arkadia", "Against", "Ratio", "Target"
    cells = zip(titles, *(row.cells() for row in rows), strict=True)
    head, *body = zip(*(column for column in cells if any(column[1:])), strict=True)
    return "\n".join(f"| {' | '.join(line)} |" for line in [head, ["---"] * len(head), *body])


def milliseconds(times):
    return statistics.median(times) * 1000


def percentile_99(times):
    """In milliseconds."""
    return sorted(times)[len(times) * 99 // 100] * 1000


def interleaved(contenders, rounds):
    """Each once a round, in every order in turn."""
    for order in itertools.islice(itertools.cycle(itertools.permutations(contenders)), rounds):
        yield from order
