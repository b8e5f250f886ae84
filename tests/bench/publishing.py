"""The one table of docs/performance.md, whose first column names each row's benchmark."""

import re

from tests.bench.figures import TITLES, line

HEAD = "\n".join(map(line, [["Name", *TITLES], ["---"] * (1 + len(TITLES))]))
TABLE = re.compile(rf"(?<={re.escape(HEAD)}\n)(\|.*\n)*")
MACHINE = re.compile(r"(?<=<!-- machine -->\n\n).*")


def promises(rows):
    """The rows that have a target, each against one rival, and of a group only its worst."""
    groups = {}
    for row in rows:
        if row.target:
            groups.setdefault(row.group or row.work, []).append(row)
    for group in groups.values():
        row = max(group, key=lambda each: each.strain)
        if row.group:
            row = row._replace(work=f"{row.group}, at worst: {row.work[0].lower()}{row.work[1:]}")
        yield row._replace(others=row.others and dict([*row.others.items()][:1]))


def with_rows(page, name, rows, order):
    """The page with this benchmark's rows replaced. `order` names every benchmark."""
    lines = [each for each in TABLE.search(page)[0].splitlines() if named_in(each) != name]
    lines += [line([f"`{name}`", *row.cells()]) for row in promises(rows)]
    lines.sort(key=lambda each: order.index(named_in(each)))
    return TABLE.sub(lambda _: "\n".join(lines) + "\n", page)


def with_machine(page, described):
    return MACHINE.sub(lambda _: described, page)


def named_in(text):
    return text.split("`")[1]
