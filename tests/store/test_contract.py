"""What both stores promise."""

import asyncio
import random
import sys

import pytest

from arkadia_server.records import GM, TABLE, Head, Receipt
from arkadia_server.store.interface import Join, Token
from tests.support.logs import Log, record_after, records_after


def receipt(command, size=1, seat="ana"):
    return Receipt(seat, command, f"digest of {command}", size)


async def test_records_come_back_byte_for_byte(store, log):
    await log.add(
        {"receipt": receipt("one", 3), "subjects": ["sword", "hero"]},
        {"table": None},
        {"table": b'{"masked":true}', "seats": {"ana": b"\xc3\xa9\n", "bo": b"{}"}},
    )
    assert await log.stored() == log.records
    assert await store.records(log.id, 1, 2) == log.records[1:3]
    assert await store.records(log.id, 4, 10) == []


async def test_heads_now_and_then(store, log):
    other = await Log.create(store)
    await log.add({}, {})
    assert await store.head(log.id) == log.head
    assert await store.head(log.id, 2) == log.records[1].head
    assert await store.head(log.id, 0) == Head()
    assert await store.head(log.id, 4) is None
    assert await store.heads([log.id, other.id, "none"]) == {log.id: log.head, other.id: other.head}
    assert await store.heads([]) == {}
    assert (await store.campaigns())[-2:] == [log.id, other.id]
    assert await store.seed(log.id) == b"seed of " + log.id.encode()


async def test_an_append_needs_the_very_head(store, log):
    stale = log.head
    await log.add()
    for head in (stale, log.head._replace(hash="f" * 64), log.head._replace(position=9), Head()):
        records = records_after(head, {"subjects": ["lost"]}, {}, {})
        assert not await store.append(log.id, head, records, [Token("lost", "ana", "link")])
    assert await log.stored() == log.records
    assert await store.token(log.id, "lost") is None
    assert await store.about(log.id, "lost") == []
    assert not await store.append("unknown", Head(), [record_after(Head())])


async def test_records_that_leave_a_gap_are_a_mistake(store, log):
    with pytest.raises(ValueError, match="no gap"):
        await store.append(log.id, log.head, records_after(log.head, {}, {})[1:])


async def test_a_command_is_stored_once_for_each_seat(store, log):
    made = await log.add({"receipt": receipt("go", 2)}, {})
    by_another = await log.add({"receipt": receipt("go", seat="bo")})
    for shapes in ([{"receipt": receipt("go")}], [{}, {"receipt": receipt("go")}]):
        assert not await store.append(log.id, log.head, records_after(log.head, *shapes))
    assert await store.answer(log.id, "ana", "go") == made
    assert await store.answer(log.id, "bo", "go") == by_another
    assert await store.answer(log.id, "ana", "stop") == []
    assert await log.stored() == log.records


async def test_of_racing_appends_one_wins_whole(store, log):
    rivals = [records_after(log.head, *[{}] * size) for size in (2, 1, 3, 2, 1, 3)]
    won = await asyncio.gather(*(store.append(log.id, log.head, each) for each in rivals))
    assert won.count(True) == 1
    assert await log.stored() == log.records + rivals[won.index(True)]


async def test_conflicts_in_a_group_fail_nobody_else(store):
    logs = [await Log.create(store) for _ in range(12)]
    for log in logs:
        await log.add({"receipt": receipt("known")})
    late = logs[5].records[0].head
    attempts = {log: (log.head, [{"subjects": ["it"]}, {"subjects": ["it"]}]) for log in logs}
    attempts[logs[5]] = (late, [{}, {}])
    attempts[logs[7]] = (logs[7].head, [{"receipt": receipt("known")}])
    attempts[logs[9]] = (logs[9].head, [{}, {"id": logs[9].records[0].id}])
    appended = await asyncio.gather(
        *(
            store.append(log.id, head, records_after(head, *shapes), [Token("t", log.id, "l")])
            for log, (head, shapes) in attempts.items()
        )
    )
    assert [n for n, done in enumerate(appended) if not done] == [5, 7, 9]
    for log, done in zip(logs, appended, strict=True):
        assert len(await log.stored()) == (4 if done else 2)
        assert len(await store.about(log.id, "it")) == (2 if done else 0)
        assert await store.token(log.id, "t") == (Token("t", log.id, "l") if done else None)


async def test_cancelled_appends_leave_the_store_working(store):
    logs = [await Log.create(store) for _ in range(6)]
    tasks = [asyncio.create_task(log.add({}, {})) for log in logs]
    await asyncio.sleep(0)
    for task in tasks[:4]:
        task.cancel()
    await asyncio.gather(*tasks[4:])
    for log in logs:
        assert len(await log.stored()) in (1, 3)
    await logs[5].add()


async def test_events_stream_in_order_and_in_chunks(store, log):
    await log.add(*[{}] * 1200)
    events = [record.event for record in log.records]
    for after, until in ((0, 1201), (3, 1003), (1100, sys.maxsize), (7, 7)):
        chunks = [chunk async for chunk in store.events(log.id, after, until)]
        assert [event for chunk in chunks for event in chunk] == events[after:until]
        assert all(0 < len(chunk) <= 1000 for chunk in chunks)


async def test_about_gives_a_thing_and_what_bears_on_it(store, log):
    [roll] = await log.add()
    first, _, second = await log.add({"subjects": [roll.id, roll.id]}, {}, {"subjects": [roll.id]})
    assert await store.about(log.id, roll.id) == [roll, first, second]
    assert await store.about(log.id, roll.id, first.position) == [second]


async def test_pages_hold_exactly_what_each_viewpoint_sees(store, log):
    draw = random.Random(1)
    secret = {"table": None}
    shapes = [{}, secret, {"table": b"masked", "seats": {"ana": b"own"}}]
    shapes.append({"table": None, "seats": {"bo": b"own"}})
    await log.add(*draw.choices(shapes, k=40), *[secret] * 600, *draw.choices(shapes, k=40))
    for viewpoint in (GM, TABLE, "ana", "bo"):
        seen = [(r.position, e) for r in log.records if (e := r.entry_for(viewpoint))]
        for after, until, limit in ((0, sys.maxsize, 50), (30, 660, 20), (0, 681, 1), (5, 9, 999)):
            inside = [each for each in seen if after < each[0] <= until]
            ask = (log.id, viewpoint, after, until, limit)
            assert await store.entries(*ask, latest=False) == inside[:limit]
            assert await store.entries(*ask, latest=True) == inside[-limit:]
        for record in log.records[:20]:
            expected = record.position if record.entry_for(viewpoint) else None
            assert await store.locate(log.id, viewpoint, record.id) == expected


@pytest.mark.parametrize("text", ["", "a\0b", "\ud800", "'; --", "%", "é" * 9000], ids=range(6))
async def test_any_text_is_just_an_unknown_id(store, log, text):
    assert await store.head(text) is None
    assert await store.seed(text) is None
    assert await store.records(text, 0, 9) == []
    assert await store.entries(text, GM, 0, 9, 9, latest=True) == []
    assert await store.locate(log.id, GM, text) is None
    assert await store.about(log.id, text) == []
    assert await store.answer(log.id, text, text) == []
    assert await store.token(text, text) is None
    assert await store.joins(text, 0) == []
    assert await store.present(text) == set()
    assert not await store.remove_join(text, text)


async def test_tokens_belong_to_their_campaign(store):
    first, later = Token("h1", "gm seat", "link 1"), Token("h2", "ana", "link 2")
    log, other = await Log.create(store, [first]), await Log.create(store)
    await log.add(tokens=[later])
    assert [await store.token(log.id, each) for each in ("h1", "h2")] == [first, later]
    assert await store.token(other.id, "h1") is None


async def test_the_first_host_key_is_kept(store):
    kept = await asyncio.gather(store.host_key("one"), store.host_key("two"))
    assert kept[0] == kept[1] == await store.host_key("three") != "three"


async def test_joins_are_limited_and_expire(store, log):
    joins = [Join(f"j{n}", f"ticket {n}", "Éloïse", None, 100.0 + n) for n in range(6)]
    added = await asyncio.gather(*(store.add_join(log.id, join, 3, 0) for join in joins))
    waiting = [join for join, done in zip(joins, added, strict=True) if done]
    assert len(waiting) == 3
    assert await store.joins(log.id, 0) == waiting
    assert await store.joins(log.id, waiting[0].expires) == waiting[1:]
    last = Join("last", "ticket", "Bo", "a character", 900.0)
    assert await store.add_join(log.id, last, 3, waiting[0].expires)
    removed = await asyncio.gather(*(store.remove_join(log.id, waiting[1].id) for _ in range(3)))
    assert removed.count(True) == 1
    assert await store.joins(log.id, 0) == [waiting[2], last]


async def test_presence_is_the_last_announced(store, log):
    await store.announce(log.id, ["ana", "bo"])
    await store.announce(log.id, ["bo"])
    assert await store.present(log.id) == {"bo"}
    await store.announce(log.id, [])
    assert await store.present(log.id) == set()


async def test_the_log_outlives_the_store(database, opened):
    log = await Log.create(await opened(database))
    await log.add()
    await log.store.close()
    log.store = await opened(database)
    await log.store.ping()
    assert await log.stored() == log.records
