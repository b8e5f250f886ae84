"""Connecting the terminal to a seat. It saves the last head seen, and warns if the log changed."""

import os
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import msgspec
import platformdirs

from arkadia_client import Alarm, Link, Mark, Table
from arkadia_client.errors import ArkadiaError, Refused
from arkadia_client.phrasing import Words
from arkadia_rules.messages import Message
from arkadia_server.cli.terminal import Terminal, failure

WARNING = Message("WARNING: {alarm}", "ATTENTION\u00a0: {alarm}")


def cause(error: ArkadiaError) -> Words:
    if isinstance(error, Refused):
        return Message(str(error), error.problem.get("detail_fr", str(error)))
    return str(error)


def state_folder() -> Path:
    return platformdirs.user_state_path("arkadia", appauthor=False)


def _mark_file(link: Link) -> Path:
    return state_folder() / "heads" / link.campaign


def _load_mark(link: Link) -> Mark | None:
    try:
        return msgspec.json.decode(_mark_file(link).read_bytes(), type=Mark)
    except (OSError, msgspec.DecodeError, UnicodeError):
        return None


def save_mark(table: Table) -> None:
    """Errors are ignored: without the file, the next run only cannot warn of a changed log."""
    path = _mark_file(table.http.link)
    draft = path.with_suffix(f".{os.getpid()}")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(msgspec.json.encode(table.mark))
        draft.replace(path)


def _warn(alarm: Alarm) -> None:
    Terminal(sys.stderr).say(WARNING.format(alarm=alarm.message), "bold red")


@asynccontextmanager
async def seat_session(
    link: str, on_online: Callable[[bool], None] | None = None
) -> AsyncIterator[Table]:
    try:
        mark = _load_mark(Link.parse(link))
        async with Table(link, mark=mark, on_alarm=_warn, on_online=on_online) as table:
            try:
                yield table
            finally:
                save_mark(table)
    except ArkadiaError as error:
        raise failure(cause(error)) from None
