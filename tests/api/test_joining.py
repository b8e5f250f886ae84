from dataclasses import replace

import pytest

from arkadia_server.api.joining import WAITING_JOINS
from tests.support.sockets import Wire


@pytest.fixture
def guest(seats):
    return replace(seats.tv, token=seats.tv.join_code())


def knock(guest, **fields):
    return guest.request("POST", "joins", json={"name": "Bob", **fields})


def test_a_guest_gets_a_seat_and_a_character_once_the_gm_approves(seats, guest):
    mael = seats.gm.send("character.add", name="Maël", party=True)["id"]
    seats.gm.send("character.add", name="Bandit", hidden=False)
    seats.gm.send("character.add", name="Spectre")
    assert guest.get("doorway")["characters"] == [{"id": mael, "name": "Maël"}]
    ticket = knock(guest, character=mael).json()
    bob, join = replace(guest, token=ticket["token"]), f"joins/{ticket['join']}"

    assert bob.get(join) == {"status": "waiting"}
    assert [seat.request("GET", "state").status_code for seat in (guest, bob)] == [401, 401]
    assert seats.ana.request("POST", f"{join}/approval").status_code == 403
    seat = seats.gm.request("POST", f"{join}/approval").json()["seat"]
    assert bob.get(join) == {"status": "approved"}
    assert bob.get("state")["characters"][mael]["owner"] == seat
    assert seats.gm.request("POST", f"{join}/approval").status_code == 404


def test_a_declined_guest_is_told_and_leaves_no_entry(seats, guest):
    feed, ticket = seats.gm.get("feed"), knock(guest).json()
    assert seats.gm.request("DELETE", f"joins/{ticket['join']}").status_code == 204
    assert (
        replace(guest, token=ticket["token"]).get(f"joins/{ticket['join']}")["status"] == "closed"
    )
    assert seats.gm.get("feed") == feed


def test_a_hidden_or_owned_character_is_refused_like_an_unknown_one(seats, guest):
    spectre = seats.gm.send("character.add", name="Spectre")["id"]
    answers = [knock(guest, character=id) for id in (spectre, seats.ysolde, "nobody")]
    assert {(answer.status_code, answer.text) for answer in answers} == {(404, answers[2].text)}


def test_only_so_many_may_wait(guest):
    answers = [knock(guest) for _ in range(WAITING_JOINS + 1)]
    assert [answer.status_code for answer in answers] == [201] * WAITING_JOINS + [429]


def test_the_gm_is_told_who_connects_and_who_knocks(seats, guest):
    def lobby_where(console, condition):
        while not condition(lobby := console.until("lobby")[-1]):
            pass
        return lobby

    with Wire(seats.gm) as console:
        console.hello(lobby=True)
        with Wire(seats.ana) as phone:
            phone.hello(lobby=True)
            knock(guest)
            lobby = lobby_where(console, lambda it: it["joins"] and seats.ana.id in it["present"])
            assert lobby["joins"][0]["name"] == "Bob"
            assert phone.drain() == []
        lobby_where(console, lambda it: it["present"] == [seats.gm.id])
