import asyncio

import pytest

from arkadia_server.records import Head
from arkadia_server.store.group_commit import Append, GroupCommit


@pytest.mark.parametrize(
    ("crowd", "sizes"), [(38, [1, 32, 5]), (513, [1, 256, 128, 64, 32, 32])], ids=["few", "many"]
)
async def test_a_crowd_is_committed_in_order_in_few_groups(crowd, sizes):
    groups, busy = [], []

    async def commit(appends, deadline):
        await asyncio.sleep(0)
        groups.append([append.campaign for append in appends])
        busy.append(commits.is_busy())
        return groups[-1]

    commits = GroupCommit(commit, writers=1)
    campaigns = [str(number) for number in range(crowd)]
    appends = (commits.append(Append(id, Head(), [], [])) for id in campaigns)
    assert all(await asyncio.gather(*appends))
    assert [len(group) for group in groups] == sizes
    assert [campaign for group in groups for campaign in group] == campaigns
    assert busy == [False] + [True] * (len(sizes) - 1)
