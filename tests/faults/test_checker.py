"""The checker can fail: each promise is broken on purpose, and it must say which."""

import asyncio
import json

import pytest
from msgspec.structs import replace

from arkadia_server.records import GM
from tests.support.checker import breaches, feed_of
from tests.support.simulation import Memory, World, simulate


class Forgetful(Memory):
    """Acknowledges one write that it does not keep."""

    forgot = False

    def append(self, campaign, previous, records, *rest):
        if len(self.log) > 8 and not self.forgot and self.log[-1].head == previous:
            self.forgot = True
            return True
        return super().append(campaign, previous, records, *rest)


class Unwary(Memory):
    """Never recognises a repeat."""

    def answer(self, campaign, seat, command):
        return []


class Indiscreet(Memory):
    """Shows the table what the GM sees."""

    def _write(self, records, tokens):
        super()._write([replace(r, table_entry=r.gm_entry) for r in records], tokens)


async def evening(world, fault=lambda n: None):
    async with world.running() as party, party.connected():
        await asyncio.sleep(0.5)
        world.fault, world.calls = fault, 0
        await party.play(8)
        return party, await world.breaches(party)


def test_a_planted_lost_write_is_found():
    _, found = simulate(evening(World(memory=Forgetful())))
    assert {"lost write", "shown but not stored"} <= found


def test_a_planted_double_write_is_found():
    lose_an_answer = {1: "fail after"}.get
    assert simulate(evening(World(nodes=1), lose_an_answer))[1] == set()
    assert "doubled write" in simulate(evening(World(nodes=1, memory=Unwary()), lose_an_answer))[1]


def test_a_leak_is_found_even_if_the_stored_views_agree_with_it():
    assert "secret leaked" in simulate(evening(World(memory=Indiscreet())))[1]


def swap(history, log):
    history.shown[-2:] = reversed(history.shown[-2:])


def change_faces(history, log):
    command, entry = next((c, e) for c, e in history.acknowledged.items() if "faces" in e["roll"])
    history.acknowledged[command] = entry | {"roll": entry["roll"] | {"faces": [21]}}


def show_a_blind_roll(history, log):
    rolls = [entry["roll"] for entry in feed_of(log, GM) if "roll" in entry]
    history.frames.append(json.dumps(next(r for r in rolls if r["visibility"] == "blind")))


@pytest.mark.parametrize(
    ("tamper", "breach"),
    [
        (lambda history, log: history.shown.pop(-3), "a gap, a repeat or another order"),
        (lambda history, log: history.shown.pop(), "a gap, a repeat or another order"),
        (swap, "a gap, a repeat or another order"),
        (change_faces, "an acknowledged entry changed"),
        (show_a_blind_roll, "secret leaked"),
        (lambda history, log: history.state["seats"].clear(), "a seat's state is not the replay's"),
    ],
)
def test_a_history_that_was_tampered_with_is_found(tamper, breach):
    world = World()
    party, found = simulate(evening(world))
    assert found == set()
    tamper(party.histories[1], world.memory.log)
    assert breaches(party.histories, world.memory.log, []) == {breach}


def test_a_node_that_drifted_is_found():
    world = World()
    party, _ = simulate(evening(world))
    drifted = party.histories[0].state | {"seats": {}}
    assert breaches([], world.memory.log, [drifted]) == {"a node's state is not the replay's"}
