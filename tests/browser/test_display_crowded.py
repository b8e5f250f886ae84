"""The display stays legible, whatever the table; and the overlay for streams."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import pictures
from tests.support.browser import on_the_network
from tests.support.console import click, desk, dialog, open_console
from tests.support.legibility import (
    FOE,
    PARTY,
    TRACKS,
    crowd_the_table,
    illegible,
    read_screen,
    words_in,
)
from tests.support.pages import assert_accessible

TVS = ((1280, 720), (3840, 2160))
TABLETS = ((768, 1024), (1024, 768))
WATCH_CHANGES = """() => {
  window.changes = 0;
  new MutationObserver((seen) => changes += seen.length).observe(
    document.querySelector(".board"),
    { subtree: true, childList: true, attributes: true, characterData: true });
}"""


def open_tv(devices, gm, **options):
    tv = devices.tv(reduced_motion="reduce", viewport={"width": 1280, "height": 720}, **options)
    tv.clock.install()
    tv.goto(on_the_network(gm.add_seat("TV", "display").link))
    return tv


def every_page(tv, part):
    """The words of a paged part of the board, as the clock turns its pages."""
    number = tv.locator(f".{part} .page-number")
    pages = int(number.inner_text().split("/")[1])
    words = []
    for _ in range(pages):
        shown = number.inner_text()
        texts = read_screen(tv, **tv.viewport_size)
        assert illegible(texts) == []
        words.append(words_in(texts, part))
        tv.clock.run_for(8_100)
        expect(number).not_to_have_text(shown)
    return " ".join(words)


def rolls_accounted_for(texts):
    """Of the recent rolls, all misses: how many are shown, and how many counted."""
    words = words_in(texts, "board-recent")
    counted = re.match(r"Derniers jets \+(\d)", words)
    return words.count("Manqué"), int(counted[1]) if counted else 0


def test_a_crowded_fight_is_legible_and_nothing_is_dropped(gm, devices):
    party, foes, _ = crowd_the_table(gm)
    gm.send("fight.start", characters=[*party, *foes])
    gm.send("fight.edit", order=[foes[9], foes[0], *party, *foes[1:9]])
    while gm.get("state")["campaign"]["fight"]["turn"] != foes[9]:
        gm.send("fight.next")
    gm.send("character.edit", character=foes[0], defeated=True)
    against = {"character": party[2], "defence": "RESISTANCE_PHYSIQUE"}
    for foe in foes[1:]:
        gm.send("roll.test", character=foe, skill="CAC", against=against, faces=[1])
    gm.send("roll.test", character=foes[9], skill="CAC", against=against, faces=[19])
    tv = open_tv(devices, gm, locale="fr-FR")
    expect(tv.locator(".stage")).to_contain_text("Touché")
    expect(tv.locator(".invitation .qr")).to_be_visible()

    for size in (*TABLETS, *reversed(TVS)):
        texts = read_screen(tv, *size)
        assert illegible(texts, overscan=size in TVS) == [], size
        heroes = words_in(texts, "board-party")
        assert all(name in heroes for name in PARTY), size
        assert heroes.split().count("1") == 13, "each of the party's harms"
        assert words_in(texts, "turn-now").endswith(f"{FOE} 10")
        if size != TABLETS[1]:
            assert not any(text["cut"] for text in texts if text.get("part") == "turn-now"), size
        assert words_in(texts, "turn-next") == f"Ensuite {PARTY[1]}", "the first has had a turn"
        shown, counted = rolls_accounted_for(texts)
        assert (shown > 0, shown + counted) == (True, 9), size
        assert counted == 0 or size in TABLETS
        enemy = words_in(texts, "board-foes")
        assert enemy == f"9 adversaires sur 10 {FOE} 1 2 3 1 1 4 5 6 7 8 9 10 1 1 1", size
    assert all(name in words_in(texts, "board-tracks") for name in TRACKS)

    tv.evaluate(WATCH_CHANGES)
    tv.clock.run_for(9_000)
    assert tv.evaluate("[changes, document.getAnimations().length]") == [0, 0]

    torches = [f"Torche {letter}" for letter in "ABCDEFGHIJ"]
    for name in torches:
        gm.send("track.add", name=name, die=6)
    expect(tv.locator(".board-tracks li")).to_have_count(18)
    paged = every_page(tv, "board-tracks")
    assert all(name in paged for name in (*TRACKS, *torches))

    wolves = [gm.send("character.add", name=f"Loup {n}", hidden=False)["id"] for n in (1, 2, 3)]
    gm.send("fight.edit", order=[*party, *foes, *wolves])
    expect(tv.locator(".turns .more")).to_have_text("+4")
    expect(tv.locator(".board-foes h2")).to_have_text("12 adversaires sur 13")

    gm.send("fight.edit", order=[foes[9], wolves[0], foes[1], *party, *foes[2:9], *wolves[1:]])
    gm.send("scene.set", title="Le beffroi")
    gm.send("roll.test", character=foes[9], skill="CAC", against=against, faces=[1])
    expect(tv.locator(".board-right")).to_contain_text("Le beffroi")
    for size in TABLETS[0], TVS[0]:
        texts = read_screen(tv, *size)
        assert illegible(texts, overscan=size in TVS) == [], size
        # Y has had a turn this round.
        assert words_in(texts, "turn-banner").startswith("Éco 10 Lou 1 Éco 2 B"), size
        assert words_in(texts, "turn-next") == "Ensuite Loup 1"
        assert "Le beffroi" in [text["text"] for text in texts], size
        assert sum(rolls_accounted_for(texts)) >= 8, size  # the ninth is the hit


@pytest.mark.chaos
def test_harm_cuts_no_name_and_a_tablet_keeps_the_last_rolls(gm, devices):
    party, _, _ = crowd_the_table(gm)
    gm.send("character.edit", character=party[0], name="Corbin le Freux d’Orsane")
    for character in party:
        for severity in "fatigue", "severe", "critical":
            gm.send("harm.change", character=character, severity=severity, by=1)
    for label in "Alpha", "Beta", "Gamma", "Delta":
        gm.send("roll.test", character=party[1], skill="FOR", dc=10, label=label)
    tv = open_tv(devices, gm)
    expect(tv.locator(".stage")).to_contain_text("Delta")
    for size in TVS[0], TABLETS[0]:
        texts = read_screen(tv, *size)
        assert illegible(texts, overscan=size in TVS) == [], size
        assert [text["cut"] for text in texts if "Orsane" in text["text"]] == [False], size
        expect(tv.locator(".board-party .page-number")).to_have_count(0)
        assert re.search("Gamma.*Beta", " ".join(text["text"] for text in texts)), size


@pytest.mark.chaos
def test_a_picture_a_long_name_or_an_overlay_hides_nothing(gm, devices):
    party, foes, tracks = crowd_the_table(gm)
    for foe in foes:
        against = {"character": party[2], "defence": "RESISTANCE_PHYSIQUE"}
        gm.send("roll.test", character=foe, skill="CAC", against=against, faces=[1])
    gm.send("scene.set", title="Le beffroi", picture=pictures.upload(gm, pictures.noise(1)))
    name = "Amphore d’huile de la lanterne du vieux passeur des marais de Sombreval 12"
    tv = open_tv(devices, gm, locale="fr-FR")
    gm.send("track.edit", track=tracks[0], name=name, character=party[0])
    expect(tv.locator(".wide .board-news")).to_contain_text("Amphore")
    for size in TABLETS[0], TVS[0]:
        texts = read_screen(tv, *size)
        assert illegible(texts, overscan=size in TVS) == [], size
        assert sum(rolls_accounted_for(texts)) == 9, size
        news = [text for text in texts if text.get("part") == "board-news"]
        assert [(text["text"].endswith(PARTY[0]), text["cut"]) for text in news] == [(True, False)]
        assert f"{name} {PARTY[0]}" in words_in(texts, "board-tracks"), size

    gm.send("roll.damage", die=6, character=party[1], target=foes[9], faces=[1])
    gm.send("roll.test")
    tv.set_viewport_size({"width": 768, "height": 1024})
    expect(tv.locator(".recent-line").first).to_have_text(f"{FOE} 10 Dégâts Blessure critique")

    for n in range(10):
        gm.send("character.add", name=f"Page {n}", party=True, hidden=False)
    tv.goto(tv.url.replace("#", "?overlay&show=party#"))
    expect(tv.locator(".page-number")).to_be_in_viewport(ratio=1)


def test_each_moment_has_the_stage_in_turn(gm, devices):
    party, foes, _ = crowd_the_table(gm)
    tv = open_tv(devices, gm)
    stage = tv.locator(".stage")

    def check(words):
        expect(stage).to_contain_text(words)
        for size in (TABLETS[0], TVS[0]):
            assert illegible(read_screen(tv, *size), overscan=size in TVS) == [], (words, size)

    gm.send("request.open", characters=party[1:2], skill="OBS")
    request = gm.send("request.open", characters=party, skill="FOR", dc=15)["id"]
    for character in party:
        gm.send("roll.test", request=request, character=character, faces=[20])
    expect(stage.locator(".request .triumph")).to_have_count(7)
    check("Observation: waiting for Brannoc")

    # The older request does not come back in the newer one's place.
    gm.send("roll.test", character=party[0], skill="DEX", dc=10, faces=[3])
    expect(stage.locator(".request")).to_have_count(0)
    check(re.compile("Failure.*waiting for Brannoc"))

    first, second = ({"character": foe, "skill": "FOR"} for foe in foes[8:])
    gm.send("roll.opposed", first=first, second=second)
    check(f"{FOE} 10")

    gm.send("scene.set", title="The drowned belfry")
    check("The drowned belfry")
    gm.send("note.add", public=True, text="The bell tolls under the water. " * 60)
    check("The bell tolls")
    expect(stage.locator(".page-number")).to_contain_text("1 / ")
    expect(tv.locator(".board-right")).to_contain_text("The drowned belfry")


def test_the_gm_chooses_an_overlay_s_corner_and_parts_from_a_preview(gm, devices):
    hero = gm.send("character.add", name="Ysolde", party=True, hidden=False)["id"]
    gm.send("roll.test", character=hero, skill="FOR", dc=10, faces=[20])
    gm.send("note.add", public=True, text="The bell tolls")
    gm.send("roll.test", purpose="danger", label="Wolves")
    console = open_console(devices, gm)
    click(desk(console), "Seat a TV")
    for button in ("Make a display’s link", "Stream overlay"):
        click(dialog(console), button)
    preview = console.get_by_role("img", name="Preview")
    expect(preview).to_contain_text("The bell tolls")
    for button in ("Top right", "Narration", "The party"):
        click(dialog(console), button)
    expect(preview).to_contain_text("Critical success")
    assert not re.search("bell|Wolves", preview.text_content())
    assert_accessible(console)

    stream = devices.tv(console.get_by_label("Link", exact=True).input_value())
    expect(stream.locator(".stage")).to_contain_text("Critical success")
    expect(stream.locator(".dice-tray")).to_be_attached()
    corner = stream.locator(".board-party").bounding_box()
    assert corner["x"] > 1920 / 2
    assert corner["y"] < 1080 / 10
