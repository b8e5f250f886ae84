"""Opening the store for one command, and naming it, so that nobody works on the wrong one."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from arkadia_server.cli.failure import Failure
from arkadia_server.cli.terminal import Terminal
from arkadia_server.config import Config
from arkadia_server.store.backups.listing import name_of
from arkadia_server.store.interface import StoreInUse
from arkadia_server.store.opening import Store, open_sql_store

LISTED = 20


def place_of(config: Config) -> str:
    if config.database:
        from arkadia_server.store.postgres.address import parse

        return f"PostgreSQL at {parse(config.database).place}"
    return f"the store in {config.data.absolute()}"


@asynccontextmanager
async def opened(config: Config, *, reading: bool = False) -> AsyncIterator[Store]:
    try:
        store = await open_sql_store(
            config.database, config.data, state=config.state, reading=reading
        )
    except StoreInUse:
        raise Failure(
            f"Another Arkadia process is using {config.data}. Go through it, with --link and the"
            " host's link, or stop it."
        ) from None
    try:
        yield store
    finally:
        await store.close()


async def shown_name(store: Store, campaign: str) -> str:
    return Terminal().spell(await name_of(store, campaign))


async def require_campaign(store: Store, campaign: str, place: str) -> None:
    campaigns = await store.campaigns()
    if campaign not in campaigns:
        listed = [f"\n  {each}  {await shown_name(store, each)}" for each in campaigns[-LISTED:]]
        others = f" Give a campaign's id:{''.join(listed)}" if listed else ""
        raise Failure(f"There is no campaign {campaign} in {place}.{others}")
