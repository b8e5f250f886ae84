"""The statements that both stores share."""

from typing import Any

from sqlalchemy import (
    ColumnElement,
    Select,
    Text,
    bindparam,
    case,
    cast,
    delete,
    func,
    literal_column,
    null,
    select,
    union,
)

from arkadia_server.store.query import Query, for_each, insertion, insertion_if_new
from arkadia_server.store.schema import campaigns, events, joins, settings, subjects, tokens


def given(*columns: ColumnElement[Any]) -> list[ColumnElement[bool]]:
    """Each column equals the parameter of its own name."""
    return [column == bindparam(column.name) for column in columns]


def within(position: ColumnElement[int]) -> list[ColumnElement[bool]]:
    return [position > bindparam("after"), position <= bindparam("until")]


def _events(*columns: Any) -> Select[Any]:
    return select(*columns).where(*given(events.c.campaign)).order_by(events.c.position)


PING = Query(select(literal_column("1")))

ADD_SETTING = insertion_if_new(settings)
SETTING = Query(select(settings.c.value).where(*given(settings.c.name)))

ADD_CAMPAIGN = insertion(campaigns)
CAMPAIGNS = Query(select(campaigns.c.id).order_by(campaigns.c.created, campaigns.c.id))
SEED = Query(select(campaigns.c.seed).where(*given(campaigns.c.id)))

ADD_EVENT = insertion(events)
ADD_SUBJECT = insertion(subjects)

_head = (events.c.position, events.c.hash, events.c.public_head)
HEAD_AT = Query(select(*_head).where(*given(events.c.campaign, events.c.position)))
# One value a campaign, so that the plan can only be one step down the key for each.
_last = (
    select(cast(events.c.position, Text) + " " + events.c.hash + " " + events.c.public_head)
    .where(events.c.campaign == campaigns.c.id)
    .order_by(events.c.position.desc())
    .limit(literal_column("1"))
)
HEADS = for_each(select(campaigns.c.id, _last.scalar_subquery()), campaigns.c.id, "ids")

# Positions have no gaps, so a range bounds the work whatever the planner believes.
_range = within(events.c.position)
EVENTS = Query(_events(events.c.event).where(*_range))
RECORDS = Query(_events(events).where(*_range))
RECORDS_AT = for_each(_events(events), events.c.position, "positions")
RECEIPTED = Query(select(events).where(*given(events.c.campaign, events.c.seat, events.c.command)))
POSITIONS_ABOUT = Query(
    union(
        select(events.c.position).where(*given(events.c.campaign, events.c.id)),
        select(subjects.c.position).where(
            *given(subjects.c.campaign),
            subjects.c.subject == bindparam("id"),
            subjects.c.position > bindparam("after"),
        ),
    )
)


class Views:
    """Each gives rows of (position, entry, the seats' own entries)."""

    def __init__(self, entry: ColumnElement[Any], seat_entries: ColumnElement[Any]) -> None:
        columns = (events.c.position, entry, seat_entries)
        self.in_range = Query(_events(*columns).where(*_range))
        self.at = for_each(_events(*columns), events.c.position, "positions")
        self.by_id = Query(select(*columns).where(*given(events.c.campaign, events.c.id)))


GM_VIEWS = Views(events.c.gm_entry, null())
SEAT_VIEWS = Views(
    case((func.length(events.c.table_entry) == 0, events.c.gm_entry), else_=events.c.table_entry),
    events.c.seat_entries,
)

ADD_TOKEN = insertion(tokens)
_tokens = select(tokens.c.hash, tokens.c.seat, tokens.c.link).where(*given(tokens.c.campaign))
TOKEN = Query(_tokens.where(*given(tokens.c.hash)))
TOKENS = Query(_tokens.order_by(tokens.c.hash))

ADD_JOIN = insertion(joins)
JOINS = Query(
    select(joins.c.id, joins.c.ticket_hash, joins.c.name, joins.c.character, joins.c.expires)
    .where(*given(joins.c.campaign), joins.c.expires > bindparam("now"))
    .order_by(joins.c.expires, joins.c.id)
)
_drop_joins = delete(joins).where(*given(joins.c.campaign))
DROP_EXPIRED_JOINS = Query(_drop_joins.where(joins.c.expires <= bindparam("now")))
DROP_JOIN = Query(_drop_joins.where(*given(joins.c.id)))
LOCK_JOIN = Query(select(joins.c.id).where(*given(joins.c.campaign, joins.c.id)).with_for_update())
