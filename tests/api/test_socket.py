import threading
from dataclasses import replace

import pytest

from tests.support.sockets import Wire, applied


def test_a_roll_reaches_every_socket_and_its_reply_comes_after_its_update(seats):
    with Wire(seats.ana) as phone, Wire(seats.tv) as tv:
        assert phone.hello()["seat"] == seats.ana.id
        tv.hello()
        update, reply = phone.command("roll.test", **seats.force)
        assert reply["entry"] == update["entry"]["id"]
        assert tv.receive() == update


def test_a_repeat_gets_only_the_reply(seats):
    with Wire(seats.ana) as phone:
        phone.hello()
        _, first = phone.command("roll.test", **seats.force, id="a" * 16)
        assert phone.command("roll.test", **seats.force, id="a" * 16) == [first]


def test_a_resume_brings_all_that_was_missed_and_nothing_secret(seats):
    last = seats.ana.get("feed")["entries"][-1]["id"]
    secret = seats.gm.send("roll.test", purpose="danger")["id"]
    missed = [seats.ana.send("roll.test", **seats.force) for _ in range(3)]
    with Wire(seats.ana) as phone, Wire(seats.ana) as other:
        welcome = phone.hello(after=last)
        assert (welcome["resumed"], welcome["entries"]) == (True, missed)
        assert other.hello(after=secret)["resumed"] is False


def test_past_a_thousand_missed_entries_the_welcome_has_the_latest_fifty(seats):
    before, last = (entry["id"] for entry in seats.tv.get("feed")["entries"][-2:])
    hurt = {"type": "harm.change", "character": seats.ysolde, "severity": "fatigue", "by": 1}
    for _ in range(10):
        seats.gm.send("batch", commands=[hurt] * 100)
    with Wire(seats.tv) as near, Wire(seats.tv) as far:
        assert len(near.hello(after=last)["entries"]) == 1000
        welcome = far.hello(after=before)
        assert not welcome["resumed"]
        assert [entry["count"] for entry in welcome["entries"]] == list(range(951, 1001))


def test_a_socket_that_arrives_during_play_misses_nothing_and_gets_nothing_twice(seats):
    start = seats.tv.get("feed")["entries"][-1]["id"]
    rolling = threading.Thread(target=lambda: [seats.gm.send("roll.test") for _ in range(60)])
    rolling.start()
    wires = [Wire(seats.tv) for _ in range(10)]
    welcomes = [wire.hello(after=start) for wire in wires]
    rolling.join()
    for wire, welcome in zip(wires, welcomes, strict=True):
        with wire:
            updates, state = wire.drain(), welcome["state"]
        for update in updates:
            state = applied(state, update["changes"])
        entries = welcome["entries"] + [update["entry"] for update in updates]
        assert entries == seats.tv.get("feed", after=start)["entries"]
        assert state == seats.tv.get("state")


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        ("{", "invalid"),
        ("3", "invalid"),
        (b"\x00", "invalid"),
        ('{"type": "hello"}', "invalid"),
        ('{"type": "command"}', "invalid"),
        ('{"type": "command", "command": {"id": 4}}', "invalid"),
        ("x" * 70_000, "too_large"),
    ],
    ids=range(7),
)
def test_a_bad_frame_gets_an_error_and_the_socket_stays_open(seats, frame, code):
    with Wire(seats.ana) as phone:
        phone.hello()
        phone.socket.send(frame)
        assert phone.receive()["error"]["code"] == code
        assert "entry" in phone.command("roll.test", **seats.force)[-1]


def test_a_bad_token_or_first_frame_means_stop(seats):
    with Wire(replace(seats.ana, token="0" * 32)) as stranger, Wire(seats.ana) as rude:
        stranger.send({"type": "hello", "token": stranger.seat.token})
        rude.send({"type": "ping"})
        assert (stranger.close_code(), rude.close_code()) == (4501, 4500)


@pytest.mark.parametrize(("method", "path"), [("DELETE", ""), ("POST", "/link")])
def test_a_revoked_token_is_cut_off_before_any_later_entry(seats, method, path):
    with Wire(seats.ana) as phone:
        phone.hello()
        seats.gm.request(method, f"seats/{seats.ana.id}{path}")
        seats.gm.send("roll.test")
        assert (phone.close_code(), len(phone.frames)) == (4501, 1)
