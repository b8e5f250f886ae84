"""An index written by another release is never read, and is rebuilt with no step from the user."""

import asyncio
import secrets

import pytest

from arkadia_server.store.index import building, chunks, format
from arkadia_server.store.opening import migrate
from tests.store.test_opening import as_role
from tests.support.damage import store_as_0001
from tests.support.histories import generated, stored
from tests.support.postgres import sql


@pytest.fixture(params=["sqlite", "restricted role"])
def database(request):
    if request.param == "sqlite":
        yield None
        return
    url, role = request.getfixturevalue("postgres_url"), f"node_{secrets.token_hex(4)}"
    asyncio.run(migrate(url, None))
    sql(url, f"CREATE ROLE {role} LOGIN PASSWORD 'pw'")
    sql(url, f"GRANT SELECT, INSERT ON ALL TABLES IN SCHEMA public TO {role}")
    sql(url, f"GRANT UPDATE, DELETE ON joins, presence, indexed TO {role}")
    yield as_role(url, f"{role}:pw")
    sql(url, f"DROP OWNED BY {role}")
    sql(url, f"DROP ROLE {role}")


async def test_another_release_s_index_is_replaced(store, monkeypatch):
    table = generated(1, 10)
    campaign, head = await stored(store, table), table.head.position
    with monkeypatch.context() as older:
        older.setattr(format, "index_format", lambda: "older")
        await store.indexer.reach(campaign, head)

    async def reached():
        keys = f"{campaign} older", format.index_key(campaign)
        return [await chunks.reached(store.database.quick, key) for key in keys]

    assert await reached() == [head, 0]
    await store.indexer.reach(campaign, head)
    # A node of that release may still be reading its own, until play has left it behind.
    await store.indexer.drop_other_formats(campaign, head + building.BACKLOG - 1)
    assert await reached() == [head, head]
    await store.indexer.drop_other_formats(campaign, head + building.BACKLOG)
    assert await reached() == [0, head]


async def test_the_first_release_s_index_goes_and_its_grants_suffice(postgres_url, opened):
    table, role = generated(1, 10), f"node_{secrets.token_hex(4)}"
    await store_as_0001(postgres_url, None, {"old": (table.records, table.tokens)})
    for statement in (
        "INSERT INTO indexed (campaign, position) VALUES ('old', 5)",
        f"CREATE ROLE {role} LOGIN PASSWORD 'pw'",
        f"GRANT SELECT, INSERT ON ALL TABLES IN SCHEMA public TO {role}",
        f"GRANT UPDATE, DELETE ON joins, presence, indexed, rolls, marks TO {role}",
    ):
        sql(postgres_url, statement)
    await migrate(postgres_url, None)
    sql(postgres_url, f"GRANT SELECT, INSERT ON pictures, uploads TO {role}")
    assert not sql(postgres_url, "TABLE indexed")
    store, head = await opened(as_role(postgres_url, f"{role}:pw")), table.head.position
    await store.indexer.reach("old", head)
    index = await store.index("old", "gm", head)
    made = [record.position for record in table.records if b'"roll.made"' in record.event]
    assert [place.first for place in await index.rolls({}, 0, head, head)] == made
    await store.indexer.drop("old")
    assert not sql(postgres_url, "TABLE indexed")
    sql(postgres_url, f"DROP OWNED BY {role}")
    sql(postgres_url, f"DROP ROLE {role}")


def test_any_change_of_the_words_changes_the_format(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(format, "SOURCES", (*format.SOURCES, "some_words"))
    (tmp_path / "some_words").mkdir()
    formats = set()
    for source in ('HIT = "Hit"', 'HIT = "Struck"'):
        (tmp_path / "some_words" / "__init__.py").write_text(source)
        formats.add(format.index_format.__wrapped__())
    assert len(formats) == 2
