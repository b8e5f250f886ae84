"""Deleting a campaign's rows, in a transaction that has lifted the guard."""

from sqlalchemy import Delete, Table, bindparam, delete, literal_column, select

from arkadia_server.store import statements as sql
from arkadia_server.store.database import Transaction
from arkadia_server.store.index.chunks import DROP, KEYS
from arkadia_server.store.index.format import index_key
from arkadia_server.store.pairings import DROP_PAIRINGS
from arkadia_server.store.query import Query
from arkadia_server.store.schema import (
    campaigns,
    events,
    joins,
    presence,
    subjects,
    tokens,
    uploads,
)

AT_ONCE = 5000  # events a statement, so that each ends well within its time limit


def _of_campaign(table: Table) -> Delete:
    return delete(table).where(*sql.given(table.c.campaign))


_LOG = (events, subjects)
_ALL = [Query(_of_campaign(table)) for table in _LOG]
_AFTER = [Query(_of_campaign(t).where(t.c.position > bindparam("after"))) for t in _LOG]
_EVENTS_WITHIN, _SUBJECTS_WITHIN = (
    Query(_of_campaign(t).where(*sql.within(t.c.position))) for t in _LOG
)
_FURTHER = Query(
    select(events.c.position)
    .where(*sql.given(events.c.campaign), events.c.position > bindparam("after"))
    .order_by(events.c.position)
    .limit(literal_column("1"))
    .offset(literal_column(str(AT_ONCE)))
)
_BESIDE_THE_LOG = [
    Query(delete(campaigns).where(campaigns.c.id == bindparam("campaign"))),
    *(Query(_of_campaign(table)) for table in (tokens, joins, presence, uploads)),
    DROP_PAIRINGS,
]


async def drop_within(transaction: Transaction, campaign: str, after: int, until: int) -> None:
    for start in range(after, until, AT_ONCE):
        end = min(start + AT_ONCE, until)
        await transaction.fetch(_EVENTS_WITHIN, campaign=campaign, after=start, until=end)
    await transaction.fetch(_SUBJECTS_WITHIN, campaign=campaign, after=after, until=until)


async def drop_after(transaction: Transaction, campaign: str, after: int) -> None:
    """From 0, also rows whose position is damaged."""
    while further := await transaction.fetch(_FURTHER, campaign=campaign, after=after):
        await transaction.fetch(_EVENTS_WITHIN, campaign=campaign, after=after, until=further[0][0])
    for statement in _AFTER if after else _ALL:
        await transaction.fetch(statement, campaign=campaign, after=after)


async def drop_all_but_the_log(transaction: Transaction, campaign: str) -> None:
    for statement in _BESIDE_THE_LOG:
        await transaction.fetch(statement, campaign=campaign)
    keys = {key for (key,) in await transaction.fetch(KEYS, prefix=campaign)}
    for key in sorted(keys | {index_key(campaign)}):
        await transaction.lock(f"index {key}")
        await transaction.fetch(DROP, campaign=key)
