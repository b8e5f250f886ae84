"""The GM's notes, copies, encounters, the defeated and saved rolls."""

import json

import pytest

from arkadia_client.bodies import body_of
from arkadia_client.protocol import limits
from arkadia_client.protocol.presets import PresetSave
from arkadia_client.protocol.roll_commands import RequestOpen
from arkadia_server.campaign import bounds
from arkadia_server.campaign.deciders import seats
from tests.support.tabletop import Tabletop


@pytest.fixture
def table():
    table = Tabletop()
    table.ysolde = table.ana.add("character.add", name="Ysolde", overrides={"INITIATIVE": 12})
    table.wolf = model(table, "Loup", 14, true_name="Garou", gm_notes="craint l’argent")
    return table


def model(table, name, initiative=10, **fields):
    return table.gm.add("character.add", name=name, overrides={"INITIATIVE": initiative}, **fields)


def ready(table, *members, name="Embuscade"):
    members = [{"character": id, "count": count} for id, count in members]
    return table.gm.add("encounter.save", name=name, members=members)


def start(table, *members):
    table.gm.send("encounter.start", encounter=ready(table, *members))


def order(seat):
    state = seat.state
    return [state["characters"][id]["name"] for id in state["campaign"]["fight"]["order"]]


def turn(seat):
    fight = seat.state["campaign"]["fight"]
    return seat.state["characters"][fight["turn"]]["name"], fight["round"]


def edit(table, name, /, **fields):
    [id] = [id for id, each in table.gm.state["characters"].items() if each["name"] == name]
    table.gm.send("character.edit", character=id, **fields)


def test_an_owner_neither_reads_nor_writes_nor_loses_the_gms_notes(table):
    before = table.ana.feed, table.ana.state
    edit(table, "Ysolde", gm_notes="maudite", true_name="Morgane")
    assert (table.ana.feed, table.ana.state) == before
    for guess in ({"gm_notes": "maudite"}, {"true_name": None}, {"defeated": True}):
        refusal = table.ana.refused("character.edit", character=table.ysolde, **guess)
        assert refusal["code"] == "forbidden"
    assert "maudite" not in str(table.ana.send("character.edit", character=table.ysolde, armour=1))
    assert table.gm.state["characters"][table.ysolde]["gm_notes"] == "maudite"
    edit(table, "Ysolde", gm_notes=None, true_name="")
    assert not {"gm_notes", "true_name"} & table.gm.state["characters"][table.ysolde].keys()


def test_the_gms_notes_do_not_weigh_on_a_players_batch(table, monkeypatch):
    monkeypatch.setattr(bounds, "BATCH_EVENT_BYTES", 2000)
    edit(table, "Ysolde", gm_notes="é" * 2000)
    change = {"type": "character.edit", "character": table.ysolde, "armour": 1}
    assert table.ana.send("batch", commands=[change])["after"]["armour"] == 1


def test_copies_are_numbered_and_hidden_if_their_model_is(table):
    for count in (2, 1):
        table.gm.send("character.copy", character=table.wolf, count=count)
    table.gm.send("character.copy", character=model(table, "Loup 9", hidden=False), count=2)
    copies = [each for each in table.gm.state["characters"].values() if "copy_of" in each]
    assert [(each["name"], each["hidden"]) for each in copies] == [
        *((f"Loup {n}", True) for n in (1, 2, 3)),
        *((f"Loup {n}", False) for n in (1, 2)),
    ]
    assert copies[0]["true_name"] == "Garou"


def test_an_encounter_brings_fresh_copies_and_leaves_its_models(table):
    fangs = table.gm.add("track.add", name="Crocs", die=8, character=table.wolf)
    bite = {"name": "Morsure", "skill": "CAC", "die": 6, "track": fangs}
    edit(table, "Loup", weapons=[bite], defeated=True)
    table.gm.send("track.edit", track=fangs, die=6)
    table.gm.send("harm.change", character=table.wolf, severity="severe", by=1)
    before = table.gm.state["characters"][table.wolf]
    start(table, (table.wolf, 2), (model(table, "Chef"), 1))
    assert order(table.tv) == ["Loup 1", "Loup 2", "Ysolde", "Chef"]
    state = table.gm.state
    first = state["characters"][state["campaign"]["fight"]["turn"]]
    assert (first["harm"]["severe"], first.get("defeated")) == (0, None)
    own = state["tracks"][first["weapons"][0]["track"]]
    assert (own["character"], own["die"]) == (first["id"], 8)
    assert state["characters"][table.wolf] == before
    seen = json.dumps([table.ana.feed, table.ana.state])
    assert not [word for word in ("Embuscade", "Garou", "argent", table.wolf) if word in seen]


def test_numbers_count_all_that_the_table_has_seen_and_nothing_else(table):
    start(table, (table.wolf, 2))
    table.gm.send("fight.end")
    edit(table, "Loup 1", archived=True)
    edit(table, "Loup 2", hidden=True, name="Fuyard")
    table.gm.send("character.copy", character=table.wolf, count=5)
    start(table, (table.wolf, 1), (model(table, "loup 7"), 1))
    assert order(table.tv) == ["Loup 3", "Ysolde", "loup 4"]


def test_the_longest_name_keeps_its_number(table):
    start(table, (model(table, "x" * 100), 2))
    assert order(table.tv)[1:] == ["x" * 98 + " 1", "x" * 98 + " 2"]


def test_reinforcements_join_by_initiative_and_the_turn_stays(table):
    start(table, (table.wolf, 1))
    start(table, (model(table, "Rat", 13), 2))
    assert order(table.tv) == ["Loup", "Rat 1", "Rat 2", "Ysolde"]
    assert turn(table.tv) == ("Loup", 1)


def test_the_fallen_stay_in_the_order_and_take_no_turn(table):
    start(table, (table.wolf, 3))
    edit(table, "Loup 2", defeated=True)
    edit(table, "Loup 1", defeated=True)
    assert (len(order(table.tv)), turn(table.tv)) == (4, ("Loup 3", 1))
    turns = []
    for back in (False, False, True, True):
        table.gm.send("fight.next", back=back)
        turns.append(turn(table.tv))
    assert turns == [("Ysolde", 1), ("Loup 3", 2), ("Ysolde", 1), ("Loup 3", 1)]
    edit(table, "Loup 3", defeated=True)
    edit(table, "Ysolde", defeated=True)
    assert table.gm.refused("fight.next")["code"] == "conflict"
    edit(table, "Loup 2", defeated=False)
    table.gm.send("fight.next")
    assert turn(table.tv)[0] == "Loup 2"


def test_those_who_acted_together_lose_this_rounds_turn_only(table):
    start(table, (table.wolf, 4))
    first, _, third, fourth, _ = table.gm.state["campaign"]["fight"]["order"]
    assert table.gm.refused("fight.share", characters=[table.wolf])["code"] == "invalid"
    assert table.ana.refused("fight.share", characters=[third])["code"] == "forbidden"
    table.gm.send("fight.share", characters=[first, third, fourth])
    turns = []
    for _ in range(5):
        table.gm.send("fight.next")
        turns.append(turn(table.tv))
    assert turns == [("Loup 2", 1), ("Ysolde", 1), ("Loup 1", 2), ("Loup 2", 2), ("Loup 3", 2)]
    table.gm.send("fight.share", characters=[fourth])
    table.gm.send("fight.next")
    assert table.gm.send("fight.next", back=True)["name"] == "Loup 3"
    assert table.gm.send("fight.next")["name"] == "Ysolde"


@pytest.mark.parametrize("hidden_is_acting", [False, True])
def test_a_fall_moves_the_tables_turn_whoever_is_really_acting(table, hidden_is_acting):
    baron = model(table, "Baron", 20, hidden=False)
    table.gm.send("fight.start", characters=[baron, table.wolf, table.ysolde])
    if hidden_is_acting:
        table.gm.send("fight.next")
    edit(table, "Baron", defeated=True)
    assert [entry["type"] for entry in table.tv.feed[-2:]] == ["character.edited", "fight.advanced"]
    assert (turn(table.tv), turn(table.gm)) == (("Ysolde", 1), ("Loup", 1))


def test_an_encounter_is_edited_archived_and_brought_back(table):
    id = ready(table, (table.wolf, 2))
    table.gm.send("encounter.edit", encounter=id, name="Meute", archived=True)
    assert "Meute" in table.gm.refused("encounter.start", encounter=id)["detail"]
    members = [{"character": table.wolf, "count": 3}]
    table.gm.send("encounter.edit", encounter=id, members=members, archived=False)
    assert table.gm.state["campaign"]["encounters"] == [
        {"id": id, "name": "Meute", "members": members, "archived": False}
    ]


def test_an_encounter_that_does_not_fit_makes_nothing_and_archives_make_room(table, monkeypatch):
    crowd = ready(table, (table.wolf, limits.GROUP))
    assert "201" in table.gm.refused("encounter.start", encounter=crowd)["detail"]
    monkeypatch.setattr(bounds, "CHARACTERS", 5)
    start(table, (table.wolf, 2))
    pair = ready(table, (table.wolf, 2))
    assert "limit of 5" in table.gm.refused("encounter.start", encounter=pair)["detail"]
    edit(table, "Loup 1", archived=True)
    table.gm.send("encounter.start", encounter=pair)
    assert order(table.tv) == ["Loup 2", "Loup 3", "Loup 4", "Ysolde"]


def test_a_request_saved_for_everyone_asks_whoever_is_played_when_it_is_fired(table):
    ask = RequestOpen(characters=[table.ysolde], skill="FOR", dc=15, label="le gué")
    body = body_of(PresetSave(name="Gué", command=ask, everyone=True))
    table.gm.send(body.pop("type"), **body)
    mael = table.bob.add("character.add", name="Maël")
    table.run(table.gm.id, lambda decision: seats.revoke(decision, table.ana.id))
    *_, (_, changes, _) = table.gm.updates()
    [preset] = changes["campaign"]["presets"]
    command = dict(preset["command"])
    request = table.gm.send(command.pop("type"), **command)["request"]
    assert (request["characters"], request["dc"], request["label"]) == ([mael], 15, "le gué")
    table.gm.send("preset.drop", preset=preset["id"])
    assert "presets" not in table.gm.state["campaign"]


@pytest.mark.parametrize("field", [{"faces": [20]}, {"nonce": "a" * 32}, {"character": "nobody"}])
def test_a_saved_roll_holds_nothing_that_could_not_be_sent_twice(table, field):
    refusal = table.gm.refused("preset.save", name="X", command={"type": "roll.test", **field})
    assert next(iter(field)) in refusal["detail"]


@pytest.mark.parametrize("way", ["edit", "fight", "debate"])
def test_a_hidden_copy_is_revealed_under_the_tables_next_number(table, way):
    table.gm.send("character.copy", character=table.wolf, count=3)
    *_, first, second, third = table.gm.state["characters"]
    if way == "edit":
        table.gm.send("character.edit", character=third, hidden=False, name="Loup 3")
    elif way == "fight":
        table.gm.send("fight.start", characters=[second, third], reveal=[third])
    else:
        table.gm.send("debate.start", character=third, reveal=True)
    assert "Loup 3" not in json.dumps([table.tv.feed, table.tv.state])
    names = [table.gm.state["characters"][id]["name"] for id in (first, second, third)]
    assert names == ["Loup 3", "Loup 2", "Loup 1"]


def test_a_copy_keeps_a_name_that_the_gm_chose_or_the_table_knows(table):
    table.gm.send("character.copy", character=table.wolf, count=4)
    edit(table, "Loup 4", name="Cellule 7")
    edit(table, "Loup 3", name="Loup 9", hidden=False)
    for name, hidden in ("Cellule 7", False), ("Loup 9", True), ("Loup 9", False):
        edit(table, name, hidden=hidden)
    names = [each["name"] for each in table.tv.state["characters"].values()]
    assert names == ["Ysolde", "Cellule 7", "Loup 9"]


def test_the_table_holds_only_the_latest_archived_npcs(table, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVED_NPCS", 2)
    table.gm.send("track.add", name="Crocs", die=8, character=table.wolf)
    start(table, (table.wolf, 4))
    for name in ("Loup 2", "Loup 1", "Loup", "Ysolde", "Loup 3", "Loup 4"):
        edit(table, name, archived=True)
    edit(table, "Loup 2", archived=False)
    state = table.tv.state
    names = [each["name"] for each in state["characters"].values()]
    assert (names, len(state["tracks"])) == (["Ysolde", "Loup 2", "Loup 3", "Loup 4"], 3)
    assert len(table.gm.state["characters"]) == 6
    for part in ("characters", "tracks"):
        held = {}
        for _, changes, _ in table.tv.updates():
            held |= changes.get(part, {})
        assert {id: each for id, each in held.items() if each} == state[part]


def test_archived_copies_count_towards_the_limit_of_copies(table, monkeypatch):
    monkeypatch.setattr(bounds, "COPIES", 2)
    start(table, (table.wolf, 2))
    edit(table, "Loup 1", archived=True)
    assert "limit of 2" in table.gm.refused("character.copy", character=table.wolf)["detail"]
