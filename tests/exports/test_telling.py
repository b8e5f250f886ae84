"""What the CSV and the HTML once told wrongly, with the right words spelt out."""

from types import SimpleNamespace

import pytest

from tests.support.exports import archived
from tests.support.reading_files import csv_rows, html_cards
from tests.support.tabletop import Tabletop


@pytest.fixture
def evening():
    table = Tabletop()
    hero = table.ana.add("character.add", name="Ysolde")
    foe = table.gm.add("character.add", name="Bandit", hidden=False)
    session = table.gm.add("session.start")

    async def read(chair, **query):
        async with archived(table) as archive:
            sheet = await archive.export(chair, format="csv", **query)
            page = await archive.export(chair, format="html", **query)
        return {row["Id"]: row for row in csv_rows(sheet)}, html_cards(page), page.decode()

    def at(time):
        table.environment.now = lambda: f"2030-01-{time}:00.000Z"

    return SimpleNamespace(**vars(table), hero=hero, foe=foe, session=session, read=read, at=at)


async def test_a_blow(evening):
    gm, hero = evening.gm, evening.hero
    against = {"character": hero, "defence": "RESISTANCE_PHYSIQUE"}
    attack = gm.add("roll.test", character=evening.foe, skill="CAC", faces=[15], against=against)
    side = {"character": hero, "skill": "ESQUIVE", "faces": [2]}
    dodge = gm.add("roll.opposed", first={"roll": attack}, second=side, attacker="first")
    rows, cards, _ = await evening.read(evening.tv)
    assert (rows[attack]["Outcome"], cards[attack].verdict) == ("Hit", "Hit")
    told = [rows[dodge][title] for title in ("Character", "Skill", "Die 1", "Opponent", "Outcome")]
    assert told == ["Ysolde", "ESQUIVE", "2", "Bandit", "Dodge failed"]
    assert cards[dodge][:2] == ("Ysolde", "Dodge failed")


async def test_a_session_has_one_name_however_late_it_came(evening):
    gm = evening.gm
    first = gm.add("roll.test")
    gm.send("session.end", name="Le gué")
    gm.send("session.start")
    second = gm.add("roll.test")
    rows, _, page = await evening.read(evening.tv)
    assert [rows[roll]["Session"] for roll in (first, second)] == ["Le gué", "Session 2"]
    assert "<h2>Le gué</h2>" in page
    assert "<h2>Session 2</h2>" in page


async def test_a_week_later_a_secret_is_revealed_and_a_wound_voided(evening):
    gm = evening.gm
    evening.at("01T21:00")
    secret = gm.add("roll.test", purpose="danger", faces=[1])
    evening.at("01T22:00")
    damage = gm.add("roll.damage", die=6, target=evening.hero, faces=[2])
    gm.send("harm.change", roll=damage)
    gm.send("session.end")
    evening.at("08T20:00")
    later = gm.add("session.start")
    gm.send("roll.reveal", roll=secret)
    gm.send("roll.void", roll=damage, cascade=True)
    for session in None, evening.session:
        rows, cards, page = await evening.read(evening.tv, session=session)
        assert list(rows) == list(cards) == [secret, damage]
        assert rows[secret]["Time (UTC)"] == "2030-01-01 21:00:00"
        assert (cards[secret].day, cards[secret].verdict) == ("1 January 2030", "Natural 1")
        assert (cards[damage].struck, rows[damage]["Voided"]) == (True, "yes")
        assert "<s>Ysolde: +1 severe wound (now 1)</s>" in page
    rows, cards, page = await evening.read(evening.tv, session=later)
    assert rows == cards == {}
    assert "Revealed: GM, Danger, rolled on 1 January 2030" in page
    assert "Natural 1" in page


async def test_house_rules_a_players_blind_wear_and_an_ambush(evening):
    gm = evening.gm
    gm.send("campaign.configure", settings={"wear_ends": "d4_on_1"})
    track = gm.add("track.add", name="Patience", die=4, visibility="blind")
    wear = evening.ana.add("roll.wear", track=track)
    sneak = {"character": evening.foe, "skill": "DEX", "purpose": "stealth", "faces": [19]}
    ambush = gm.add("roll.test", **sneak, against={"characters": [evening.hero]})
    rows, cards, page = await evening.read(gm)
    for roll, details in (wear, "wears on 1"), (ambush, "Beats Ysolde"):
        assert rows[roll]["Details"] == details
        assert details in cards[roll].text
    assert "when its D4 shows a 1" in page
    rows, cards, _ = await evening.read(evening.tv)
    assert (rows[wear]["Rolled by"], cards[wear].who) == ("Ana", "Ana")


async def test_every_note_stays_for_the_gm_alone(evening):
    gm = evening.gm
    roll = gm.add("roll.test", faces=[11], note="Un")
    gm.send("roll.amend", roll=roll, dc=10, note="Deux")
    gm.send("roll.void", roll=roll, note="Trois")
    rows, cards, _ = await evening.read(gm)
    assert (rows[roll]["GM’s note"], rows[roll]["Amended"]) == ("Un · Deux · Trois", "yes")
    assert "Deux" in cards[roll].text
    rows, _, page = await evening.read(evening.ana)
    assert "GM’s note" not in rows[roll]
    assert "Deux" not in page
