"""An append that uses up a waiting join: both happen, or neither."""

import asyncio

from arkadia_server.store.interface import Join
from tests.support.logs import Log, records_after

JOIN = Join("j", "ticket", "Bo", None, 9.0)


async def test_a_lost_race_leaves_the_join_waiting(store, log):
    await store.add_join(log.id, JOIN, 1, 0)
    stale = log.head
    await log.add()
    assert not await store.append(log.id, stale, records_after(stale, {}), join=JOIN.id)
    assert await store.joins(log.id, 0) == [JOIN]


async def test_in_a_shared_commit_only_the_append_whose_join_is_gone_fails(store):
    cases = 3 * ["waiting", "gone", "no join"]
    logs = [await Log.create(store) for _ in cases]
    appends = []
    for log, case in zip(logs, cases, strict=True):
        if case != "gone":
            await store.add_join(log.id, JOIN, 1, 0)
        join = None if case == "no join" else JOIN.id
        appends.append(store.append(log.id, log.head, records_after(log.head, {}, {}), join=join))
    outcomes = [
        (appended, len(await log.stored()), await store.joins(log.id, 0))
        for log, appended in zip(logs, await asyncio.gather(*appends), strict=True)
    ]
    assert outcomes == 3 * [(True, 3, []), (False, 1, []), (True, 3, [JOIN])]
