"""The real core, runner and socket route, over a store that fails at every await."""

import asyncio
import gc
import json
import random
import weakref

import pytest

from arkadia_server.api.commands import run_command
from arkadia_server.campaign.decoding import decode_event
from arkadia_server.campaign.events import KeysRenewed
from arkadia_server.live import lockstep, viewers
from arkadia_server.store.interface import StoreUnavailable
from tests.support.processes import eventually
from tests.support.simulation import FAULTS, World, simulate


@pytest.fixture(autouse=True)
def no_internal_error(caplog):
    yield
    assert not [record for record in caplog.get_records("call") if record.exc_info]


async def evening(world, fault, commands):
    async with world.running() as party:
        world.fault = fault
        async with party.connected():
            await party.play(commands)
            calls = world.calls
            assert await world.breaches(party) == set()
        world.fault = lambda n: None
        await asyncio.sleep(3)
        assert not set().union(*world.memory.presence[world.campaign].values())
    return calls


@pytest.mark.parametrize("nodes", [1, 2])
@pytest.mark.parametrize("fault", FAULTS)
def test_one_fault_at_each_await_in_turn(fault, nodes):
    calls = simulate(evening(World(3, nodes=nodes), lambda n: None, 2))
    assert calls > 10
    for at in range(1, calls + 1):
        simulate(evening(World(3, nodes=nodes), {at: fault}.get, 2))


def storm(seed, commands):
    chance = random.Random(seed)
    odds = chance.choice([0.02, 0.1, 0.25])
    world = World(seed, nodes=chance.choice([1, 2, 2, 3]))
    simulate(evening(world, lambda n: chance.random() < odds and chance.choice(FAULTS), commands))


@pytest.mark.parametrize("seed", range(12))
def test_a_storm_of_faults(seed):
    storm(seed, 12)


@pytest.mark.parametrize("seed", range(12, 20))
def test_a_storm_of_faults_on_a_crowded_node(seed, monkeypatch):
    monkeypatch.setattr(lockstep, "CROWD", 1)
    storm(seed, 12)


@pytest.mark.chaos
@pytest.mark.parametrize("hundred", range(1, 11))
def test_many_storms(hundred):
    for seed in range(100 * hundred, 100 * hundred + 100):
        print("seed", seed)
        storm(seed, 30)


def test_a_seed_gives_the_same_run_again():
    def run():
        world = World(5)
        simulate(evening(world, lambda n: n % 7 == 0 and FAULTS[n % 5], 8))
        return [line.calls for line in world.lines]

    assert run() == run()


@pytest.mark.parametrize("nodes", [1, 2])
def test_an_ordinary_roll_is_one_append_and_no_read(nodes):
    async def scenario(world):
        async with world.running(roles=["player"]) as party, party.connected():
            await asyncio.sleep(0.5)
            world.lines[0].calls.clear()
            await party.players[0].send({"id": "a" * 16, "type": "roll.damage", "die": 6})
            assert world.lines[0].calls == ["append"]

    simulate(scenario(World(nodes=nodes)))


def test_a_node_far_from_the_database_is_not_starved_by_a_busy_one():
    async def scenario(world):
        async with world.running(roles=["player"] * 4) as party, party.connected():
            world.lines[1].delay *= 2
            playing = asyncio.create_task(party.play(10**9))
            await asyncio.sleep(1)
            playing.cancel()
            near, far = (sum(len(h.acknowledged) for h in party.histories[n::2]) for n in (0, 1))
            assert far > near / 10

    simulate(scenario(World()))


def renewals(world):
    return sum(isinstance(decode_event(r.event).fact, KeysRenewed) for r in world.memory.log)


@pytest.mark.parametrize("idle_seconds", [600, 1], ids=["unwatched", "out of memory"])
def test_a_rollback_is_noticed_with_nobody_connected(idle_seconds):
    async def scenario(world):
        async with world.running() as party:
            kept, registry = len(world.memory.log), world.registries[0]
            async with party.connected():
                await party.play(3)
            runner = weakref.ref(registry.runners[world.campaign])
            await asyncio.sleep(10)
            gc.collect()
            assert (runner() is None) == (idle_seconds == 1)
            assert renewals(world) == 0

            del world.memory.log[kept:]
            if idle_seconds == 1:
                await registry.enter(world.campaign, world.seats[0].token)
            await eventually(lambda: renewals(world), "new keys")

    simulate(scenario(World(idle_seconds=idle_seconds)))


def test_a_campaign_that_comes_back_to_memory_keeps_its_keys():
    async def scenario(world):
        async with world.running() as party:
            for _ in range(2):
                async with party.connected():
                    await party.play(2)
                    assert await world.breaches(party) == set()
                await asyncio.sleep(10)
                gc.collect()
                assert not any(registry.runners for registry in world.registries)
            assert renewals(world) == 0

    simulate(scenario(World(idle_seconds=1)))


def test_a_viewer_whose_welcome_is_slow_holds_few_frames_and_skips_none(monkeypatch):
    monkeypatch.setattr(viewers, "BUFFERED_FRAMES", 3)

    async def scenario(world):
        line = world.lines[0]

        async def slow_entries(*arguments, **options):
            del line.entries
            await asyncio.sleep(5)
            return await line.entries(*arguments, **options)

        async with world.running(roles=["display"]) as party:
            gm, display = party.players
            tasks = [asyncio.create_task(gm.stay_connected())]
            await eventually(lambda: gm.online, "the GM")
            line.entries = slow_entries
            tasks.append(asyncio.create_task(display.stay_connected()))
            await party.play(12, pause=0.1)
            assert await world.breaches(party) == set()
            assert display.history.closes == [1013]

    simulate(scenario(World(nodes=1)))


def test_a_repeat_on_a_node_that_is_behind_gets_its_update_before_its_reply():
    async def scenario(world):
        world.notify = lambda writer, campaign: None
        async with world.running(roles=["player"]) as party, party.connected():
            await asyncio.sleep(0.5)
            access = await world.registries[0].enter(world.campaign, world.seats[1].token)
            command = {"id": "a" * 16, "type": "roll.damage", "die": 6}
            [first] = await run_command(access, command)
            assert await party.players[1].send(command) == json.loads(first.table_entry)

    simulate(scenario(World()))


def test_a_seat_that_leaves_while_its_presence_is_in_doubt_does_not_stay_present():
    async def scenario(world):
        async with world.running(roles=[]) as party:
            world.fault = lambda n: world.lines[0].calls[-1] == "announce" and "fail after"
            async with party.connected():
                await asyncio.sleep(0.5)
                assert any(world.memory.presence[world.campaign].values())
            world.fault = lambda n: None
            await asyncio.sleep(5)
            assert not any(world.memory.presence[world.campaign].values())

    simulate(scenario(World(nodes=1)))


def test_a_write_that_lands_late_in_the_embedded_store_is_shown_with_no_resend():
    async def scenario(world):
        async with world.running(roles=[]) as party, party.connected():
            access = await world.registries[0].enter(world.campaign, world.seats[0].token)
            await asyncio.sleep(0.5)
            world.fault = {world.calls + 1: "land late"}.get
            with pytest.raises(StoreUnavailable):
                await run_command(access, {"id": "a" * 16, "type": "roll.damage", "die": 6})
            await access.runner.refresh()  # too early to find it
            assert await world.breaches(party) == set()
            assert party.histories[0].shown[-1]["type"] == "roll.made"

    simulate(scenario(World(nodes=1)))
