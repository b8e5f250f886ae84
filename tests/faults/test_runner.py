"""The runner when an append is refused, and when it is only consulted."""

import asyncio

from arkadia_client.protocol.roll_commands import RollDamage
from arkadia_server.campaign.decide import decide
from tests.support.simulation import World, simulate


def test_an_append_refused_on_an_unmoved_head_is_tried_once_and_fails_nobody_else():
    async def scenario(world):
        def refuse_once(*arguments):
            del world.memory.append
            return False

        async with world.running(roles=[]):
            gm = await world.registries[0].enter(world.campaign, world.seats[0].token)
            world.memory.append = refuse_once
            world.lines[0].calls.clear()
            rolls = (gm.send(RollDamage(die=6)) for _ in range(2))
            refused, [queued] = await asyncio.gather(*rolls, return_exceptions=True)
            assert refused.code == "unavailable"
            assert world.memory.log[-1] == queued
            assert world.lines[0].calls.count("append") == 2

    simulate(scenario(World()))


def test_consulting_loads_past_events_and_commits_nothing():
    async def scenario(world):
        async with world.running(roles=[]):
            gm = await world.registries[0].enter(world.campaign, world.seats[0].token)
            [made] = await gm.send(RollDamage(die=6))

            def question(decision):
                decide(decision, RollDamage(die=8))
                return decision.roll(made.id).id

            assert await gm.consult(question) == made.id
            assert gm.runner.head == world.memory.log[-1].head == made.head

    simulate(scenario(World()))
