import pytest

from tests.support.exports import archived, parsed
from tests.support.histories import generated
from tests.support.tabletop import Tabletop
from tests.support.twins import without_chance


async def test_it_holds_the_seats_feed_and_is_the_same_each_time():
    table = generated(1)
    async with archived(table) as archive:
        for chair in table.gm, table.ana, table.tv:
            export = await archive.export(chair)
            header, *records = parsed(export)
            assert header["seat"] == chair.id
            assert [record["entry"] for record in records] == chair.feed
            assert all(("event" in record) == (chair is table.gm) for record in records)
            assert await archive.export(table.gm, **{"as": chair.id}) == export


@pytest.mark.parametrize("seed", range(2))
async def test_no_format_tells_a_player_or_a_display_of_a_secret(seed):
    async def received(variant):
        table = generated(seed, variant=variant)
        sessions = [each["id"] for each in table.tv.feed if each["type"] == "session.started"]
        assert sessions
        async with archived(table) as archive:
            files = [
                await archive.export(chair, format=format, session=session)
                for chair in (table.ana, table.tv)
                for format in ("jsonl", "csv", "html")
                for session in (None, *sessions)
            ]
        return without_chance(b"\n".join(files).decode()).splitlines()

    for one, other in zip(await received("A"), await received("B"), strict=True):
        assert one == other


async def test_a_session_runs_from_the_head_before_it_to_its_end_or_to_now():
    table = Tabletop()
    before = table.head
    first = table.gm.add("session.start", name="Un")
    table.gm.send("session.end")
    second = table.gm.add("session.start")
    table.ana.send("roll.text", text="d6")
    async with archived(table) as archive:
        header, *records = parsed(await archive.export(table.ana, session=first))
        assert (header["head"], header["gm_head"]) == (before.public, None)
        assert [each["entry"]["type"] for each in records] == ["session.started", "session.ended"]
        header, *_ = parsed(await archive.export(table.gm, session=first))
        assert header["gm_head"] == before.hash
        _, *records = parsed(await archive.export(table.tv, session=second))
        assert [each["entry"]["type"] for each in records] == ["session.started", "roll.made"]


async def test_refusals():
    table = Tabletop()
    secret = table.gm.add("roll.test", purpose="danger")
    async with archived(table) as archive:
        hidden = await archive.ask(table.ana, session=secret)
        unknown = await archive.ask(table.ana, session="unknown")
        assert (hidden.status_code, hidden.json()) == (404, unknown.json())
        assert (await archive.ask(table.ana, **{"as": table.gm.id})).status_code == 403
        assert (await archive.ask(table.ana, format="pdf")).status_code == 422
