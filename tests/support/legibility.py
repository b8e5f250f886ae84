"""A crowded table, and what a room can read of its display."""

from typing import NamedTuple

PARTY = (
    "Ysolde de Valcreux",
    "Brannoc",
    "Maëlys de Sombreval",
    "Tancrède le Hardi",
    "Corbin",
    "Aliénor Main-de-Fer",
    "Gauvain",
)
TRACKS = (
    "Rations",
    "Huile de la lanterne",
    "Épée longue",
    "Bouclier de chêne",
    "Carquois",
    "Cotte de mailles",
    "Herbes de soin",
    "Corde",
)
FOE = "Écorcheur des marais"

# Every text that is drawn, with its size, whether it is cut, and whether overscan would hide it.
TEXTS = """async () => {
  await document.fonts.ready;
  // Waits for real frames, which a test's clock does not replace.
  for (const _ of [1, 2, 3]) await new Promise((done) => {
    const observer = new ResizeObserver(() => done(observer.disconnect()));
    observer.observe(document.querySelector(".board"));
  });
  const within = (a, b) => a.left >= b.left - 1.5 && a.right <= b.right + 1.5
    && a.top + a.height / 4 >= b.top && a.bottom - a.height / 4 <= b.bottom;
  const apart = (a, b) => a.left >= b.right - 1 || a.right <= b.left + 1
    || a.top >= b.bottom || a.bottom <= b.top;
  const safe = new DOMRect(innerWidth * .05, innerHeight * .05, innerWidth * .9, innerHeight * .9);
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) {
    const holder = walker.currentNode.parentElement, text = walker.currentNode.data.trim();
    if (!text || holder.closest(".visually-hidden")) continue;
    if (!holder.checkVisibility({ opacityProperty: true })) continue;
    const range = new Range();
    range.selectNode(walker.currentNode);
    const clips = [new DOMRect(0, 0, innerWidth, innerHeight)];
    let size = parseFloat(getComputedStyle(holder).fontSize);
    for (let up = holder; up; up = up.parentElement) {
      const { overflow, transform } = getComputedStyle(up);
      if (overflow === "hidden" || up.matches(".paged")) clips.push(up.getBoundingClientRect());
      if (up instanceof SVGSVGElement) size *= up.clientWidth / up.viewBox.baseVal.width;
      else if (transform !== "none") size *= new DOMMatrix(transform).a;
    }
    const lines = [...range.getClientRects()].filter((it) => !clips.some((c) => apart(it, c)));
    if (lines.length) texts.push({
      text,
      part: holder.closest(`.board-party, .board-foes, .board-tracks, .board-recent, .board-news,
        .turn-now, .turn-next, .turn-banner`)?.className.match(/(board|turn)-\\w+/)[0],
      small: size < innerHeight / 54,
      cut: lines.some((line) => clips.some((clip) => !within(line, clip))),
      overscanned: lines.some((line) => !within(line, safe)),
    });
  }
  return texts;
}"""


class Crowd(NamedTuple):
    party: list[str]
    foes: list[str]
    tracks: list[str]


def crowd_the_table(gm):
    """7 heroes, who are all hurt, 10 foes and 8 tracks."""
    party = [gm.send("character.add", name=name, party=True, hidden=False)["id"] for name in PARTY]
    foes = [gm.send("character.add", name=f"{FOE} {n}", hidden=False)["id"] for n in range(1, 11)]
    tracks = [gm.send("track.add", name=name, die=12)["id"] for name in TRACKS]
    for place, character in enumerate([*party, foes[2], foes[9]]):
        for severity in ("fatigue", "severe", "critical")[: place % 3 + 1]:
            gm.send("harm.change", character=character, severity=severity, by=1)
    return Crowd(party, foes, tracks)


def read_screen(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    return page.evaluate(TEXTS)


def illegible(texts, overscan=True):
    """A long name may lose its middle, but no number may be cut."""
    return [
        text
        for text in texts
        if text["small"]
        or (text["overscanned"] and overscan)
        or (text["cut"] and text["text"][-1].isdigit())
    ]


def words_in(texts, part):
    return " ".join(text["text"] for text in texts if text.get("part") == part)
