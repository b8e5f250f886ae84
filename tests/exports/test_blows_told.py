"""Namesakes, and what came of each blow, in the narration, the exports and search."""

import pytest

from arkadia_client.narration import Cast, narrate, narrate_roll, standings
from arkadia_client.narration.namesakes import digits_of
from arkadia_client.phrasing import say
from arkadia_server.store.index import building
from tests.support.exports import archived
from tests.support.namesakes import namesakes
from tests.support.reading_files import csv_rows, html_cards


@pytest.fixture
def fight():
    return namesakes()


def sentences(chair):
    cast = Cast.of(chair.state)
    return [say(narrate(entry, cast).sentence, "en") for entry in chair.feed]


def test_namesakes_are_told_apart_among_those_that_the_seat_sees(fight):
    wolf, said = f"Loup #{digits_of(fight.wolf)[:2]}", sentences(fight.table.gm)
    assert any(each.startswith(f"{wolf}, Melee vs Ysolde (Ana), 15") for each in said)
    assert "Ysolde (Ana) takes the hit" in said
    assert f"{wolf}: critical wound undone, but it had already healed" in said
    assert f"{wolf}: critical wound undone (now 0)" in said
    assert "Baron enters the story" not in said
    assert "Baron enters the story" in sentences(fight.table.ana)
    gm = fight.table.gm
    last = [*standings(gm.feed).values()][-1]
    beats = narrate_roll(last, Cast.of(gm.state)).beats
    assert say(beats, "en") == "Beats Ysolde (Ana) and Ysolde (Bob)"


@pytest.mark.parametrize(
    ("skill", "verdict"), [("ESQUIVE", "Dodged"), ("BLOCAGE", "Blocked"), ("FOR", "Garde wins")]
)
def test_an_opposed_test_is_the_roll_of_the_side_that_threw(fight, skill, verdict):
    gm = fight.table.gm
    hero, guard = (gm.add("character.add", name=name) for name in ("Faustin", "Garde"))
    cited = gm.add("roll.test", character=hero, skill="CAC", faces=[5])
    second = {"character": guard, "skill": skill, "faces": [18]}
    id = gm.add("roll.opposed", first={"roll": cited}, second=second)
    standing = standings(gm.feed)[id]
    as_once_stored = standing.roll | {"character": hero, "character_name": "Faustin"}
    for roll in standing.roll, as_once_stored:
        told = narrate_roll(standing._replace(roll=roll), Cast())
        assert (told.who, told.target, say(told.verdict, "en")) == ("Garde", "Faustin", verdict)


async def test_the_files_say_what_came_of_a_blow(fight):
    gm = fight.table.gm
    async with archived(fight.table) as archive:
        sheet, page = [await archive.export(gm, format=f, language="en") for f in ("csv", "html")]
    rows, cards = {row["Id"]: row for row in csv_rows(sheet)}, html_cards(page)
    lessened, closed, dodged = fight.lessened, fight.closed, fight.dodged
    columns = "Hit taken", "Closed with no harm", "Avoided by a dodge", "Harm applied"
    assert {(id, c): row[c] for id, row in rows.items() for c in columns if c in row} == {
        (lessened.attack, "Hit taken"): "yes",
        (lessened.damage, "Harm applied"): "Severe wound",
        (closed.attack, "Closed with no harm"): "yes",
        (closed.damage, "Closed with no harm"): "yes",
        (dodged.damage, "Avoided by a dodge"): "yes",
        (fight.secret.damage, "Harm applied"): "Fatigue",
    }
    assert rows[dodged.reaction]["Modifiers"] == "Dodge +0"
    assert "Applied: severe wound" in cards[lessened.damage].text
    spared = {id for id, card in cards.items() if "No harm" in card.text}
    assert spared == {closed.damage, dodged.damage}
    assert b'class="turn"' in next(line for line in page.splitlines() if b"does no harm" in line)


@pytest.mark.parametrize("batch", [1, 100])
async def test_search_finds_the_words_of_a_blow(fight, batch, monkeypatch):
    monkeypatch.setattr(building, "BATCH", batch)
    gm, bob = fight.table.gm, fight.table.bob
    lessened, closed, dodged = fight.lessened, fight.closed, fight.dodged
    gm.send("roll.amend", roll=lessened.attack, faces=[16])
    gm.send("blow.close", attack=dodged.attack)
    gm.send("blow.close", attack=dodged.attack, closed=False)
    async with archived(fight.table) as archive:

        async def found(chair, q):
            answer = await archive.ask(chair, route="rolls", q=q)
            return [roll["id"] for roll in answer.json()["rolls"]]

        for q, expected in {
            "takes the hit": [lessened.attack],
            "encaisse": [lessened.attack],
            "rectifié": [lessened.attack],
            "corrigé": [lessened.attack],
            "applied": [lessened.damage],
            "appliqué": [lessened.damage],
            "no harm": [closed.attack],
            "Ysolde (Bob) touché": [closed.attack, dodged.attack],
            f"Loup #{digits_of(fight.wolf)[:2]} applied": [lessened.damage],
            f"Loup #{digits_of(fight.wolf)[:2]} no harm": [],
        }.items():
            assert await found(bob, q) == expected, q
        assert await found(gm, "applied") == [lessened.damage, fight.secret.damage]
        story = (await archive.ask(bob, route=f"rolls/{closed.attack}")).json()
        assert story["entries"][-1]["type"] == "blow.closed"
