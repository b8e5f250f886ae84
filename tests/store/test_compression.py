"""Rows are stored compressed, and give back the very bytes that were hashed."""

import random

import pytest
from msgspec.structs import replace

from arkadia_server.store.rows import to_row
from tests.support.damage import store_as_0001
from tests.support.histories import generated
from tests.support.logs import Log, record_after


async def test_a_log_of_schema_0001_goes_on_compressed(own_database, opened, tmp_path):
    database = own_database
    records = generated(1, 10).records
    old, new = records[:-8], records[-8:]
    await store_as_0001(database, tmp_path / "data", {"old": (old, generated(1, 10).tokens)})
    store = await opened(database)
    assert await store.append("old", old[-1].head, new)
    assert await store.records("old", 0, 999) == records
    assert [chunk async for chunk in store.events("old", 0, len(records))] == [
        [record.event for record in records]
    ]


@pytest.mark.parametrize("size", [0, 2**17 - 5, 2**17, 700_000])  # around a block of 128 KiB
async def test_an_event_of_any_size_comes_back(store, size):
    log, noise = await Log.create(store), random.Random(size).randbytes(size)
    for event in noise, b"x" * size, noise.hex().encode():
        record = replace(record_after(log.head, gm=event[::-1] + b"."), event=event)
        assert await store.append(log.id, log.head, [record])
        log.records.append(record)
    assert await log.stored() == log.records
    [events] = [chunk async for chunk in store.events(log.id, 0, log.head.position)]
    assert events == [record.event for record in log.records]


def test_rolls_take_under_a_third_of_their_bytes():
    rolls = [record for record in generated(1, 40).records if b'"roll.made"' in record.event]
    plain = sum(
        len(roll.event) + sum(map(len, {*map(roll.entry_for, roll.told)})) for roll in rolls
    )
    assert sum(len(b"".join(to_row("", roll)[-3:-1])) for roll in rolls) < plain / 3
