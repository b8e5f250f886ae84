"""`q` finds the words on a roll's card, in either language, and nothing else."""

import pytest

from arkadia_client.narration import Cast, card_words, narrate_roll, standings
from arkadia_server.audit.queries.rolls import search
from arkadia_server.audit.queries.seat_query import SeatQuery, Window
from arkadia_server.campaign.deciders import seats
from arkadia_server.store.index import building
from arkadia_server.store.opening import open_store
from tests.support.histories import generated, stored


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    return request.getfixturevalue("postgres_url") if request.param == "postgres" else None


async def found(query, q="", **filters):
    page = await search(query, filters, Window(0, query.until, 10**6, latest=False), q)
    return [roll["id"] for roll in page["rolls"]]


async def test_the_words_on_a_card_and_no_false_match(game, monkeypatch):
    monkeypatch.setattr(building, "BATCH", 1)  # each correction starts from the stored row
    gm, hero = game.gm, game.hero
    foe = gm.add("character.add", name="Gobelin 2", hidden=False)
    gm.add("character.add", name="Gobelin 12", hidden=False)
    rations = gm.add("track.add", name="Rations", die=10)

    def test(face, **fields):
        return gm.add("roll.test", **{"character": hero, "skill": "FOR", "faces": [face]} | fields)

    def attack(face, by, on):
        return test(face, character=by, against={"defence": "RESISTANCE_PHYSIQUE", "character": on})

    hit, miss = attack(17, foe, hero), attack(1, hero, foe)
    damage = gm.add("roll.damage", die=8, character=foe, target=hero, faces=[2])
    natural = test(20, label="White mission", dc=11)
    better = test(0, faces=[5, 6], advantages=1, label="résister à la fatigue", dc=11)
    worse = test(0, faces=[5, 6], disadvantages=1, dc=11)
    blind = test(9, visibility="blind", label="Zzyzx")
    wear = gm.add("roll.wear", track=rations, faces=[9])
    gm.send("roll.amend", roll=worse, dc=4, note="Triche avérée")
    gm.send("roll.void", roll=worse, note="Oubli")
    query = await game.query(game.bob)
    for q, expected in {
        "hit": [hit],
        "hits": [hit],
        "TOUCHÉ": [hit],
        "miss": [miss],
        "missi": [natural],
        "voided": [worse],
        "annulé": [worse],
        "amended": [worse],
        "corrigé annulé": [worse],
        "wear rations": [wear],
        "usure rations": [wear],
        "D8": [damage],
        "20": [natural],
        "ysolde 20": [natural],
        "advantage": [better],
        "désavantage": [worse],
        "Ysolde damage": [damage],
        "severe wounds": [damage],
        "résister à la fatigue": [better],
        "gobelin 2": [hit, miss, damage],
        "gobelin 17": [],
        "gobelin 12": [],
        "yso aveugle": [blind],
        "zzyzx": [],
        "triche": [],
        "true": [],
    }.items():
        assert await found(query, q) == expected, q
    assert await found(query, character=hero, kind="damage") == [damage]
    assert hit in await found(query, character=hero)
    assert await found(await game.query(gm), "averee oubli") == [worse]


async def test_names_that_a_viewpoint_has_seen(game):
    gm, ana = game.gm, game.ana
    torch = gm.add("track.add", name="Torche", die=6, visibility="blind")
    spy = gm.add("character.add", name="Étranger", hidden=False)
    hers = ana.add("roll.test", character=game.hero, skill="FOR")
    wear = ana.add("roll.wear", track=torch)
    his = gm.add("roll.test", character=spy, skill="FOR", faces=[15])
    gm.send("character.edit", character=game.hero, name="Missandei")
    gm.send("track.edit", track=torch, name="Lanterne")
    gm.send("seat.edit", seat=ana.id, name="Anaïs")
    game.top.run(gm.id, lambda decision: seats.revoke(decision, ana.id))
    gm.send("character.edit", character=spy, hidden=True)
    gm.send("character.edit", character=spy, name="Baron")
    query = await game.query(game.bob)
    for q, expected in {
        "ysolde": [hers],
        "missandei": [hers],
        "miss": [hers],  # a verdict, but also the start of her name
        "usure torche": [wear],
        "lanterne": [wear],
        "ana": [hers, wear],
        "anais": [hers, wear],
        "bob": [],
        "etranger": [his],
        "gm etranger": [his],
        "baron": [],
    }.items():
        assert await found(query, q) == expected, q
    assert await found(await game.query(gm), "baron") == [his]
    gm.send("character.edit", character=spy, hidden=False)
    assert await found(await game.query(game.bob), "baron") == [his]


async def test_every_phrase_of_every_card_finds_its_roll(tmp_path):
    top, store = generated(5, 90), await open_store(None, tmp_path)
    campaign = await stored(store, top)
    for chair in (top.gm, top.ana):
        query = await SeatQuery.open(store, campaign, chair.viewpoint, top.head.position)
        cast, bearers = Cast.of(chair.state), {}
        for id, standing in standings(chair.feed).items():
            for phrase in card_words(narrate_roll(standing, cast)):
                bearers.setdefault(phrase, set()).add(id)
        assert len(bearers) > 100
        for phrase, rolls in bearers.items():
            assert rolls <= set(await found(query, phrase)), phrase
    await store.close()
