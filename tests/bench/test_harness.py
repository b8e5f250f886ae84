"""The benchmarks' parts still fit the server. Nothing here is timed."""

from xml.etree import ElementTree

import pytest

from tests.bench import __main__ as command
from tests.bench import load
from tests.bench.campaigns import Campaign
from tests.bench.chart import chart
from tests.bench.contenders import ArkadiaSeat, asking, opened, party
from tests.bench.figures import Figure, Row, Target, table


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
        "| 1,100 rolls/s (900–1,230) | usual: 1,000 rolls/s | 1.10 × | ≥ 1.2 ×: **missed** |"
    )
    assert not row._replace(target=Target("≥", 1.1)).missed
    assert "1,100 rolls/s" in ElementTree.fromstring(chart([row])).itertext()


def test_the_docs_have_a_place_for_each_benchmark():
    page = (command.DOCS / "performance.md").read_text("utf-8")
    assert [name for name in command.BENCHMARKS if f"<!-- {name} -->" not in page] == []
