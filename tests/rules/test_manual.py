"""The typed rolls that docs/rules.md shows do what it says."""

import re
from pathlib import Path

import pytest

from arkadia_rules.notation import NotationError, parse, spell

MANUAL = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")


def examples(heading):
    table = MANUAL.split(f"| {heading} |")[1].split("\n\n")[0]
    return [
        text for row in table.splitlines()[2:] for text in re.findall("`(.+?)`", row.split("|")[1])
    ]


@pytest.mark.parametrize("text", examples("Type"))
def test_an_example_is_understood(text):
    assert parse(spell(parse(text))) == parse(text)


@pytest.mark.parametrize("text", examples("Refused"))
def test_a_counter_example_is_refused(text):
    with pytest.raises(NotationError):
        parse(text)
