"""`arkadia check` and `arkadia backup` read a store of schema 0001, and leave it so."""

import asyncio

import pytest

from arkadia_server.store.sqlite.folder import FILE
from tests.support.damage import replaced, store_as_0001, tamper
from tests.support.histories import generated
from tests.support.postgres import sql


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_check_and_backup_before_a_migration(kind, arkadia, request, tmp_path):
    database = request.getfixturevalue("postgres_url") if kind == "postgres" else None
    table, data, file = generated(1, 10), tmp_path / "data", tmp_path / "backup"
    store = ("--database", database) if database else ("--data", data)
    campaigns = {table.state.campaign.id: (table.records, table.tokens)}
    asyncio.run(store_as_0001(database, data, campaigns))

    def stored():
        return sql(database, "TABLE alembic_version") if database else (data / FILE).read_bytes()

    before = stored()
    assert "all sound" in arkadia("check", *store).out
    assert arkadia("backup", file, *store).code == 0
    assert stored() == before
    restored = arkadia("restore", file, "--data", tmp_path / "new")
    assert f"({table.head.position} events): added" in restored.out

    change = replaced(database, "gm_entry", '"at":"2', '"at":"1')
    tamper(database, data, f"UPDATE events SET {change} WHERE position = {table.head.position}")
    checked, good = arkadia("check", *store), file.read_bytes()
    assert checked.code == 1
    assert table.state.campaign.name in checked.out
    assert (arkadia("backup", file, *store).code, file.read_bytes()) == (1, good)
