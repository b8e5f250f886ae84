"""`arkadia watch`."""

import asyncio
import sys
from contextlib import suppress

from arkadia_client import Update
from arkadia_client.narration import Cast
from arkadia_rules.messages import Message
from arkadia_server.cli.feed import FeedPrinter
from arkadia_server.cli.seat_session import save_mark, seat_session
from arkadia_server.cli.terminal import Terminal

SEATED = Message("{campaign}, as {seat} sees it", "{campaign}, depuis la place de {seat}")
OFFLINE = Message("Connection lost. Reconnecting…", "Connexion perdue. Reconnexion…")
ONLINE = Message("Connected. Ctrl+C stops.", "Connecté. Ctrl+C pour arrêter.")


def watch(link: str) -> None:
    with suppress(KeyboardInterrupt):
        asyncio.run(_watch(link))


def _report(online: bool) -> None:
    Terminal(sys.stderr).say(ONLINE if online else OFFLINE, "dim")


async def _watch(link: str) -> None:
    terminal = Terminal()
    async with seat_session(link, _report) as table:
        campaign = table.state["campaign"]["name"]
        terminal.say(SEATED.format(campaign=campaign, seat=table.seat["name"]), "bold")
        cast = Cast.of(table.state)
        for entry in table.recent:
            if entry["type"] == "seat.revoked":  # the state no longer names it
                cast.take(entry)
        feed = FeedPrinter(terminal, cast)
        for entry in table.recent:
            feed.print(Update(entry, verified=False))
        cast.settings = dict(table.state["campaign"]["settings"])
        save_mark(table)
        async for update in table.updates():
            feed.print(update)
            save_mark(table)
