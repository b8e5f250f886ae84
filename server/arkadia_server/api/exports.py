"""The route that downloads a seat's record."""

import re
from datetime import UTC, tzinfo
from typing import Annotated
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import Field

from arkadia_client.narration.cast import Cast, CastSeat
from arkadia_client.phrasing import joined, say
from arkadia_client.protocol.fields import Id
from arkadia_rules.messages import Language, Message
from arkadia_server.api.call import AsQuery, Call
from arkadia_server.api.downloads import Download, disposition
from arkadia_server.api.endpoint import CAMPAIGN, Endpoints
from arkadia_server.audit.exporting.extract import Extract, in_chunks
from arkadia_server.audit.exporting.formats import FORMATS, FormatName
from arkadia_server.audit.exporting.span import NO_SESSION, Span, session_spans
from arkadia_server.records import Head
from arkadia_server.views.state import state_view

ENDPOINTS = Endpoints()

GM_SECRETS = Message("GM secrets", "secrets MJ")

_ACCEPTED = re.compile(r"(?:^|,)\s*(en|fr)(?:-[\w-]+)?\s*(?:;\s*q=([01](?:\.\d*)?)\s*)?(?=,|$)")
_ZONE = re.compile(r"[A-Z][\w+-]*(/[\w+-]+){0,2}", re.ASCII)


class ExportQuery(AsQuery):
    format: FormatName = "jsonl"
    session: Id | None = None
    language: Annotated[Language | None, Field(description="Else by Accept-Language.")] = None
    zone: Annotated[Id, Field(description="Such as Europe/Paris. UTC if unknown.")] = "UTC"


def _preferred(accept_language: str) -> Language:
    offers = _ACCEPTED.findall(accept_language.lower())
    language, weight = max(offers, key=lambda offer: float(offer[1] or 1), default=("en", ""))
    return "fr" if language == "fr" and float(weight or 1) else "en"


def _zone(name: str) -> tzinfo:
    """A host may have no time zone data at all, so the file names the zone that it got."""
    try:
        return ZoneInfo(name) if _ZONE.fullmatch(name) else UTC
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return UTC


@ENDPOINTS.add(
    "GET",
    f"{CAMPAIGN}/export",
    query=ExportQuery,
    download=tuple(format.media_type for format in FORMATS.values()),
)
async def export(call: Call) -> Download:
    """The whole record or one session, as this seat saw it."""
    access = await call.reader()
    query = call.query(ExportQuery)
    reader, state = call.reading(access, query), access.runner.state
    await call.store.inspect(reader.campaign, reader.until)  # an error says more than a cut file
    seat = state.seats.get(query.as_seat or access.seat.id)
    if seat is None:  # the table's file is a display's, which version 1 of the format can hold
        seat = next((each for each in state.seats.values() if each.role == "display"), None)
    cast = Cast.of(state_view(state, reader.viewpoint))
    cast.revoked = state.seats.keys() - cast.seats.keys()
    cast.seats = {id: CastSeat(each.name, each.role) for id, each in state.seats.items()}
    spans = await session_spans(call.store, reader.campaign, reader.until)
    span = Span(0, reader.until, "") if query.session is None else spans.get(query.session)
    if span is None:
        raise NO_SESSION()
    extract = Extract(
        store=call.store,
        campaign=reader.campaign,
        campaign_name=state.campaign.name,
        cast=cast,
        seat=seat.id if seat else None,
        role=seat.role if seat else "display",
        viewpoint=reader.viewpoint,
        session=query.session,
        session_names={id: each.name for id, each in spans.items()},
        start=await call.store.head(reader.campaign, at=span.after) or Head(),
        end=await call.store.head(reader.campaign, at=span.until) or Head(),
        log_end=reader.until,
        language=query.language or _preferred(call.request.headers.get("accept-language", "")),
        zone=_zone(query.zone),
    )
    # The warning comes first, where neither a long name nor a narrow window can cut it off.
    title = [
        GM_SECRETS if extract.role == "gm" else None,
        "arkadia",
        seat.name if seat and seat.role == "player" and query.as_seat else None,
        state.campaign.name,
        span.name,
    ]
    named = disposition(say(joined(title, " "), extract.language), query.format)
    media_type, write = FORMATS[query.format]
    return Download(reader.campaign, in_chunks(write(extract)), media_type, named)
