"""How far a long command has got."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import rich.console
import rich.progress


@contextmanager
def progress(verb: str, unit: str = "events") -> Iterator[Callable[[int, int], object]]:
    """A bar on a terminal; elsewhere, such as in a log, a line for each further tenth."""
    console = rich.console.Console(stderr=True)
    if console.is_terminal:
        with rich.progress.Progress(console=console, transient=True) as bar:
            task = bar.add_task(verb, total=None)
            yield lambda done, total: bar.update(task, completed=done, total=total)
        return
    shown = 0

    def tell(done: int, total: int) -> None:
        nonlocal shown
        if shown < 10 * done // total < 10:
            shown = 10 * done // total
            console.out(f"{verb}: {done:,} of {total:,} {unit}")

    yield tell
