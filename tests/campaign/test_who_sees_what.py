import json

import pytest

MASKED = {"id", "kind", "visibility", "character", "voided", "masked"}


def sights(table, id):
    """What the GM, Ana, Bob and the TV see of the latest entry about a roll."""
    seen = []
    for chair in (table.gm, table.ana, table.bob, table.tv):
        rolls = [e["roll"] for e in chair.feed if e.get("roll", {}).get("id") == id]
        seen.append("-" if not rolls else "masked" if set(rolls[-1]) == MASKED else "whole")
    return " ".join(seen)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, "whole whole whole whole"),
        ({"visibility": "private"}, "whole whole masked masked"),
        ({"visibility": "blind"}, "whole masked masked masked"),
        ({"visibility": "secret"}, "whole - - -"),
        ({"purpose": "stealth"}, "whole masked masked masked"),
        ({"purpose": "danger"}, "whole - - -"),
    ],
)
def test_the_four_visibilities(table, fields, expected):
    assert sights(table, table.gm.add("roll.test", **table.force, **fields)) == expected


def test_with_no_character_the_sender_sees_a_private_roll(table):
    assert sights(table, table.bob.add("roll.text", text="/gr d6")) == "whole masked whole masked"


def test_a_reveal_shows_everyone_the_roll_less_its_note_and_hidden_dc(table):
    hidden = {"dc": 777, "hide_dc": True, "note": "un piège"}
    roll = table.gm.add("roll.test", **table.force, **hidden, visibility="blind")
    table.gm.send("roll.reveal", roll=roll, note="un piège")
    assert sights(table, roll) == "whole whole whole whole"
    seen = table.ana.last["roll"]
    assert (seen["visibility"], seen["revealed"], seen["dc"]) == ("blind", True, None)
    assert '"dc": 777' not in json.dumps(table.ana.feed)
    assert "piège" not in json.dumps(table.ana.feed, ensure_ascii=False)


def test_a_defence_reaches_only_those_who_read_that_sheet(table):
    against = {"character": table.ysolde, "defence": "RESISTANCE_PHYSIQUE"}
    table.gm.send("roll.test", character=table.baron, skill="CAC", against=against)
    seen = [chair.last["roll"]["dc"] for chair in (table.gm, table.ana, table.bob, table.tv)]
    assert seen == [6, 6, None, None]


def test_what_involves_a_hidden_character_stays_secret_until_it_is_shown(table):
    attack = {"die": 6, "character": table.ysolde, "target": table.spectre}
    assert table.gm.refused("roll.damage", **attack, visibility="blind")["code"] == "invalid"
    roll = table.gm.add("roll.damage", **attack)
    assert table.gm.refused("roll.reveal", roll=roll)["code"] == "conflict"
    table.gm.send("character.edit", character=table.spectre, hidden=False)
    assert sights(table, roll) == "whole - - -"
    table.gm.send("roll.reveal", roll=roll)
    assert sights(table, roll) == "whole whole whole whole"


def test_both_owners_see_a_private_opposed_test_unless_it_cites_what_one_may_not(table):
    second = {"character": table.mael, "skill": "OBS"}
    fresh = table.gm.add("roll.opposed", first=table.force, second=second, visibility="private")
    assert sights(table, fresh) == "whole whole whole masked"
    cited = {"roll": table.ana.add("roll.test", **table.force, visibility="private")}
    wider = table.gm.refused("roll.opposed", first=cited, second=second, visibility="public")
    assert wider["code"] == "invalid"
    citing = table.gm.add("roll.opposed", first=cited, second=second)
    assert sights(table, citing) == "whole whole masked masked"
    assert table.gm.refused("roll.reveal", roll=citing)["code"] == "conflict"


def test_a_rolls_viewpoint_stays_when_its_character_changes_hands(table):
    roll = table.ana.add("roll.test", **table.force, visibility="private")
    table.gm.send("character.edit", character=table.ysolde, owner=table.bob.id)
    table.gm.send("roll.void", roll=roll)
    assert sights(table, roll) == "whole whole masked masked"
    assert "skills" not in table.ana.state["characters"][table.ysolde]


def test_a_correction_reaches_only_the_seats_whose_view_it_changes(table):
    roll = table.gm.add("roll.test", **table.force, faces=[10], dc=20, hide_dc=True)
    table.gm.send("roll.amend", roll=roll, dc=19)
    assert table.tv.last["id"] == roll
    table.gm.send("roll.amend", roll=roll, dc=5)
    assert table.tv.last["roll"]["outcome"] == "success"


def test_a_sheet_edit_reaches_its_owner_and_a_new_name_everyone(table):
    edit = table.gm.add("character.edit", character=table.ysolde, skills={"FOR": 4})
    assert (table.ana.last["id"], table.bob.last["id"] == edit) == (edit, False)
    table.gm.send("character.edit", character=table.ysolde, name="Iseut", skills={"FOR": 1})
    assert set(table.bob.last["after"]) == {"id", "name", "owner", "party", "harm", "archived"}


def test_a_track_is_hidden_while_its_character_is_and_then_shows_as_it_stands(table):
    track = table.gm.add("track.add", name="Linceul", die=12, character=table.spectre)
    assert sights(table, table.gm.add("roll.wear", track=track, faces=[1])) == "whole - - -"
    table.gm.send("character.edit", character=table.spectre, hidden=False)
    seen = table.ana.state["tracks"][track]
    assert (seen["die"], seen["revision"]) == (10, table.ana.last["id"])
    assert "full_die" not in seen


def test_undoing_a_secret_test_on_a_track_shown_since_shows_the_die_alone(table):
    track = table.gm.add("track.add", name="Torche", die=12, visibility="secret")
    wore, held = (table.gm.add("roll.wear", track=track, faces=[face]) for face in (1, 9))
    shown = table.gm.add("track.edit", track=track, visibility="public")
    table.gm.send("roll.void", roll=held)
    assert table.tv.last["id"] == table.tv.state["tracks"][track]["revision"] == shown
    table.gm.send("roll.void", roll=wore)
    assert (table.tv.last["type"], table.tv.last["after"]["die"]) == ("track.edited", 12)
    assert wore not in json.dumps(table.tv.feed)


def test_the_table_sees_who_is_awaited_and_only_those_asked_see_for_what(table):
    request = table.gm.add(
        "request.open", characters=[table.ysolde], skill="OBS", purpose="stealth"
    )
    asked, other = (chair.state["requests"][request] for chair in (table.ana, table.bob))
    assert (asked["skill"], other["awaited"]) == ("OBS", [table.ysolde])
    assert not {"skill", "dc", "label", "purpose"} & set(other)


@pytest.mark.parametrize("visibility", ["blind", "secret"])
def test_a_cascade_does_not_walk_back_through_hidden_tests(table, visibility):
    track = table.gm.add("track.add", name="Torche", die=12, visibility=visibility)
    first, *_ = [table.gm.add("roll.wear", track=track, faces=[face]) for face in (1, 9, 1)]
    table.gm.send("track.edit", track=track, visibility="public")
    table.gm.send("roll.void", roll=first, cascade=True)
    shown = [
        changes["tracks"][track] for _, changes, _ in table.tv.updates() if "tracks" in changes
    ]
    assert [view["die"] for view in shown if not view["masked"]] == [8, 12]


def test_a_secret_roll_is_revealed_under_the_names_that_the_table_knows(table):
    spectre = {"character": table.spectre, "skill": "REF"}
    against = {"character": table.spectre, "defence": "PERCEPTION"}
    track = table.gm.add("track.add", name="Spectre", die=6, character=table.spectre)
    rolls = [
        table.gm.add("roll.test", **table.force, against=against),
        table.gm.add("roll.opposed", first=spectre, second=spectre),
        table.gm.add("roll.damage", die=6, target=table.spectre),
        table.gm.add("roll.wear", track=track),
    ]
    table.gm.send("track.edit", track=track, name="Haillons")
    table.gm.send("character.edit", character=table.spectre, name="Un mendiant", hidden=False)
    for roll in rolls:
        table.gm.send("roll.reveal", roll=roll)
    assert "Spectre" not in json.dumps(table.tv.feed)


def test_an_amendment_does_not_read_out_a_sheet_hidden_since(table):
    roll = table.gm.add("roll.test", character=table.baron, skill="CAC")
    table.gm.send("character.edit", character=table.baron, hidden=True)
    assert table.gm.refused("roll.amend", roll=roll, skill="FOR")["code"] == "conflict"


def test_the_order_of_tracks_tells_nothing_of_edits_made_while_hidden(table):
    tracks = [table.gm.add("track.add", name=name, die=6, character=table.spectre) for name in "ab"]
    table.gm.send("track.edit", track=tracks[0], threshold=2)
    table.gm.send("character.edit", character=table.spectre, hidden=False)
    assert list(table.tv.state["tracks"]) == tracks
