"""`arkadia restore`."""

import asyncio
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import IO

from arkadia_client.protocol.answers import RestoredCampaign, RestoreOutcome
from arkadia_server.cli.failure import Failure
from arkadia_server.cli.progress import progress
from arkadia_server.cli.second_core import is_long, on_second_core
from arkadia_server.cli.stores import opened, place_of
from arkadia_server.cli.terminal import Terminal
from arkadia_server.config import Config
from arkadia_server.live.campaign_registry import CampaignRegistry
from arkadia_server.live.restoring import restore_campaigns
from arkadia_server.store.backups.checking import CheckedCampaign, checked_backup
from arkadia_server.store.backups.entries import are_entries_sound
from arkadia_server.store.backups.reading import chunks_of

OUTCOMES: dict[RestoreOutcome, str] = {
    "added": "added",
    "updated": "brought up to date",
    "unchanged": "unchanged, since the store already has all of it",
    "replaced": "replaced",
    "mended": "mended",
}


def restore(
    file: Path,
    config: Config,
    *,
    replace: bool = False,
    mend: bool = False,
    campaign: str | None = None,
) -> None:
    try:
        with file.open("rb") as source:
            restored = asyncio.run(_restore(source, config, replace, mend, campaign))
    except OSError as error:
        raise Failure(f"Cannot read {file}: {error.strerror}.") from None
    report(restored, place_of(config))
    if any(each["outcome"] == "added" for each in restored):
        print("Every seat's link works as before, at this server's address.")
        print(
            "The host key is in no backup: `arkadia serve` prints the host's link for this store."
        )


def report(restored: list[RestoredCampaign], place: str) -> None:
    changed = sum(each["outcome"] != "unchanged" for each in restored)
    print(f"Restored {changed:,} campaign{'' if changed == 1 else 's'} into {place}.")
    for each in restored:
        name = Terminal().spell(each["name"])
        print(f"  {name} ({each['events']:,} events): {OUTCOMES[each['outcome']]}.")
        if each["outcome"] == "mended":
            print(f"    Later entries kept: {each['later']:,}. Lost for good: {each['lost']:,}.")
        elif each["saved_as"]:
            print(f"    Entries that left the campaign: {each['lost']:,}.")
            print(f"    What it replaced is in {each['saved_as']}")
        if lost := each.get("lost_pictures"):
            print(f"    Pictures that are lost, unless another backup has them: {lost:,}.")


async def _restore(
    source: IO[bytes], config: Config, replace: bool, mend: bool, only: str | None
) -> list[RestoredCampaign]:
    async with AsyncExitStack() as stack:
        campaigns = await _checked(stack, source, config)
        store = await stack.enter_async_context(opened(config))
        with progress("Restoring") as tell:
            return await restore_campaigns(
                CampaignRegistry(store),
                config,
                campaigns,
                replace=replace,
                mend=mend,
                only=only,
                progress=tell,
            )


async def _checked(
    stack: AsyncExitStack, source: IO[bytes], config: Config
) -> list[CheckedCampaign]:
    with progress("Checking") as tell:
        if is_long(file := Path(source.name)):
            with suppress(Exception), on_second_core(are_entries_sound, file) as are_sound:
                checking = checked_backup(chunks_of(source), config.state, tell, entries=False)
                async with AsyncExitStack() as attempt:
                    campaigns = await attempt.enter_async_context(checking)
                    if are_sound():
                        stack.push_async_exit(attempt.pop_all())
                        return campaigns
            source.seek(0)
        return await stack.enter_async_context(
            checked_backup(chunks_of(source), config.state, tell)
        )
