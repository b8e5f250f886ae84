"""Opening a connection, to the first of an address's servers that suits."""

import asyncio
import os
import socket
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

import asyncpg

from arkadia_server.store.database import TIMEOUT_SECONDS
from arkadia_server.store.postgres.address import Address, Server

HEAD_START_SECONDS = 1.0  # that a server has before the next is tried as well

# As for libpq, any other error, such as a wrong password, ends the search.
_TRY_THE_NEXT = (
    OSError,
    asyncpg.CannotConnectNowError,
    asyncpg.ConnectionDoesNotExistError,
    asyncpg.TargetServerAttributeNotMatched,
)
_ARRAY_TYPES = [
    {"oid": oid, "name": f"_{name}", "elemtype": element, "elemtype_name": name}
    | {"ns": "pg_catalog", "kind": b"b", "basetype": None, "elemdelim": b","}
    | {"range_subtype": None, "attrtypoids": None}
    for name, oid, element in (("bytea", 1001, 17), ("int8", 1016, 20))
]


def cause_of(error: BaseException) -> str:
    """One line, without the DETAIL in which PostgreSQL quotes rows."""
    if isinstance(error, TimeoutError):
        return "no answer in time"
    if type(error) is not socket.gaierror and type(error).__module__ == "builtins":
        number = getattr(error, "errno", None)
        if number:
            return os.strerror(number)
    return str(error).partition("\n")[0] or type(error).__name__


async def connect(address: Address, *, prepare: bool, seconds: float = TIMEOUT_SECONDS) -> Any:
    targets = ("standby", "any") if address.target == "prefer-standby" else (address.target,)
    choices = [(server, target) for target in targets for server in address.servers]
    loop = asyncio.get_running_loop()
    deadline, head_start = loop.time() + seconds, min(HEAD_START_SECONDS, seconds / len(choices))
    attempts: list[asyncio.Task[Any]] = []
    winner = None
    try:
        while not (winner := _first_connected(attempts)):
            if len(attempts) < len(choices):
                opening = _open(address, *choices[len(attempts)], prepare, deadline)
                attempts.append(loop.create_task(opening))
            if not (waiting := [attempt for attempt in attempts if not attempt.done()]):
                causes = (cause_of(attempt.exception() or OSError()) for attempt in attempts)
                raise ConnectionError("; ".join(dict.fromkeys(causes)))
            pause = head_start if len(attempts) < len(choices) else None
            await asyncio.wait(waiting, timeout=pause, return_when=asyncio.FIRST_COMPLETED)
        return winner.result()
    finally:
        for attempt in attempts:
            if attempt is not winner:
                attempt.cancel()
                attempt.add_done_callback(_close_unused)


def _first_connected(attempts: list[asyncio.Task[Any]]) -> asyncio.Task[Any] | None:
    """Or the first whose error ends the search."""
    settled = (attempt for attempt in attempts if attempt.done())
    return next((each for each in settled if not isinstance(each.exception(), _TRY_THE_NEXT)), None)


def _close_unused(attempt: asyncio.Task[Any]) -> None:
    if not attempt.cancelled() and not attempt.exception():
        attempt.result().terminate()


async def _open(
    address: Address, server: Server, target: str, prepare: bool, deadline: float
) -> Any:
    tls = address.tls
    async with asyncio.timeout_at(deadline):
        connection = await asyncpg.connect(
            f"postgresql://?{urlencode(address.login | tls.options)}",
            host=server.host or None,
            port=server.port,
            # asyncpg knows nothing of the system's certificates, but falls back from TLS by itself.
            ssl=await asyncio.to_thread(tls.context) if tls.is_required else tls.mode,
            direct_tls=address.direct_tls,
            server_settings=address.settings,
            target_session_attrs=target,
            statement_cache_size=256 if prepare else 0,
            max_cached_statement_lifetime=0,
        )
    # asyncpg would look these up with a heavy query, between two changes of a session setting.
    # Behind a pooler the three reach different backends, and the query can take seconds.
    with suppress(AttributeError, KeyError):  # not a public API
        connection._protocol.get_settings().register_data_types(_ARRAY_TYPES)
    return connection
