"""Every view of the console is accessible, and fits its screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.console import cast, click, desk, dialog, open_console, secret_feed, table_feed
from tests.support.pages import assert_accessible
from tests.support.phones import button, seat_player

# Anything wider than its place, and the page itself if it scrolls.
OVERFLOWS = """() => {
  const page = document.documentElement;
  const wide = [...document.querySelectorAll(".scroll, .dialog-body, .masthead")]
    .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.outerHTML.slice(0, 200));
  const scrolls = page.scrollHeight > innerHeight || page.scrollWidth > innerWidth;
  return scrolls ? [...wide, "the page"] : wide;
}"""
FOCUS_IS_UNCOVERED = """() => {
  const { x, bottom } = document.activeElement.getBoundingClientRect();
  return document.elementFromPoint(x + 5, bottom - 5) === document.activeElement;
}"""
ROWS_OUT_OF_SIGHT = """(cast) => [...cast.querySelectorAll(".cast-rows li")].filter((row) => {
  const { x, y, height } = row.getBoundingClientRect();
  return !row.contains(document.elementFromPoint(x + 5, y + height / 2));
}).length"""
HOSTILE = '<img src=x onerror="alert(1)">' + "W" * 60


@pytest.fixture
def gm(server):
    """In the middle of a busy evening."""
    gm = server.create_campaign(HOSTILE)
    ysolde = seat_player(gm).character
    bandit = gm.send("character.add", name=HOSTILE, hidden=False)["id"]
    spy = gm.send("character.add", name="Spy")["id"]
    gm.send("session.start")
    gm.send("roll.test", character=ysolde, skill="FOR", faces=[20])
    gm.send("session.end")
    gm.send("session.start")
    gm.send("track.add", name="Rations", die=12)
    gm.send("harm.change", character=ysolde, severity="fatigue", by=1)
    gm.send("fight.start", characters=[ysolde, bandit, spy])
    gm.send("roll.test", character=spy, skill="DEX", against={"characters": [ysolde]})
    gm.send("roll.test", purpose="danger")
    gm.send("roll.damage", die=6, target=ysolde, faces=[1])
    against = {"character": bandit, "defence": "RESISTANCE_PHYSIQUE"}
    gm.send("roll.test", character=ysolde, weapon="Sabre", against=against, faces=[15])
    gm.send("request.open", characters=[ysolde], skill="FOR")
    return gm


def assert_sound(page):
    assert page.evaluate(OVERFLOWS) == []
    assert_accessible(page)


def test_the_resting_view_and_each_kind_of_roll(devices, gm):
    console = open_console(devices, gm)
    assert_sound(console)
    click(cast(console), "Ysolde")
    for kind in ("Test", "Attack", "Opposed", "Damage"):
        click(desk(console).get_by_role("group", name="Kind of roll"), kind)
        desk(console).get_by_text("More options").click()
        assert_sound(console)
    for width, height in ((1440, 900), (1280, 600), (1024, 768), (820, 1180)):
        console.set_viewport_size({"width": width, "height": height})
        assert console.evaluate(OVERFLOWS) == []
        expect(button(desk(console), "Roll D8")).to_be_in_viewport(ratio=1)
    click(console, "Hide secrets")
    assert_sound(console)


def test_each_dialog(devices, gm):
    console = open_console(devices, gm, locale="fr-FR")
    click(cast(console), "Ysolde")
    for *path, ready in (
        ("Clore la séance", "Danger"),
        ("Combat", "Terminer"),
        ("Bivouac", "fatigue"),
        ("Personnages", "Spy"),
        ("Personnages", "Importer", "Modèle"),
        ("Places", "Nouveau lien"),
        ("Places", "Inviter", "Copier"),
        ("Menu", "Campagne"),
        ("Menu", "Raccourcis", "AZERTY"),
        ("Menu", "La dernière fois", "Réussite critique"),
        ("PNJ rapides", "Combien"),
        ("Embuscade", "Perception"),
        ("État", "durable"),
        ("Modifier Ysolde", "Talents"),
        ("Modifier Rations", "Pourquoi ce dé"),
        ("Corriger ce jet", "Arbitrer"),
    ):
        for name in path:
            button(console, name).first.click()
        expect(dialog(console)).to_contain_text(ready)
        assert_sound(console)
        while dialog(console).count():
            button(dialog(console), "Fermer").first.click()


def test_a_crowded_laptop_keeps_what_matters_in_sight(devices, server):
    gm = server.create_campaign()
    party = [seat_player(gm, f"Hero {n}").character for n in range(5)]
    foes = [gm.send("character.add", name=f"Bandit {n}", hidden=False)["id"] for n in range(9)]
    gm.send("session.start")
    gm.send("fight.start", characters=party + foes)
    gm.send("roll.test", character=party[0], skill="FOR")
    for skill in ("FOR", "OBS"):
        gm.send("request.open", characters=party, skill=skill, dc=15)
    console = open_console(devices, gm)
    expect(table_feed(console).locator(".roll")).to_be_in_viewport(ratio=1)

    rest = cast(console).get_by_text(re.compile(r"\d+ more"))
    expect(rest).to_be_in_viewport()
    expect(rest).to_have_text(f"{cast(console).evaluate(ROWS_OUT_OF_SIGHT)} more")
    button(cast(console), "Bandit 8").evaluate("row => row.scrollIntoView()")
    expect(rest).to_be_hidden()
    expect(cast(console).locator("[aria-current=step]")).to_be_in_viewport(ratio=0.99)

    click(cast(console), "Bandit 8")
    click(desk(console), "Edit Bandit 8")
    for _ in range(3):
        click(dialog(console), "Add to talents")
        assert console.evaluate(FOCUS_IS_UNCOVERED)


def test_the_first_run(devices, server):
    console = open_console(devices, server.create_campaign())
    expect(desk(console)).to_contain_text("Set the table")
    assert_sound(console)


def test_a_phone_shows_one_pane_and_follows_the_roll(devices, gm):
    phone = devices.phone(gm.link, locale="fr-FR", reduced_motion="reduce")
    expect(cast(phone)).to_be_visible()
    assert_sound(phone)
    click(cast(phone), "Ysolde")
    expect(cast(phone)).to_be_hidden()
    assert_sound(phone)
    click(desk(phone), "Aveugle", "Lancer Vous seul")
    expect(secret_feed(phone)).to_be_visible()
    assert_sound(phone)
    click(phone.get_by_role("navigation", name="Parties"), "Table")
    expect(table_feed(phone)).to_be_visible()
    assert_sound(phone)
