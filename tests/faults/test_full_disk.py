"""A disk that takes no more. A limit on the size of files stands in for it, and needs no mount."""

import asyncio
import resource
import signal
from functools import partial

import pytest

from tests.support.club import Evening, arkadia_after
from tests.support.postgres import sql
from tests.support.processes import eventually

# The first signal forbids writes past a file's first kilobytes, and the second allows them again.
FILLABLE = arkadia_after(
    "import resource as r, signal as s",
    "limit = lambda size: lambda *_: r.setrlimit(r.RLIMIT_FSIZE, (size, r.RLIM_INFINITY))",
    "s.signal(s.SIGUSR1, limit(16384)), s.signal(s.SIGUSR2, limit(r.RLIM_INFINITY))",
)


async def test_the_embedded_store_refuses_while_full_and_resumes_by_itself(start_server):
    server = start_server(command=FILLABLE)
    async with Evening([server]).checked() as evening:
        server.process.send_signal(signal.SIGUSR1)
        await eventually(lambda: len(evening.told("unavailable")) > 5, "`unavailable`")
        assert evening.gm.get("feed")["entries"]
        server.process.send_signal(signal.SIGUSR2)
    assert not any(history.closes for history in evening.histories)


@pytest.mark.chaos
async def test_postgresql_runs_out_of_room_for_its_journal(cluster, start_server, monkeypatch):
    evening = Evening([start_server(database=cluster.create_database())])
    [(offset,)] = sql(
        cluster.url, "SELECT (pg_walfile_name_offset(pg_current_wal_lsn())).file_offset"
    )
    room = (offset + 150_000, resource.RLIM_INFINITY)
    cluster.stop()
    with monkeypatch.context() as patch:
        limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, room)
        patch.setattr(cluster, "launch", partial(cluster.launch, preexec_fn=limit))
        cluster.start()

    async with evening.checked(pause=0.01):
        await eventually(lambda: "could not write to" in cluster.output, "the disk to fill")
        await eventually(lambda: evening.told("unavailable"), "`unavailable`")
        await asyncio.to_thread(cluster.crash)
        await asyncio.to_thread(cluster.start)
