"""Living with a synchronous standby, which may be absent.

A commit that waits for one keeps its backend after we hang up, and stays unseen. If that backend
is ended, as by a restart, the commit becomes visible although no standby has it.
"""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Iterable, Sequence

from arkadia_server.store.database import Row
from arkadia_server.store.interface import StandbyAbsent, StoreUnavailable

SETTING_SECONDS = 1.0  # for which "no standby is named" is believed

# A database whose default is to acknowledge sooner is overruled; a stricter one is not.
DURABLY = (
    "CASE WHEN current_setting('synchronous_commit') NOT IN ('on', 'remote_apply')"
    " THEN set_config('synchronous_commit', 'on', true) END"
)
# For what a failover may lose, which then never waits for a standby.
HASTILY = "set_config('synchronous_commit', 'off', true)"

_IS_NAMED = "SELECT current_setting('synchronous_standby_names') <> '' AND NOT pg_is_in_recovery()"
_IS_ALONE = f"{_IS_NAMED} AND NOT EXISTS (SELECT FROM pg_stat_replication)"
# Any role sees what its own backends wait for.
_IS_STUCK = """SELECT EXISTS (SELECT FROM pg_stat_activity
    WHERE wait_event = 'SyncRep' AND query_start < now() - interval '1 second')"""
# A standby that has this commit has every earlier one. Only a logged write waits for it, so this
# rewrites an expired join of no campaign: one of several, so that nodes seldom queue on it.
_MARK = f"""INSERT INTO joins (campaign, id, ticket_hash, name, expires)
    VALUES ('', (pg_backend_pid() % 64)::text, '', '', 0)
    ON CONFLICT (campaign, id) DO UPDATE SET expires = 0 RETURNING {DURABLY}"""

log = logging.getLogger(__name__)

Run = Callable[[str, Iterable[object]], Awaitable[Sequence[Row]]]


class Standby:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._loop = asyncio.get_running_loop()
        self._may_be_absent = True
        self._is_absent = False
        self._unnamed_at = -math.inf
        self._confirming = asyncio.Lock()
        self._begun = self._confirmed = self._failures = 0

    def doubt(self) -> None:
        """After a failure: a commit may be waiting, or the server may be another."""
        self._may_be_absent, self._unnamed_at = True, -math.inf

    async def require_present(self) -> None:
        """Before a write. While an earlier commit waits, it would only use up another backend."""
        if not self._may_be_absent:
            return
        [(is_stuck,)] = await self._run(_IS_STUCK, ())
        if is_stuck and not self._is_absent:
            log.error("commits are waiting for the synchronous standby: writes are refused")
        elif self._is_absent and not is_stuck:
            log.warning("commits no longer wait for the synchronous standby")
        self._may_be_absent = self._is_absent = is_stuck
        if is_stuck:
            raise StandbyAbsent("the synchronous standby is not answering")

    async def require_connected(self) -> None:
        """For `/healthz`, which must know before any commit has had to wait."""
        [(is_alone,)] = await self._run(_IS_ALONE, ())
        if is_alone:
            self.doubt()
            raise StandbyAbsent("the synchronous standby is not connected")
        await self.require_present()

    async def wait_for_commits(self) -> None:
        """Until the standby, if one is named, has all that was visible when this was called.

        Concurrent calls share a commit, or its failure.
        """
        if self._loop.time() - self._unnamed_at < SETTING_SECONDS:
            return
        begun, failures = self._begun, self._failures
        async with self._confirming:
            if self._confirmed > begun:
                return
            if self._failures != failures:
                raise StoreUnavailable("the standby did not confirm the log")
            self._begun += 1
            try:
                await self._confirm()
            except StoreUnavailable:
                self._failures += 1
                raise
            self._confirmed = self._begun

    async def _confirm(self) -> None:
        [(is_named,)] = await self._run(_IS_NAMED, ())
        if is_named:
            await self.require_present()
            await self._run(_MARK, ())
        else:
            self._unnamed_at = self._loop.time()
