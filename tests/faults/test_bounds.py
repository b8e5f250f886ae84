"""What one campaign may hold. The bounds are lowered here, and counted by the real deciders."""

import pytest

from arkadia_server.campaign import bounds
from arkadia_server.refusals import Refusal
from tests.support.tabletop import Tabletop


@pytest.fixture
def table(monkeypatch):
    lowered = {"SEATS": 5, "OPEN_REQUESTS": 2, "CHARACTERS": 6, "TRACKS": 6}
    for name, bound in (lowered | {"CHARACTERS_A_PLAYER": 2, "TRACKS_A_PLAYER": 2}).items():
        monkeypatch.setattr(bounds, name, bound)
    return Tabletop()


def fill(chair, type, **fields):
    """How many were accepted, and the refusal of the next."""
    for accepted in range(20):
        if "code" in (answer := chair.answer(type, **fields)):
            return accepted, answer["detail"]
    raise AssertionError("never refused")


def test_seats(table):
    table.add_seat("Cleo")
    with pytest.raises(Refusal, match="The limit of 5 seats is reached"):
        table.add_seat("One too many")


def test_open_requests(table):
    asked = {"characters": [table.ana.add("character.add", name="Thalia")], "skill": "FOR"}
    assert fill(table.gm, "request.open", **asked) == (
        2,
        "The limit of 2 open requests is reached.",
    )
    table.gm.send("request.cancel", request=next(iter(table.state.requests)))
    assert fill(table.gm, "request.open", **asked)[0] == 1


@pytest.mark.parametrize(("thing", "fields"), [("character", {}), ("track", {"die": 6})])
def test_a_batch_is_counted_whole_and_archiving_makes_room(table, thing, fields):
    add = {"type": f"{thing}.add", "name": "Ombre", **fields}
    assert f"limit of 6 {thing}s" in table.gm.refused("batch", commands=7 * [add])["detail"]
    first = table.gm.add("batch", commands=6 * [add])
    table.gm.send(f"{thing}.edit", **{thing: first}, archived=True)
    assert fill(table.gm, add.pop("type"), **add)[0] == 1


@pytest.mark.parametrize("hidden", [False, True])
def test_a_player_meets_the_same_limits_whatever_is_hidden(table, hidden):
    thalia = table.ana.add("character.add", name="Thalia")
    if hidden:
        fill(table.gm, "character.add", name="Ombre")
        fill(table.gm, "track.add", name="Mal", die=6, character=thalia, visibility="secret")
    characters = fill(table.ana, "character.add", name="Kael")
    tracks = fill(table.ana, "track.add", name="Torche", die=6, character=thalia)
    assert characters == (1, "The limit of 2 characters is reached.")
    assert tracks == (2, "The limit of 2 tracks is reached.")
