"""A GM who asks for the table's viewpoint."""

import pytest

from arkadia_client import Table
from arkadia_client.protocol.roll_commands import RollText
from tests.support.sockets import Wire

AS_TABLE = {"as": "table"}


def test_it_needs_no_display_seat(gm):
    gm.send("character.add", name="Spectre", hidden=True)
    secret = gm.send("roll.test", visibility="secret")["id"]
    assert gm.get("state", **AS_TABLE)["characters"] == {}
    assert gm.request("GET", f"rolls/{secret}?as=table").status_code == 404
    for format in ("jsonl", "csv", "html"):
        export = gm.request("GET", f"export?as=table&format={format}")
        assert (export.status_code, "Spectre" in export.text) == (200, False)


def test_the_welcome_is_a_displays_but_for_its_seat(seats):
    seats.gm.send("roll.test", visibility="secret")
    with Wire(seats.gm) as console, Wire(seats.tv) as tv:
        assert console.hello(**AS_TABLE) == tv.hello() | {"seat": seats.gm.id}


def test_the_socket_takes_no_command_and_repeats_no_answer(seats):
    seats.gm.send("roll.test", visibility="secret", id="a" * 16)
    before = seats.gm.get("feed")
    with Wire(seats.gm) as console:
        console.hello(**AS_TABLE)
        for id in ("a" * 16, "b" * 16):
            [reply] = console.command("roll.test", visibility="secret", id=id)
            assert reply["error"]["code"] == "forbidden"
    assert seats.gm.get("feed") == before


def test_the_socket_closes_with_the_gms_link(gm):
    with Wire(gm) as console:
        console.hello(**AS_TABLE)
        gm.request("POST", f"seats/{gm.id}/link")
        assert (console.close_code(), len(console.frames)) == (4501, 1)


def test_only_a_gm_may_ask_and_a_hello_only_for_the_table(seats):
    for seat in (seats.ana, seats.tv):
        assert seat.request("GET", "state?as=table").status_code == 403
    asks = [(seats.ana, "table"), (seats.ana, "gm"), (seats.gm, seats.ana.id), (seats.gm, [])]
    for seat, viewpoint in asks:
        with Wire(seat) as wire:
            wire.send({"type": "hello", "token": seat.token, "as": viewpoint})
            assert (wire.close_code(), wire.frames) == (4500, [])


async def test_the_python_client_follows_the_table(seats):
    start = seats.tv.get("feed")["entries"][-1]["id"]
    async with Table(seats.gm.link, as_seat="table") as table:
        seats.gm.send("roll.test", visibility="secret")
        seats.ana.send("roll.test", **seats.force, visibility="blind")
        assert (await anext(table.updates(after=start))).entry["roll"]["masked"]
        await table.until(lambda state: state == seats.tv.get("state"))
        assert await table.http.feed() == seats.tv.get("feed")
        assert table.alarms == []
        with pytest.raises(ValueError, match="sends no commands"):
            await table.send(RollText(text="d20"))
