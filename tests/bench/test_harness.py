"""The benchmarks' parts still fit the server. Nothing here is timed."""

from xml.etree import ElementTree

import pytest

from tests.bench import __main__ as command
from tests.bench import load, publishing, races
from tests.bench.campaigns import Campaign
from tests.bench.chart import chart
from tests.bench.contenders import ArkadiaSeat, asking, opened, party
from tests.bench.figures import Figure, Row, Target, over_runs, table


async def test_the_load_reaches_every_viewer_and_notices_one_that_it_does_not(server):
    campaign, elsewhere = Campaign(), Campaign()
    async with opened(server.database) as store:
        await campaign.age(store, 100)
        await elsewhere.save(store)
    [played] = await load.connected([party(server, campaign)])
    for _ in range(8):
        await played.roll()
    assert len(load.taken([played])) == 8
    entries = asking(server, campaign.places[0]).get("feed", before="end", limit=8)["entries"]
    assert len({entry["roll"]["proof"]["nonce"] for entry in entries}) == 8

    await played.connect(ArkadiaSeat(server, elsewhere.places[0]))
    with pytest.raises(load.Broken, match="without the roll"):
        await played.roll(patience=0.2)
    played.close()


def test_a_row_shows_its_ratio_and_whether_that_meets_its_target():
    usual = {"usual": Figure([1000], "rolls/s")}
    row = Row("A & B", Figure([900, 1100, 1234], "rolls/s"), Target("≥", 1.2), usual)
    assert table([row]).endswith(
        "| 1,100 rolls/s (900–1,230) | usual: 1,000 rolls/s | 1.1 × | ≥ 1.2 ×: **missed** |"
    )
    assert not row._replace(target=Target("≥", 1.1)).missed
    assert "1,100 rolls/s" in ElementTree.fromstring(chart([row])).itertext()


def test_a_ratio_is_taken_within_each_run_and_their_median_is_judged():
    def run(ours, theirs):
        return [Row("A", Figure(ours, "ms"), Target("≤", 1.15), {"usual": Figure([theirs], "ms")})]

    [row] = over_runs([run([1, 2, 90], 1), run([3], 3), run([6], 4)])
    assert row.cells()[1:] == (
        *("3 ms (2–6)", "usual: 3 ms (1–4)"),
        *("1.5 × (1–2)", "≤ 1.15 ×: **missed**"),
    )


def test_indexing_that_falls_in_one_lap_is_charged():
    light = races.Lap([0.1] * 100, 1, 1, server_cpu_later=0, generator_cpu=0, indexed=0)
    heavy = light._replace(server_cpu_later=2, indexed=300)
    assert races.sustained_rate(races.pooled([light, heavy, light])) == 60


def test_the_docs_take_no_fewer_than_three_runs(capsys):
    with pytest.raises(SystemExit):
        command.options(["--docs", "--runs", "2"])
    assert "at least 3 runs" in capsys.readouterr().err


def test_a_benchmark_rewrites_its_own_rows_whatever_becomes_of_the_others(tmp_path, monkeypatch):
    seconds = iter([5, 9, 7])

    async def broken(bench):
        yield Row("Half done", Figure([1], "s"), Target("<", 2))
        raise load.Broken("a roll was lost")

    async def start(bench):
        yield Row("Aside", Figure([1], "s"))
        yield Row("Long but allowed", Figure([50], "s"), Target("<", 100), group="All")
        yield Row("Late", Figure([next(seconds)], "s"), Target("<", 6), group="All")

    before = (command.DOCS / "performance.md").read_text("utf-8")
    page = tmp_path / "performance.md"
    page.write_text(before, "utf-8")
    monkeypatch.setattr(command, "DOCS", tmp_path)
    monkeypatch.setitem(command.BENCHMARKS, "rolls", broken)
    monkeypatch.setitem(command.BENCHMARKS, "start", start)
    given = command.options(["rolls", "start", "--docs"])
    assert command.measure_each(None, given, "An abacus.") == ["rolls"]

    old, new = set(before.splitlines()), set(page.read_text("utf-8").splitlines())
    assert new - old == {
        "An abacus.",
        "| `start` | All, at worst: late | 7 s (5–9) |  |  | < 6 s: **missed** |",
    }
    assert {publishing.named_in(each) for each in old - new if each[0] == "|"} == {"start"}
