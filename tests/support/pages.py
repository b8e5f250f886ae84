"""What every page is held to: accessibility, touch targets and tap budgets."""

import subprocess
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from tests.support.programs import need_program

WEB = Path(__file__).parents[2] / "client" / "web"
TARGET_PX = 44

RUN_AXE = """async () => {
  await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
  const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
  return violations.filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 200)}`));
}"""

# A checkbox is tapped through its label, and a link inside a sentence is exempt.
SMALL_TARGETS = """(least) =>
  [...document.querySelectorAll("button, a[href], input, select, textarea, summary")]
    .filter((element) => element.checkVisibility())
    .filter((element) => !(element.matches("a") && getComputedStyle(element).display === "inline"))
    .map((element) => element.matches("[type=checkbox], [type=radio], [type=file]")
      ? element.closest("label") ?? element : element)
    .filter(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < least)
    .map((element) => `${element.offsetWidth}x${element.offsetHeight}: ${element.outerHTML}`)
"""

COUNT_TAPS = """() => {
  if (!("taps" in window)) addEventListener("pointerdown", () => window.taps++, true);
  window.taps = 0;
}"""


def deno(*arguments, given=None):
    """What deno prints, run in the pages' folder."""
    command = [need_program("deno"), *arguments]
    done = subprocess.run(command, cwd=WEB, input=given, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


@cache
def axe_source():
    return deno("eval", "import axe from 'axe-core'; console.log(axe.source)")


def assert_accessible(page):
    """As the page now stands: nothing serious for axe-core, and no target under 44 px."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {axe_source()} }}")
    faults = page.evaluate(RUN_AXE) + page.evaluate(SMALL_TARGETS, TARGET_PX)
    assert not faults, "\n".join(faults)


def assert_no_sideways_scroll(page):
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"]


@contextmanager
def within_taps(page, budget):
    """Counts the taps and clicks that the page itself receives."""
    page.evaluate(COUNT_TAPS)
    yield
    taps = page.evaluate("window.taps")
    assert 0 < taps <= budget, f"{taps} taps, for a budget of {budget}"
