"""`arkadia erase`."""

import asyncio
import sys

from arkadia_client.protocol.answers import Erased
from arkadia_rules.text import fold
from arkadia_server.cli.failure import Failure
from arkadia_server.cli.stores import opened, place_of, require_campaign
from arkadia_server.cli.terminal import Terminal
from arkadia_server.config import Config
from arkadia_server.live.campaign_registry import CampaignRegistry
from arkadia_server.live.erasing import erase_campaign
from arkadia_server.store.backups.listing import name_of


def erase(campaign: str, config: Config, *, backups: bool = False, yes: bool = False) -> None:
    place = place_of(config)

    async def find() -> str:
        async with opened(config, reading=True) as store:  # which creates no store by mistake
            if not backups:  # they may outlive their campaign
                await require_campaign(store, campaign, place)
            return await name_of(store, campaign)

    async def run() -> Erased:
        async with opened(config) as store:
            return await erase_campaign(CampaignRegistry(store), config, campaign, backups=backups)

    name = asyncio.run(find())
    if not yes:
        confirm(name, place)
    report(asyncio.run(run()), name, place)


def confirm(name: str, place: str) -> None:
    """Only on a terminal: a script has already named the campaign by its whole id."""
    if sys.stdin.isatty():
        typed = input(
            Terminal().spell(f"This erases “{name}” from {place}, for good. Type its name:") + " "
        )
        if fold(typed.strip()) != fold(name):
            raise Failure("That is not its name. Nothing was erased.")


def report(erased: Erased, name: str, place: str) -> None:
    print(Terminal().spell(f"Erased “{name}” from {place}."))
    looked = erased["backups_erased"]
    for folder, count in looked.items():
        if count:
            print(f"Erased {count} backup file{'' if count == 1 else 's'} of it in {folder}")
    if not looked:
        print("No backup was erased.")
    elif not any(looked.values()):
        print(f"No backup was erased: there is none of it in {' or '.join(looked)}")
        print("If they are kept elsewhere, run this again with ARKADIA_BACKUPS set to that folder.")
    if copies := erased["copies_left"]:
        print("These copies of the whole store, set aside after an accident, may still hold it.")
        print("Delete them once the other campaigns are well:", *copies, sep="\n  ")
