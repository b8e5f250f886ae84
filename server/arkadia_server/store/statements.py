"""The statements that both stores share."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Select,
    Text,
    bindparam,
    case,
    cast,
    delete,
    false,
    func,
    literal,
    literal_column,
    or_,
    select,
    union,
)

from arkadia_server.store.query import Query, for_each, holds, insertion, insertion_if_new
from arkadia_server.store.schema import campaigns, events, joins, settings, subjects, tokens


def given(*columns: ColumnElement[Any]) -> list[ColumnElement[bool]]:
    """Each column equals the parameter of its own name."""
    return [column == bindparam(column.name) for column in columns]


def within(position: ColumnElement[int]) -> list[ColumnElement[bool]]:
    return [position > bindparam("after"), position <= bindparam("until")]


def _events(*columns: Any) -> Select[Any]:
    return select(*columns).where(*given(events.c.campaign)).order_by(events.c.position)


PING = Query(select(literal_column("1")))
# It writes nothing, yet a read-only PostgreSQL refuses it.
EMPTY_WRITE = Query(delete(joins).where(false()))
DROP_SETTING = Query(delete(settings).where(*given(settings.c.name)))

ADD_SETTING = insertion_if_new(settings)
SETTING = Query(select(settings.c.value).where(*given(settings.c.name)))

ADD_CAMPAIGN = insertion(campaigns)
CAMPAIGNS = Query(select(campaigns.c.id).order_by(campaigns.c.created, campaigns.c.id))
CAMPAIGN = Query(select(campaigns).where(campaigns.c.id == bindparam("campaign")))
# One step down the key for each campaign that has events, where DISTINCT would read them all.
_logged = select(func.min(events.c.campaign).label("id")).cte("logged", recursive=True)
_next = select(func.min(events.c.campaign)).where(events.c.campaign > _logged.c.id)
_logged = _logged.union(select(_next.scalar_subquery()).where(_logged.c.id.is_not(None)))
# Settings named by one of these and a campaign's id.
DEMO, UNFINISHED = "demo ", "unfinished "  # the second: a restore has not yet added all of it
_is_unfinished = select(settings).where(settings.c.name == literal(UNFINISHED) + _logged.c.id)
LOGGED_CAMPAIGNS = Query(select(_logged).where(_logged.c.id.is_not(None), ~_is_unfinished.exists()))
DEMOS = Query(
    select(campaigns.c.id)
    .join(settings, settings.c.name == literal(DEMO) + campaigns.c.id)
    .order_by(campaigns.c.created.desc())
)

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
EVENTS = Query(_events(events.c.event, events.c.checksum).where(*_range))
RECORDS = Query(_events(events).where(*_range))
RECORDS_WITH_SUBJECTS = Query(_events(events).where(*_range, events.c.subjects != ""))
RECORDS_AT = for_each(_events(events), events.c.position, "positions")
RECEIPTED = Query(select(events).where(*given(events.c.campaign, events.c.seat, events.c.command)))
RECORD_BY_ID = Query(select(events).where(*given(events.c.campaign, events.c.id)))
_highest = select(func.max(events.c.position)).where(*given(events.c.campaign)).correlate(None)
LAST_POSITION = Query(_highest)
LAST_RECORD = Query(_events(events).where(events.c.position == _highest.scalar_subquery()))

_own = select(events.c.position).where(*given(events.c.campaign, events.c.id)).correlate(None)
_since = func.coalesce(_own.scalar_subquery(), _highest.scalar_subquery() - bindparam("recent"))
_after = bindparam("after", type_=BigInteger)
POSITIONS_ABOUT = Query(
    union(
        _own,
        select(subjects.c.position).where(
            *given(subjects.c.campaign),
            subjects.c.subject == bindparam("id"),
            subjects.c.position > _after,
        ),
        # The events name their subjects too, so a row lost from `subjects` hides nothing.
        select(events.c.position).where(
            *given(events.c.campaign),
            # As one bound, or SQLite would seek to the lower of the two.
            events.c.position > case((_since > _after, _since), else_=_after),
            holds(" " + events.c.subjects + " ", "word"),
        ),
    )
)

POSITIONS_AFTER = Query(_events(events.c.position).where(events.c.position > _after))

# For scanning.py.
SUBJECTS = Query(select(subjects.c.subject, subjects.c.position).where(*given(subjects.c.campaign)))
BEFORE_THE_FIRST = Query(_events(events.c.position).where(events.c.position < literal_column("1")))


def _is_not_found_by(*names: str) -> ColumnElement[bool]:
    other = events.alias()
    same = (other.c[name] == events.c[name] for name in ("campaign", *names))
    found = select(other.c.position).where(*same)
    return found.scalar_subquery().is_distinct_from(events.c.position)


# Rows that the database's own indexes have lost. A repeated command would then count twice.
UNFINDABLE = Query(
    _events(events.c.position).where(
        *_range,
        or_(
            _is_not_found_by("id"),
            events.c.command.is_not(None) & _is_not_found_by("seat", "command"),
        ),
    )
)

ADD_TOKEN = insertion(tokens)
ADD_TOKEN_IF_NEW = insertion_if_new(tokens)
_tokens = select(tokens).where(*given(tokens.c.campaign))
TOKEN = Query(_tokens.where(*given(tokens.c.hash)))
TOKENS = Query(_tokens.order_by(tokens.c.hash))

ADD_JOIN = insertion(joins)
JOINS = Query(
    select(*(column for column in joins.c if column is not joins.c.campaign))
    .where(*given(joins.c.campaign), joins.c.expires > bindparam("now"))
    .order_by(joins.c.expires, joins.c.id)
)
_drop_joins = delete(joins).where(*given(joins.c.campaign))
DROP_EXPIRED_JOINS = Query(_drop_joins.where(joins.c.expires <= bindparam("now")))
DROP_JOIN = Query(_drop_joins.where(*given(joins.c.id)))
DROP_TICKET = Query(_drop_joins.where(*given(joins.c.ticket_hash)))
LOCK_JOIN = Query(select(joins.c.id).where(*given(joins.c.campaign, joins.c.id)).with_for_update())
