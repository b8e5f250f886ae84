import asyncio

from arkadia_server.records import Head
from arkadia_server.store.group_commit import GROUP_APPENDS, Append, GroupCommit


async def test_a_crowd_shares_bounded_commits_in_order_and_a_lull_comes_after_them():
    groups = []

    async def commit(appends, deadline):
        await asyncio.sleep(0)
        groups.append([append.campaign for append in appends])
        return groups[-1]

    commits = GroupCommit(commit, writers=1)
    campaigns = [str(number) for number in range(1 + GROUP_APPENDS + 5)]
    crowd = [asyncio.create_task(commits.append(Append(id, Head(), [], []))) for id in campaigns]
    await crowd[0]
    await commits.lull()
    assert groups == [campaigns[:1], campaigns[1:-5], campaigns[-5:]]
    assert all(await asyncio.gather(*crowd))
