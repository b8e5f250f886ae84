"""The route that downloads a seat's record."""

import re
from collections.abc import AsyncIterator
from dataclasses import replace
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
from arkadia_server.audit.exporting.formats import FORMATS, FormatName
from arkadia_server.audit.extracts.extract import Extract, head_at, in_chunks
from arkadia_server.audit.extracts.span import NO_SESSION, session_spans
from arkadia_server.campaign.state import State
from arkadia_server.live.access import Access
from arkadia_server.store.damage import SHORT_LOG
from arkadia_server.views.state import state_view

ENDPOINTS = Endpoints()

GM_SECRETS = Message("GM secrets", "secrets MJ")

_ACCEPTED = re.compile(r"(?:^|,)\s*(en|fr)(?:-[\w-]+)?\s*(?:;\s*q=([01](?:\.\d*)?)\s*)?(?=,|$)")
_ZONE = re.compile(r"[A-Z][\w+-]*(/[\w+-]+){0,2}", re.ASCII)


class LanguageQuery(AsQuery):
    language: Annotated[Language | None, Field(description="Else by Accept-Language.")] = None


class ExportQuery(LanguageQuery):
    format: FormatName = "jsonl"
    session: Id | None = None
    zone: Annotated[Id, Field(description="Such as Europe/Paris. UTC if unknown.")] = "UTC"


def language_of(call: Call, query: LanguageQuery) -> Language:
    if query.language:
        return query.language
    offers = _ACCEPTED.findall(call.request.headers.get("accept-language", "").lower())
    language, weight = max(offers, key=lambda offer: float(offer[1] or 1), default=("en", ""))
    return "fr" if language == "fr" and float(weight or 1) else "en"


def _zone(name: str) -> tzinfo:
    """A host may have no time zone data at all, so the file names the zone that it got."""
    try:
        return ZoneInfo(name) if _ZONE.fullmatch(name) else UTC
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return UTC


def cast_of(state: State, viewpoint: str) -> Cast:
    cast = Cast.of(state_view(state, viewpoint, all_archives=True))
    cast.revoked = state.seats.keys() - cast.seats.keys()
    cast.seats = {id: CastSeat(each.name, each.role) for id, each in state.seats.items()}
    return cast


async def extract_of(
    call: Call, access: Access, query: LanguageQuery, session: str | None
) -> Extract:
    """The whole log, or a session and what is read with it."""
    reader, state = call.reading(access, query), access.runner.state
    seat = state.seats.get(query.as_seat or access.seat.id)
    if seat is None:  # the table's file is a display's, which version 1 of the format can hold
        seat = next((each for each in state.seats.values() if each.role == "display"), None)
    campaign, viewpoint, log_end = reader.campaign, reader.viewpoint, reader.until
    spans = await session_spans(call.store, campaign, viewpoint, log_end, session)
    if session is not None and session not in spans:
        raise NO_SESSION()
    after, until = (spans[session].read_from, spans[session].until) if session else (0, log_end)
    cast = cast_of(state, viewpoint)
    first = cast_of(await access.runner.follower.state_at(after), viewpoint)
    return Extract(
        store=call.store,
        campaign=campaign,
        campaign_name=state.campaign.name,
        cast=cast,
        first_cast=replace(cast, characters=first.characters),
        seat=seat.id if seat else None,
        role=seat.role if seat else "display",
        viewpoint=viewpoint,
        session=session,
        sessions=spans,
        start=await head_at(call.store, campaign, after),
        end=await head_at(call.store, campaign, until),
        log_end=log_end,
        language=language_of(call, query),
        zone=UTC,
    )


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
    extract = await extract_of(call, access, query, query.session)
    await call.store.require_sound(extract.campaign)
    if extract.log_end <= SHORT_LOG:  # scan it first, so that damage gives an error, not a cut file
        await call.store.inspect(extract.campaign, extract.log_end)
    seen = state_view(access.runner.state, extract.viewpoint, all_archives=True)["characters"]
    portraits = {id: each["portrait"] for id, each in seen.items() if "portrait" in each}
    extract = replace(extract, zone=_zone(query.zone), portraits=portraits)
    if query.format == "jsonl" and query.session:  # the verifier requires its very start
        start = await head_at(call.store, extract.campaign, extract.sessions[query.session].after)
        extract = replace(extract, start=start)
    is_players = extract.seat and extract.role == "player" and query.as_seat
    # The warning comes first, where neither a long name nor a narrow window can cut it off.
    title = [
        GM_SECRETS if extract.role == "gm" else None,
        "arkadia",
        extract.cast.seats[extract.seat or ""].name if is_players else None,
        extract.campaign_name,
        extract.session_name(query.session),
    ]
    named = disposition(say(joined(title, " "), extract.language), query.format)
    media_type, write = FORMATS[query.format]

    async def chunks() -> AsyncIterator[bytes]:
        async for chunk in in_chunks(write(extract)):
            yield chunk
        # Each row sent was checked as it was read. A scan of the rest would have slowed that.
        if extract.log_end > SHORT_LOG:
            await call.store.inspect(extract.campaign, extract.log_end)

    return Download(extract.campaign, chunks(), media_type, named)
