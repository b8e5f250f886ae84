"""`backup`, `restore` and `erase` with --link: through a running server, in place of a store."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from arkadia_client import Host, Seat
from arkadia_client.errors import ArkadiaError
from arkadia_client.links import split_host_link
from arkadia_client.protocol.answers import Erased, RestoredCampaign
from arkadia_server.cli import backup as backing_up
from arkadia_server.cli import erase as erasing
from arkadia_server.cli import restore as restoring
from arkadia_server.cli.failure import Failure
from arkadia_server.cli.progress import progress
from arkadia_server.cli.terminal import failure
from arkadia_server.store.backups.lines import Header

T = TypeVar("T")


def backup(file: Path, link: str, campaign: str | None, *, salvage: bool, force: bool) -> None:
    """A GM's link names its campaign. The host's link needs `campaign`."""

    async def download() -> AsyncIterator[bytes]:
        if campaign:
            async with Host(link) as host:
                async for chunk in host.backup(campaign, salvage=salvage):
                    yield chunk
        else:
            async with Seat(link) as gm:
                async for chunk in gm.backup():
                    yield chunk

    async def run() -> None:
        await backing_up.save(_with_progress(download()), file, _place_of(link), force=force)

    _run(run())


def restore(file: Path, link: str, *, replace: bool, mend: bool, campaign: str | None) -> None:
    async def run() -> list[RestoredCampaign]:
        async with Host(link) as host:
            with progress("Sending", "bytes") as tell:
                return await host.restore(
                    file, replace=replace, mend=mend, campaign=campaign, progress=tell
                )

    try:
        restored = _run(run())
    except OSError as error:
        raise Failure(f"Cannot read {file}: {error.strerror}.") from None
    restoring.report(restored, _place_of(link))


def erase(campaign: str, link: str, *, backups: bool, yes: bool) -> None:
    async def find() -> tuple[str, str]:
        async with Host(link) as host:
            names = {each["id"]: each["name"] for each in await host.campaigns()}
        return names.get(campaign) or campaign, _place_of(link)

    async def run() -> Erased:
        async with Host(link) as host:
            return await host.erase(campaign, backups=backups)

    name, place = _run(find())
    if not yes:
        erasing.confirm(name, place)
    erasing.report(_run(run()), name, place)


async def _with_progress(chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """A backup's first line gives its number of events, and each is a line."""
    start, lines, total = b"", 0, 0
    with progress("Downloading") as tell:
        async for chunk in chunks:
            lines += chunk.count(b"\n")
            if not total:
                start += chunk
                total = _announced(start) if lines else 0
            if total:
                tell(min(lines, total), total)
            yield chunk


def _announced(start: bytes) -> int:
    try:
        return sum(msgspec.json.decode(start.partition(b"\n")[0], type=Header).events.values())
    except msgspec.DecodeError:
        raise Failure("The server's answer is not a backup.") from None


def _place_of(link: str) -> str:
    return f"the server at {split_host_link(link)[0]}"


def _run(work: Coroutine[Any, Any, T]) -> T:
    try:
        return asyncio.run(work)
    except ArkadiaError as error:
        raise failure(str(error)) from None
