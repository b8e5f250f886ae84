"""The comparisons as an SVG: a group of bars for each, with the range of its runs."""

from html import escape

from tests.bench.figures import rounded

WIDTH, MARGIN, NAMES, LONGEST_BAR = 720, 16, 110, 430
TITLE_HEIGHT, BAR_HEIGHT, GAP = 24, 20, 14
OURS, THEIRS, INK = "#9a3b26", "#b9b4aa", "#222"


def chart(rows):
    shapes, y = [], MARGIN
    for row in rows:
        better = "more" if row.target.sign == "≥" else "less"
        shapes.append(_text(MARGIN, y, f"{row.work} ({better} is better)", weight="bold"))
        y += TITLE_HEIGHT
        figures = {"Arkadia": row.ours, **row.others}
        scale = LONGEST_BAR / max(max(figure.samples) for figure in figures.values())
        for name, figure in figures.items():
            shapes += _bar(y, name, figure, scale, OURS if figure is row.ours else THEIRS)
            y += BAR_HEIGHT
        y += GAP
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {y}" width="{WIDTH}"'
            f' font-family="sans-serif" font-size="13" fill="{INK}">',
            f'<rect width="{WIDTH}" height="{y}" fill="#fff"/>',
            *shapes,
            "</svg>\n",
        ]
    )


def _bar(y, name, figure, scale, colour):
    left = MARGIN + NAMES
    low, high = (left + scale * end(figure.samples) for end in (min, max))
    width = scale * figure.median
    return [
        _text(MARGIN, y, name),
        f'<rect x="{left}" y="{y}" width="{width:.0f}" height="16" fill="{colour}"/>',
        f'<path d="M{low:.0f} {y + 4}v8m0-4H{high:.0f}m0-4v8" stroke="{INK}"/>',
        _text(high + 8, y, f"{rounded(figure.median)} {figure.unit}"),
    ]


def _text(x, y, words, weight="normal"):
    return f'<text x="{x:.0f}" y="{y + 13}" font-weight="{weight}">{escape(words)}</text>'
