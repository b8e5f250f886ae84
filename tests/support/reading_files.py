"""A CSV or HTML export, read back as a person would read it."""

import csv
import html
import io
import re
from typing import NamedTuple


class Card(NamedTuple):
    who: str
    verdict: str
    marks: list[str]
    struck: bool
    day: str
    text: str


def csv_rows(content, language="en"):
    """Each row by column title, less its empty cells and the guard against formulas."""
    text = io.StringIO(content.decode("utf-8-sig"), newline="")
    rows = csv.DictReader(text, delimiter=";" if language == "fr" else ",")
    return [{title: cell.lstrip("'") for title, cell in row.items() if cell} for row in rows]


def _texts(pattern, markup):
    return [html.unescape(found) for found in re.findall(pattern, markup)]


def html_cards(content):
    """The rolls that the file lists, by id, in order. Each article is one line."""
    cards, day = {}, None
    for line in content.decode().splitlines():
        day = next(iter(_texts('<p class="day">(.*?)<', line)), day)
        if found := re.search('<div class="card ([^"]*)" id="([^"]*)"', line):
            assert found[2] not in cards
            cards[found[2]] = Card(
                *_texts("<b>(.*?)</b>", line),
                *_texts('<p class="verdict">(.*?)<', line),
                marks=_texts("<small[^>]*>(.*?)<", line),
                struck="struck" in found[1],
                day=day,
                text=html.unescape(re.sub("<.*?>", " ", line)),
            )
    return cards
