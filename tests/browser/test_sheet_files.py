"""Exporting and printing sheets."""

import io
import json

from playwright.sync_api import expect
from pypdf import PdfReader

from arkadia_client.protocol import limits
from tests.support.console import click, open_console
from tests.support.full_sheet import add_played
from tests.support.pages import assert_accessible

NAMES = [f"Mot{n} {'très long nom ' * 7}"[: limits.NAME_LENGTH] for n in range(limits.SHEET_ITEMS)]
TRAITS = [{"label": name, "value": 1, "skills": ["FOR", "OBS"]} for name in NAMES]
FULLEST = {
    "name": NAMES[0],
    "talents": TRAITS,
    "conditions": TRAITS,
    "weapons": [{"name": name, "skill": "CAC", "die": 8} for name in NAMES],
    "spells": [{"name": name, "die": 8} for name in NAMES],
    "counters": [{"name": name} for name in NAMES],
    "gm_notes": "Mordue au gué. " * 130 + "Fin",
}
POINTS = "[...document.querySelectorAll('.paper')].map(({ style }) => parseFloat(style.fontSize))"


def printed(page, format):
    return [each.extract_text() for each in PdfReader(io.BytesIO(page.pdf(format=format))).pages]


def test_the_gm_exports_sheets_and_prints_each_on_one_page(gm, devices):
    add_played(gm)
    add_played(gm, **FULLEST)
    console = open_console(devices, gm)
    click(console, "Characters")
    with console.context.expect_page() as opened:
        console.get_by_role("link", name="Export or print").click()
    page = opened.value
    with page.expect_download() as saving:
        click(page, "JSON")
    assert saving.value.suggested_filename.startswith("gm-secrets-")
    assert [sheet["true_name"] for sheet in json.loads(saving.value.path().read_bytes())] == [
        "Garou"
    ] * 2
    assert_accessible(page)

    usual, _ = printed(page, "A4")
    assert [word in usual for word in ("Lame", "Garou", "Mordue", "Malédiction", "JSON")] == [
        True, False, False, False, False,
    ]  # fmt: skip
    click(page, "With the GM’s secrets")
    expect(page.get_by_text("Garou")).to_have_count(2)
    usual, fullest = page.evaluate(POINTS)
    assert (usual >= 9, fullest >= 5.25) == (True, True), (usual, fullest)
    for format in ("A4", "Letter"):
        usual, fullest = printed(page, format)
        assert ("Garou" in usual, fullest.count("Mot29"), fullest[-3:]) == (True, 5, "Fin")
