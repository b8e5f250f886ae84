"""What the client notices by itself when its server lies or forgets."""

import asyncio
import re
import shutil

import pytest

from arkadia_client import Alarm, Mark, Table
from arkadia_client.connection import Connection
from arkadia_client.errors import NotFound
from arkadia_client.protocol.roll_commands import RollText, RollWear
from arkadia_client.witness import Witness


def other_face(data):
    return re.sub(rb'("faces":\[\d*)(\d)', lambda m: m[1] + (b"2" if m[2] == b"1" else b"1"), data)


def other_nonce(data):
    return re.sub(rb'"nonce":"\w{32}', b'"nonce":"' + b"0" * 32, data)


def no_proof(data):
    return data.replace(b'"proof"', b'"spoof"')


@pytest.mark.parametrize("lie", [other_face, other_nonce, no_proof])
async def test_a_roll_that_breaks_its_pledge_has_no_tick_and_raises_an_alarm(table, relay, lie):
    relay.rewrite = lie
    made = await table.send(RollText(text="d20"))
    assert not made.verified
    assert table.alarms == [Alarm("link", made.id), Alarm("dice", made.id)]


@pytest.mark.parametrize("honest", [True, False])
async def test_a_blind_roll_is_checked_when_it_is_revealed(gm, relay, honest):
    async with Table(relay.link(gm.add_seat("Ana").link)) as table:
        blind = await table.send(RollText(text="/br d20"))
        assert (blind.roll["masked"], blind.verified) == (True, False)
        stream = table.updates()
        if not honest:
            relay.rewrite = other_face
        gm.send("roll.reveal", roll=blind.id)
        assert (await anext(stream)).verified == honest
        kinds = [alarm.kind for alarm in table.alarms]
        assert kinds == ([] if honest else ["link", "seal", "dice"])


async def test_a_refusal_does_not_get_the_server_another_nonce(table, monkeypatch):
    pledges, pledge = [], Witness.pledge
    monkeypatch.setattr(Witness, "pledge", lambda *a: pledges.append(pledge(*a)) or pledges[-1])
    with pytest.raises(NotFound):
        await table.send(RollWear(track="unknown"))
    for _ in range(2):
        await table.send(RollText(text="d20"))
    assert pledges[0].fields == pledges[1].fields
    assert pledges[1].nonce != pledges[2].nonce


async def test_a_kept_mark_tells_whether_the_past_has_changed(table, gm):
    await table.send(RollText(text="d20"))
    mark = table.mark
    assert mark.head == gm.get("head")["head"]
    gm.send("roll.text", text="d20")
    for kept, alarms in (mark, 0), (Mark(mark.entry, "0" * 64), 1), (Mark("gone", mark.head), 1):
        heard = []
        async with Table(gm.link, mark=kept, on_alarm=heard.append) as later:
            assert heard == [Alarm("history", kept.entry)] * alarms
            assert later.mark.head == gm.get("head")["head"]


async def test_a_server_put_back_to_an_older_copy(start_server, tmp_path):
    server = start_server()
    gm = server.create_campaign()
    async with Table(gm.link) as table:
        kept = await table.send(RollText(text="d20"))
        server.kill()
        shutil.copytree(server.data, tmp_path / "copy")
        await asyncio.to_thread(server.start)
        lost = await table.send(RollText(text="d20"))
        assert (lost.verified, table.alarms) == (True, [])

        stream = table.updates()
        server.kill()
        server.settings["data"] = tmp_path / "copy"
        server.start()
        since = gm.send("roll.text", text="d6")
        renewal = await anext(stream)
        assert (renewal.entry["type"], (await anext(stream)).id) == ("keys.renewed", since["id"])
        assert table.alarms == [Alarm("history", lost.id)]
        assert [entry["id"] for entry in table.recent[-3:]] == [kept.id, renewal.id, since["id"]]
        assert table.state == gm.get("state")


async def test_a_roll_that_uses_no_key_is_sent_with_no_nonce(table, monkeypatch):
    frames, ask = [], Connection.request
    monkeypatch.setattr(Connection, "request", lambda *a: frames.append(a[2]) or ask(*a))
    for fields in {"text": "/sr d20"}, {"visibility": "secret"}, {"faces": [3]}, {}:
        await table.send(RollText(**{"text": "d20"} | fields))
    assert ["nonce" in frame for frame in frames] == [False, False, False, True]


async def test_a_key_replaced_under_a_roll_that_was_never_made(table, relay, gm):
    commitment = table.seat["commitment"]
    with pytest.raises(NotFound):
        await table.send(RollWear(track="unknown"))
    relay.rewrite = lambda data: data.replace(commitment.encode(), b"0" * 64)
    gm.send("seat.edit", seat=gm.id, name="Maîtresse")
    await table.until(lambda state: state["seats"][gm.id]["commitment"] != commitment)
    assert [alarm.kind for alarm in table.alarms] == ["renewal"]
