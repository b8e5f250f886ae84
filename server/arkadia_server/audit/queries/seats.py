"""Every seat that there has been, so that old rolls keep the name of whoever sent them."""

from arkadia_client.protocol.audit import PastSeat
from arkadia_server.audit.queries.seat_query import SeatQuery
from arkadia_server.store.index.topics import SEATS


async def all_seats(query: SeatQuery) -> list[PastSeat]:
    entries = await query.entries(await query.index.marks(SEATS, 0, query.until))
    latest = {entry["subject"]: entry for entry in entries.values()}
    return [
        PastSeat(id=id, name=e["name"], role=e["role"], revoked=e["type"] == "seat.revoked")
        for id, e in latest.items()
    ]
