"""No dice key is used twice, and nothing ordinary renews one. Nodes run in this process."""

import shutil
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from arkadia_client.protocol.roll_commands import RollDamage
from arkadia_server.campaign.decoding import decode_event
from arkadia_server.campaign.events import KeysRenewed
from arkadia_server.config import Config
from arkadia_server.live import log_follower
from arkadia_server.live.campaign_registry import CampaignRegistry
from arkadia_server.live.erasing import erase_campaign
from arkadia_server.live.rollback_watch import RollbackWatch
from arkadia_server.live.witnesses import Witnesses
from arkadia_server.store.interface import StoreUnavailable
from arkadia_server.store.opening import open_store
from tests.support.backups import put, taken
from tests.support.postgres import sql
from tests.support.rollbacks import copy_data, copy_folder

on_sqlite = pytest.mark.parametrize("site", ["sqlite"], indirect=True)
on_postgres = pytest.mark.parametrize("site", ["postgres"], indirect=True)


class Site:
    """One store and one campaign. It fails on any key that a roll has already disclosed."""

    def __init__(self, folder, database):
        self.folder, self.database, self.data = folder, database, folder / "data"
        self.campaign = self.token = None
        self.disclosed = set()

    @asynccontextmanager
    async def node(self, state="state"):
        """With no `state`, it is a release that had no witnesses."""
        store = await open_store(self.database, self.data)
        witnesses = Witnesses(store, self.folder / state) if state else None
        try:
            async with CampaignRegistry(store, witnesses=witnesses).running() as registry:
                watch = RollbackWatch(registry, witnesses)
                if witnesses:
                    await watch.look()
                if not self.campaign:
                    self.campaign, (_, self.token) = await registry.create_campaign("Les Cendres")
                yield SimpleNamespace(registry=registry, look=watch.look, store=store)
        finally:
            await store.close()

    async def roll(self, node):
        access = await node.registry.enter(self.campaign, self.token, to_read=False)
        [record] = await access.send(RollDamage(die=20))
        key = decode_event(record.event).fact.roll.proof.key
        assert key not in self.disclosed, "a dice key was used twice"
        self.disclosed.add(key)

    async def renewals(self, node):
        records = await node.store.records(self.campaign, 0, 100)
        return sum(isinstance(decode_event(each.event).fact, KeysRenewed) for each in records)

    async def evening(self, state="state", rolls=1):
        """Start a node, roll, and stop it. Gives how many renewals the log then holds."""
        async with self.node(state) as node:
            for _ in range(rolls):
                await self.roll(node)
            return await self.renewals(node)

    def cut_log(self, length):
        """What a snapshot of PostgreSQL's disk does: the same tables, with fewer rows."""
        sql(self.database, "ALTER TABLE events DISABLE TRIGGER ALL")
        sql(self.database, "DELETE FROM events WHERE position > $1", length)


@pytest.fixture(params=["sqlite", "postgres"])
def site(request, tmp_path):
    is_shared = request.param == "postgres"
    return Site(tmp_path, request.getfixturevalue("postgres_url") if is_shared else None)


async def test_an_upgrade_a_restart_and_a_new_node_renew_nothing(site):
    for state in (None, "state", "state", "another node", "state"):
        assert await site.evening(state) == 0


async def test_an_older_copy_renews_once_and_again_if_the_renewal_is_lost(site):
    await site.evening()
    put_back = copy_data(site)
    await site.evening()
    for _ in range(2):
        put_back()
        assert await site.evening() == 1
    assert await site.evening() == 1


@on_sqlite
async def test_a_copy_from_before_the_upgrade_or_from_a_lost_branch(site):
    await site.evening(None)
    before_upgrade = copy_data(site)
    await site.evening()
    before_upgrade(in_place=True)
    assert await site.evening() == 1
    first_branch = copy_data(site)
    await site.evening()
    before_upgrade(in_place=True)
    assert await site.evening() == 1
    first_branch(in_place=True)
    assert await site.evening() == 2


async def test_moved_data_keeps_its_keys_only_if_its_node_vouches(site):
    await site.evening()
    copy_data(site)()
    assert await site.evening() == 0
    put_back = copy_data(site)
    await site.evening()
    put_back()
    assert await site.evening("another machine") == 1
    assert await site.evening("another machine") == 1
    assert await site.evening() == 1  # its mark is lost, but that renewal has answered for it


@on_sqlite
@pytest.mark.parametrize("in_place", [False, True])
async def test_a_state_folder_that_was_put_back_too_cannot_vouch(site, in_place):
    await site.evening()
    put_data_back, put_state_back = copy_data(site), copy_folder(site.folder / "state")
    await site.evening()
    put_data_back()
    put_state_back(in_place=in_place)
    assert await site.evening() == 1


@on_sqlite
async def test_a_campaign_that_slept_through_an_unvouched_move_is_renewed_later(site):
    await site.evening()
    put_back = copy_data(site)
    await site.evening()
    put_back()
    assert await site.evening("another machine", rolls=0) == 0
    site.data = site.data.rename(site.folder / "elsewhere")
    assert await site.evening("another machine") == 1


@on_sqlite
async def test_other_events_that_bring_the_log_to_the_same_length(site):
    await site.evening()
    put_back = copy_data(site)
    await site.evening(rolls=2)
    put_back(in_place=True)
    lost, site.disclosed = site.disclosed, set()
    await site.evening(None, rolls=2)
    site.disclosed |= lost
    assert await site.evening() == 1


@on_sqlite
async def test_a_mark_outlives_its_campaign_and_does_not_name_it(site):
    await site.evening()
    put_back = copy_data(site)
    async with site.node() as node:
        await site.roll(node)
        config = Config(state=site.folder / "state", backups=site.folder / "backups")
        await erase_campaign(node.registry, config, site.campaign, backups=True)
    for file in (site.folder / "state/marks").iterdir():
        assert site.campaign not in file.name + file.read_text()
    put_back(in_place=True)
    assert await site.evening() == 1


@on_sqlite
async def test_a_garbled_mark_renews_once(site):
    await site.evening()
    [mark] = [each for each in (site.folder / "state/marks").iterdir() if each.name != "node"]
    mark.write_bytes(b"\xff garbled")
    assert [await site.evening(), await site.evening()] == [1, 1]


@on_sqlite
async def test_a_node_that_cannot_keep_marks_serves_and_never_vouches(site, caplog):
    (site.folder / "state").write_text("a file is in the way")
    assert [await site.evening(), await site.evening()] == [0, 0]
    assert "Set ARKADIA_STATE" in caplog.text
    put_back = copy_data(site)
    await site.evening()
    put_back()
    assert await site.evening() == 1


@on_sqlite
async def test_marks_that_are_deleted_while_serving_are_written_again(site):
    await site.evening()
    put_back = copy_data(site)
    async with site.node() as node:
        shutil.rmtree(site.folder / "state")
        await site.roll(node)
    put_back(in_place=True)
    assert await site.evening() == 1


@on_postgres
async def test_a_node_cannot_vouch_for_what_another_showed(site):
    await site.evening("a")
    await site.evening("b")
    put_back = copy_data(site)
    await site.evening("a")
    put_back()
    assert await site.evening("b") == 1
    assert await site.evening("a") == 1
    copy_data(site)()
    async with site.node("a"):
        assert await site.evening("b") == 1


@on_postgres
async def test_a_node_that_starts_renews_before_another_takes_a_roll(site):
    await site.evening("a", rolls=2)
    site.cut_log(3)
    async with site.node("a"):
        assert await site.evening("b") == 1


@on_postgres
async def test_a_worker_heeds_the_mark_of_another_before_it_rolls(site):
    async with site.node() as idle:
        await site.roll(idle)
        await site.evening()
        site.cut_log(3)
        await site.roll(idle)
        assert await site.renewals(idle) == 1


@on_postgres
async def test_data_that_moves_under_a_running_node_whose_peer_is_gone(site):
    async with site.node("a") as node:
        await site.evening("b")
        await site.roll(node)
        copy_data(site)()
        for _ in range(3):
            await node.look()
        await site.roll(node)
        for _ in range(3):
            await node.look()
        await site.roll(node)
        assert await site.renewals(node) == 1


async def test_a_database_that_hides_its_timeline(cluster, tmp_path):
    """As some providers do. A role that sees it may serve beside one that does not."""
    sql(cluster.url, "CREATE ROLE tenant LOGIN PASSWORD 'tenant'")
    sql(cluster.url, "GRANT ALL ON SCHEMA public TO tenant")
    sql(cluster.url, "REVOKE EXECUTE ON FUNCTION pg_control_system FROM PUBLIC")
    site = Site(tmp_path, f"{cluster.url}?user=tenant&password=tenant")
    assert [await site.evening(), await site.evening(), await site.evening("b")] == [0, 0, 0]
    async with site.node() as tenant:
        site.database, restricted = cluster.url, site.database
        async with site.node("b") as superuser:
            for node in (tenant, superuser):
                await node.look()
            assert len(await tenant.store.moves.stays()) == 1
    site.database = restricted
    cluster.restart()
    async with site.node("b"):
        assert await site.evening() == 0
    site.database = cluster.url
    site.cut_log(3)
    site.database = restricted
    cluster.restart()
    assert await site.evening("another machine") == 1


@on_sqlite
async def test_keys_from_elsewhere_are_renewed_after_an_interrupted_catch_up(site, monkeypatch):
    async with site.node() as home:
        await site.roll(home)
        site.data, start = site.folder / "friend", await home.store.head(site.campaign)
        async with site.node("the friend's state") as friend:
            await put(friend.store, await taken(home.store))
            await site.roll(friend)
            assert await put(home.store, await taken(friend.store)) == ["updated"]
        end, records = await home.store.head(site.campaign), home.store.records

        async def failing_after_one_page(campaign, after, limit):
            if after != start.position - 1:
                raise StoreUnavailable("no answer in time")
            return await records(campaign, after, limit)

        runner = home.registry.runner(site.campaign)
        runner.follower.needs_sync = True
        with monkeypatch.context() as patched:
            patched.setattr(log_follower, "CATCH_UP_PAGE", end.position - start.position + 1)
            patched.setattr(home.store, "records", failing_after_one_page)
            with pytest.raises(StoreUnavailable):
                await runner.refresh()
        await site.roll(home)
        assert await site.renewals(home) == 2  # the friend's, then this server's
