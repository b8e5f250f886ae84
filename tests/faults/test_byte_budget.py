"""No seat can fill the log, by any way of writing, and the others play on."""

import json
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from types import SimpleNamespace

import msgspec
import pytest

from arkadia_client.protocol.commands import Batch
from arkadia_client.protocol.roll_commands import RollText
from arkadia_client.protocol.table_commands import CharacterAdd, CharacterEdit
from arkadia_server.live import byte_budget
from arkadia_server.live.byte_budget import MIB
from arkadia_server.live.campaign_registry import CampaignRegistry
from arkadia_server.live.campaign_runner import IdempotencyKey
from arkadia_server.refusals import Refusal
from arkadia_server.store.compression import decompress
from arkadia_server.store.opening import open_store
from arkadia_server.store.sqlite.folder import FILE
from tests.support.postgres import fresh_database, sql
from tests.support.servers import Server
from tests.support.sockets import Wire

NO_COMMAND_LIMIT = 10_000  # so that only the bytes can refuse
LONG = "🎲" * 97
HEAVY = {
    **{
        kind: [{"label": f"{LONG}{n}", "value": 1, "always": False} for n in range(30)]
        for kind in ("talents", "conditions")
    },
    "counters": [{"name": f"{LONG}{n}"} for n in range(30)],
}
MODIFIERS = [{"kind": "circumstance", "label": "é" * 300, "value": 1}] * 32


@pytest.fixture(
    scope="module", params=["sqlite", pytest.param("postgres", marks=pytest.mark.chaos)]
)
def limited(request, cluster_url):
    with fresh_database(cluster_url) as url:
        database = url if request.param == "postgres" else None
        with Server(database=database, rate_limit=NO_COMMAND_LIMIT) as server:
            yield server.start()


def stored_bytes(server, campaign):
    """Before compression, which would hide a flood of text that repeats."""
    query = f"SELECT event, gm_entry FROM events WHERE campaign = '{campaign}'"
    if server.database:
        rows = sql(server.database, query)
    else:
        with closing(sqlite3.connect(server.data / FILE)) as file:
            rows = file.execute(query).fetchall()
    return sum(len(msgspec.msgpack.encode(decompress(*row))) for row in rows)


def upload(seat, sheets):
    content = json.dumps(sheets, ensure_ascii=False).encode()
    return seat.request("POST", "characters/import", content=content)


def crowd(size, **fields):
    return [{"name": f"Garde {n}", **fields} for n in range(size)]


def until_refused(attempt):
    """The problem. `attempt` takes a number that changes, and gives a response."""
    for n in range(300):
        if not (response := attempt(n)).is_success:
            assert n > 0, response.text
            return response.json()
    raise AssertionError("never refused")


def edits(seat):
    character = seat.send("character.add", name="Lourde", **HEAVY)["id"]
    return lambda n: {"type": "character.edit", "character": character, "armour": n % 2 + 1}


def send(seat, command, **more):
    return seat.attempt(command.pop("type"), **command, **more)


def by_imports(seat):
    return until_refused(lambda n: upload(seat, crowd(500, armour=n)))


def by_edits(seat):
    edit = edits(seat)
    return until_refused(lambda n: send(seat, edit(n)))


def by_batches(seat):
    edit = edits(seat)
    return until_refused(lambda _: seat.attempt("batch", commands=[*map(edit, range(9))]))


def heavy_test(seat):
    character = seat.send("character.add", name="Lys")["id"]
    return {"character": character, "skill": "FOR", "modifiers": MODIFIERS}


def by_blind_rolls(seat):
    test = heavy_test(seat)
    return until_refused(lambda _: seat.attempt("roll.test", visibility="blind", **test))


def by_the_websocket(seat):
    test = heavy_test(seat)
    with Wire(seat) as wire:
        wire.hello()
        replies = (wire.command("roll.test", **test)[-1] for _ in range(300))
        return next(reply["error"] for reply in replies if "error" in reply)


@pytest.mark.parametrize(
    "flood", [by_imports, by_edits, by_batches, by_blind_rolls, by_the_websocket]
)
def test_a_flood_is_stopped_and_the_others_play_on(limited, flood):
    gm = limited.create_campaign()
    ana, bob = gm.add_seat("Ana"), gm.add_seat("Bob")
    problem = flood(ana)
    assert problem["code"] == "rate_limited"
    assert "limit of 2 MiB" in problem["detail"]
    assert "2 Mio" in problem["detail_fr"]
    assert MIB < stored_bytes(limited, gm.campaign) < 12 * MIB
    assert bob.send("character.add", name="Lourd", **HEAVY)
    assert gm.send("roll.damage", die=6)


def test_a_gm_imports_500_sheets_twice_and_rolls_on(limited):
    gm = limited.create_campaign()
    sheets = crowd(500, talents=[{"label": f"Talent {n}", "value": 1} for n in range(30)])
    for armour in 1, 2:
        assert upload(gm, [sheet | {"armour": armour} for sheet in sheets]).is_success
    assert gm.send("roll.damage", die=6)


@pytest.mark.chaos
def test_nodes_share_the_budget_and_a_restart_does_not_refill_it(postgres_url, start_server):
    one, two = (start_server(database=postgres_url, rate_limit=NO_COMMAND_LIMIT) for _ in "12")
    ana = one.create_campaign().add_seat("Ana")
    edit = edits(ana)
    batch = {"commands": [edit(n) for n in range(8)]}  # over a quarter of the budget
    first = ana.attempt("batch", id="a" * 16, **batch).json()
    until_refused(lambda n: ana.on([one, two][n % 2]).attempt("batch", **batch))
    assert stored_bytes(one, ana.campaign) < 6 * MIB
    one.restart()
    for node in one, two:
        assert ana.on(node).attempt("batch", **batch).status_code == 429
        assert ana.on(node).attempt("batch", id="a" * 16, **batch).json() == first
        assert ana.on(node).send("roll.damage", die=6)


def test_no_rate_limit_means_no_budget(gm):
    ana = gm.add_seat("Ana")
    edit = edits(ana)
    for _ in range(5):
        ana.send("batch", commands=[edit(n) for n in range(10)])


@pytest.fixture
async def registry(tmp_path, monkeypatch):
    """With a small budget, on a clock that only the test moves."""
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now, time=time.time)
    monkeypatch.setattr(byte_budget, "time", clock)
    monkeypatch.setattr(byte_budget, "PLAYER_BYTES", 100_000)
    store = await open_store(None, tmp_path)
    async with CampaignRegistry(store, rate_limit=NO_COMMAND_LIMIT).running() as running:
        running.clock = clock
        yield running
    await store.close()


async def gm_and_player(registry):
    campaign, issued = await registry.create_campaign("Brume")
    gm = await registry.enter(campaign, issued.token)
    return gm, await registry.enter(campaign, (await gm.add_seat("Ana", "player")).token)


async def accepted(seat, command):
    for n in range(300):
        try:
            await seat.send(command)
        except Refusal as refusal:
            return n, refusal.problem()
    raise AssertionError("never refused")


async def test_a_node_that_loads_the_campaign_knows_what_was_spent(registry):
    campaign, issued = await registry.create_campaign("Brume")
    token = (await (await registry.enter(campaign, issued.token)).add_seat("Ana", "player")).token
    ana, add = await registry.enter(campaign, token), CharacterAdd(name="Lourde", **HEAVY)
    first = await ana.send(add, key := IdempotencyKey("id", "digest"))
    await accepted(ana, add)
    for n in range(2 * byte_budget.PAGE):
        await ana.send(RollText(text="d20"), IdempotencyKey(f"{n}", "digest"))
    fresh = await CampaignRegistry(registry.store, rate_limit=1).enter(campaign, token)
    assert (await accepted(fresh, add))[0] == 0
    assert await fresh.send(add, key) == first


async def test_a_gm_may_pass_the_whole_budget_once_and_still_roll(registry, monkeypatch):
    monkeypatch.setattr(byte_budget, "GM_BYTES", 100_000)
    gm, _ = await gm_and_player(registry)
    times, problem = await accepted(gm, Batch(commands=[CharacterAdd(name="Ours", **HEAVY)] * 9))
    assert (times, problem["code"]) == (1, "rate_limited")
    assert await gm.send(RollText(text="d20"))


async def test_a_refusal_depends_on_nothing_hidden(registry):
    outcomes = []
    for secrets, dice in (0, "1d2"), (5, "100d1000"):
        gm, ana = await gm_and_player(registry)
        for _ in range(secrets):
            await gm.send(CharacterAdd(name="Ombre", hidden=True, **HEAVY))
        outcomes.append(await accepted(ana, RollText(text=dice, visibility="blind")))
    assert outcomes[0] == outcomes[1]


async def test_a_roll_is_not_refused_for_its_size_and_the_budget_refills(registry):
    _, ana = await gm_and_player(registry)
    for _ in range(2):
        [added] = await ana.send(CharacterAdd(name="Lourde", **HEAVY))
    rolls, problem = await accepted(ana, RollText(text="100d1000", label=LONG * 3))
    assert problem["code"] == "rate_limited"
    charged = ana.runner.budget._whole_at[ana.seat.id]
    assert rolls > 0
    assert charged > byte_budget.REFILL_SECONDS, "the last roll did not fit, and still passed"
    registry.clock.now = charged
    assert await ana.send(CharacterEdit(character=added.id, armour=1))


def test_a_players_import_that_can_never_fit_says_so(limited):
    gm = limited.create_campaign()
    ana = gm.add_seat("Ana")
    talents = [{"label": f"Talent {n}", "value": 1} for n in range(30)]
    assert upload(gm, crowd(500, owner=ana.id, talents=talents)).is_success
    assert "in parts" in upload(ana, crowd(500, armour=1)).json()["detail"]
    assert upload(ana, crowd(50, armour=1)).is_success


@pytest.mark.chaos
@pytest.mark.parametrize("store", ["sqlite", "postgres"])
def test_ten_seconds_of_imports_at_the_default_rate(start_server, postgres_url, store):
    server = start_server(database=postgres_url if store == "postgres" else None, rate_limit=None)
    gm = server.create_campaign()
    ana, bob = gm.add_seat("Ana"), gm.add_seat("Bob")

    def on_disk():
        if server.database:
            return sql(postgres_url, "SELECT pg_database_size(current_database())")[0][0]
        return sum(file.stat().st_size for file in server.data.iterdir())

    def flood(_):
        for n in count():
            if time.monotonic() > end:
                return
            upload(ana, crowd(500, armour=n % 9))

    before, end = on_disk(), time.monotonic() + 10
    with ThreadPoolExecutor(8) as threads:
        flooding = threads.map(flood, range(8))
        while time.monotonic() < end:
            assert bob.attempt("roll.damage", die=6).status_code in (200, 429)
        list(flooding)
    grown = (on_disk() - before) / MIB
    rolls = [
        entry for entry in bob.get("feed", limit=1000, before="end")["entries"] if "roll" in entry
    ]
    assert grown < 20
    assert len(rolls) > 20
