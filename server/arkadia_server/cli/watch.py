"""`arkadia watch`."""

import asyncio
import sys
from contextlib import suppress

from arkadia_client import Update
from arkadia_rules.messages import Message
from arkadia_server.cli.feed import print_update
from arkadia_server.cli.session import remember, seat_session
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
        for entry in table.recent:
            print_update(terminal, Update(entry, verified=False))
        remember(table)
        async for update in table.updates():
            print_update(terminal, update)
            remember(table)
