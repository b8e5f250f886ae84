"""The route that downloads a seat's record."""

import re
from datetime import UTC, tzinfo
from typing import Annotated
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import Field

from arkadia_client.protocol.fields import Id
from arkadia_rules.messages import Language
from arkadia_server.api.call import AsQuery, Call
from arkadia_server.api.downloads import Download, disposition
from arkadia_server.api.endpoint import CAMPAIGN, Endpoints
from arkadia_server.audit.exporting.extract import Extract, in_chunks
from arkadia_server.audit.exporting.formats import FORMATS, FormatName
from arkadia_server.audit.exporting.span import span_of
from arkadia_server.records import TABLE

ENDPOINTS = Endpoints()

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
    seat = state.seats.get(query.as_seat or "", access.seat)
    await call.store.inspect(reader.campaign, reader.until)  # an error says more than a cut file
    span = await span_of(call.store, reader.campaign, query.session, reader.until)
    extract = Extract(
        store=call.store,
        campaign=reader.campaign,
        campaign_name=state.campaign.name,
        seat_names={id: each.name for id, each in state.seats.items()},
        seat=seat.id,
        role="display" if reader.viewpoint == TABLE else seat.role,
        viewpoint=reader.viewpoint,
        session=query.session,
        session_name=span.name,
        start=span.start,
        end=span.end,
        log_end=reader.until,
        language=query.language or _preferred(call.request.headers.get("accept-language", "")),
        zone=_zone(query.zone),
    )
    media_type, write = FORMATS[query.format]
    named = disposition(f"{state.campaign.name} {span.name or ''}", query.format)
    return Download(reader.campaign, in_chunks(write(extract)), media_type, named)
