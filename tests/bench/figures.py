"""Measurements, their targets, and the Markdown table that shows them."""

import itertools
import operator
import statistics
from typing import NamedTuple

COMPARISONS = {"≤": operator.le, "<": operator.lt, "≥": operator.ge}
TITLES = "Work", "Arkadia", "Against", "Ratio", "Target"


def rounded(number):
    """To three figures, with no exponent."""
    number = float(f"{number:.3g}")
    return f"{number:,.0f}" if abs(number) >= 100 else f"{number:g}"


class Figure(NamedTuple):
    """One value a round, or one a run."""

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
    """With `others`, the target is for the ratio to the first of them.

    The docs show the rows that have a target, and of those that share a `group`, the worst.
    """

    work: str
    ours: Figure
    target: Target | None = None
    others: dict[str, Figure] | None = None
    group: str | None = None

    def ratio(self, other):
        return Figure([self.ours.median / other.median], "×")

    @property
    def judged(self):
        return self.ratio(next(iter(self.others.values()))) if self.others else self.ours

    @property
    def missed(self):
        return not COMPARISONS[self.target.sign](self.judged.median, self.target.bound)

    @property
    def strain(self):
        """1 at the target, and more past it."""
        share = self.judged.median / self.target.bound
        return 1 / share if self.target.sign == "≥" else share

    def cells(self):
        others = self.others or {}
        against = "<br>".join(f"{name}: {figure}" for name, figure in others.items())
        ratios = "<br>".join(str(self.ratio(each)) for each in others.values())
        target = ""
        if self.target:
            verdict = "**missed**" if self.missed else "met"
            target = f"{self.target.sign} {self.target.bound:g} {self.judged.unit}: {verdict}"
        return self.work, str(self.ours), against, ratios, target


class RowOfRuns(Row):
    """Its figures have one value a run."""

    def ratio(self, other):
        """Each is taken within its run, since the machine's speed moves between runs."""
        pairs = zip(self.ours.samples, other.samples, strict=True)
        return Figure([ours / theirs for ours, theirs in pairs], "×")


def over_runs(runs):
    """One row for each that every run gave."""

    def medians(figures):
        return Figure([figure.median for figure in figures], figures[0].unit)

    def merged(rows):
        first, ours = rows[0], medians([row.ours for row in rows])
        others = {name: medians([row.others[name] for row in rows]) for name in first.others or ()}
        return RowOfRuns(first.work, ours, first.target, others, first.group)

    return [merged(rows) for rows in zip(*runs, strict=True)]


def line(cells):
    return f"| {' | '.join(cells)} |"


def table(rows):
    """Without the columns that no row fills."""
    cells = zip(TITLES, *(row.cells() for row in rows), strict=True)
    head, *body = zip(*(column for column in cells if any(column[1:])), strict=True)
    return "\n".join(map(line, [head, ["---"] * len(head), *body]))


def milliseconds(times):
    return statistics.median(times) * 1000


def percentile_99(times):
    """In milliseconds."""
    return sorted(times)[len(times) * 99 // 100] * 1000


def interleaved(contenders, rounds):
    """Each once a round, in every order in turn."""
    for order in itertools.islice(itertools.cycle(itertools.permutations(contenders)), rounds):
        yield from order
