"""A live table, against a real server, through a relay that misbehaves."""

import asyncio
import subprocess
import sys

import pytest

from arkadia_client import Seat, Table, updates
from arkadia_client.errors import (
    Closed,
    Conflict,
    Invalid,
    NotFound,
    RateLimited,
    Revoked,
    TooLarge,
    Unreachable,
)
from arkadia_client.protocol.commands import Batch
from arkadia_client.protocol.roll_commands import OpposedSide, RollOpposed, RollText, RollWear
from arkadia_client.protocol.table_commands import (
    CharacterAdd,
    CharacterEdit,
    SessionStart,
    TrackAdd,
    TraitInput,
)
from arkadia_client.transport import Transport
from tests.support.processes import free_port

D20 = RollText(text="d20")


def rolls(seat):
    return [entry["id"] for entry in seat.get("feed")["entries"] if entry["type"] == "roll.made"]


async def take(stream, count):
    return [(await anext(stream)).id for _ in range(count)]


async def test_the_state_follows_every_command(table, gm):
    before = table.state
    added = await table.send(CharacterAdd(name="Loup", overrides={"CAC": 3, "TIR": 1}))
    edit = CharacterEdit(character=added.id, overrides={"CAC": None})
    await table.send(Batch(commands=[edit, SessionStart()]))
    assert table.state == gm.get("state")
    assert table.state["characters"][added.id]["overrides"] == {"TIR": 1}
    assert before["characters"] == {}


async def test_rolls_sent_together_each_earn_their_tick(table):
    hero = await table.send(CharacterAdd(name="Loup", party=True))
    track = await table.send(TrackAdd(name="Eau", die=20))
    side = OpposedSide(character=hero.id, skill="FOR", advantages=1)
    texts = "4d6kh3+d100", "dégâts d8 av", "/gr d20 DC 3"
    commands = [RollOpposed(first=side, second=side), RollWear(track=track.id)]
    made = await asyncio.gather(*map(table.send, commands + [RollText(text=t) for t in texts]))
    assert all(each.verified for each in made)
    for unproved in RollText(text="/sr d20"), RollText(text="d20", faces=[3]):
        assert not (await table.send(unproved)).verified
    assert table.alarms == []


async def test_problems_are_typed_and_leave_the_table_open(table):
    with pytest.raises(Invalid) as refused:
        await table.send(RollText(text="d20+FORS"))
    assert refused.value.problem["suggestion"] == "FOR"
    with pytest.raises(NotFound):
        await table.send(RollWear(track="unknown"))
    long = CharacterAdd(name="Loup", talents=[TraitInput(label="é" * 100, value=1)] * 30)
    with pytest.raises(TooLarge):
        await table.send(Batch(commands=[long] * 50))
    assert (await table.send(D20)).verified


async def test_a_roll_whose_answer_is_lost_is_made_once(table, relay, gm):
    def lose_it(data):
        relay.rewrite = lambda data: data

    stream, relay.rewrite = table.updates(), lose_it
    made = await table.send(D20)
    after = await table.send(D20)
    assert made.verified
    assert rolls(gm) == await take(stream, 2) == [made.id, after.id]


async def test_a_command_with_its_own_id_can_be_sent_again(table, gm):
    roll, start = RollText(id="r" * 16, text="d20"), SessionStart(id="s" * 16)
    first, again = await asyncio.gather(table.send(roll), table.send(roll))
    started = await table.send(start)
    assert first == again
    for _ in range(51):  # more than a welcome shows
        await table.send(D20)
    async with Table(gm.link) as later:
        assert await later.send(start) == started


async def test_a_stale_commitment_is_never_rolled_again_by_itself(table, relay, gm):
    relay.open = False
    relay.cut()
    sending = asyncio.create_task(table.send(D20))
    elsewhere = await asyncio.to_thread(gm.send, "roll.text", text="d6")
    relay.open = True
    with pytest.raises(Conflict):
        await sending
    assert rolls(gm) == [elsewhere["id"]]


async def test_after_too_long_an_absence_the_gap_is_filled_from_the_feed(table, relay, gm):
    hero = await table.send(CharacterAdd(name="Loup"))
    stream, relay.open = table.updates(), False
    relay.cut()
    change = {"type": "corruption.change", "character": hero.id, "by": 1}
    missed = [
        entry["id"]
        for _ in range(11)
        for entry in gm.attempt("batch", commands=[change] * 100).json()["entries"]
    ]
    relay.open = True
    last = await table.send(D20)
    assert await take(stream, 1101) == [*missed, last.id]
    assert (table.state, table.alarms) == (gm.get("state"), [])


async def test_a_reader_that_lags_or_starts_in_the_past_misses_nothing(table, monkeypatch):
    monkeypatch.setattr(updates, "BACKLOG", 2)
    lagging = table.updates()
    made = [(await table.send(D20)).id for _ in range(6)]
    late = table.updates(after=made[2])
    assert await take(lagging, 4) == made[:4]
    made.append((await table.send(D20)).id)
    assert await take(lagging, 3) == made[4:]
    assert await take(late, 4) == made[3:]
    await table.close()
    assert [update async for update in lagging] == []
    with pytest.raises(Closed):
        await table.send(D20)


async def test_the_heartbeat_notices_a_connection_that_died_in_silence(gm, relay):
    online = []

    def went(state):
        online.append(state)
        relay.rewrite = lambda data: data

    async with Table(relay.link(gm.link), heartbeat=0.2, on_online=went) as table:
        relay.rewrite = lambda data: b""
        made = await table.send(D20)
    assert online[:3] == [True, False, True]
    assert rolls(gm) == [made.id]


def spoil_replies(relay, *codes):
    """Refusals of the same length in place of replies that did commit. None cuts the line."""
    left = list(codes)

    def rewrite(data):
        if not left or (start := data.find(b'"entry":"')) < 0:
            return data
        if (code := left.pop(0)) is None:
            return None
        error = f'"error":{{"code":"{code}","detail":""}}'.encode()
        return data[:start] + error.ljust(46) + data[start + 46 :]

    relay.rewrite = rewrite
    return left


@pytest.mark.parametrize("doubt", ["unavailable", None])
async def test_an_unknown_outcome_is_asked_again_even_past_the_rate_limit(table, relay, gm, doubt):
    left = spoil_replies(relay, doubt, "rate_limited", "rate_limited")
    made = await table.send(D20)
    assert (left, rolls(gm), made.verified) == ([], [made.id], True)


async def test_a_first_attempt_past_the_rate_limit_is_refused(table, relay):
    spoil_replies(relay, "rate_limited")
    with pytest.raises(RateLimited):
        await table.send(D20)


async def test_http_too_asks_again_past_the_rate_limit_once_in_doubt(gm, monkeypatch):
    errors, once = [Unreachable("lost"), RateLimited({"detail": ""})], Transport.once

    async def losing(*args, **body):
        answer = await once(*args, **body)
        if errors:
            raise errors.pop(0)
        return answer

    monkeypatch.setattr(Transport, "once", losing)
    async with Seat(gm.link) as seat:
        assert [(await seat.send(D20))["entry"]["id"]] == rolls(gm)
        errors.append(RateLimited({"detail": ""}))
        with pytest.raises(RateLimited):
            await seat.send(D20)


async def test_a_revoked_seat_stops_for_good(gm):
    player = gm.add_seat("Ana")
    async with Table(player.link) as table:
        stream = table.updates()
        gm.request("DELETE", f"seats/{player.id}")
        with pytest.raises(Revoked):
            await take(stream, 2)
        with pytest.raises(Revoked):
            await table.send(D20)
    with pytest.raises(Revoked):
        await Table(player.link).__aenter__()


async def test_a_server_that_is_not_there_is_reported_at_once_without_the_token():
    with pytest.raises(Unreachable, match=r"127\.0\.0\.1") as error:
        await Table(f"http://127.0.0.1:{free_port()}/play#campaign.s3cret").__aenter__()
    assert "s3cret" not in str(error.value)


def test_the_protocol_alone_loads_no_network_library():
    code = "import sys, arkadia_client.protocol.frames, arkadia_client.witness; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert not {b"httpx", b"websockets"} & set(loaded.split())
