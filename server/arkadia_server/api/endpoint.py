"""How a route is declared. The same declaration serves it and describes it in OpenAPI."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Literal

from arkadia_server.api.call import Call, Query

CAMPAIGN = "/api/campaigns/{campaign}"

# A handler returns a Response, None for no content, or a value to send as JSON (in which
# msgspec.Raw holds stored bytes). It raises Refusal. Its docstring is its description.
Handler = Callable[[Call], Awaitable[object]]
Bearer = Literal["seat", "host", "join", "ticket"]


@dataclass(frozen=True)
class Endpoint:
    method: str
    path: str
    handler: Handler
    bearer: Bearer | None = "seat"
    query: type[Query] | None = None
    body: Any = None  # the type of a JSON body
    upload: tuple[str, ...] = ()  # or the media types of a file
    answer: Any = None  # the type of a JSON answer
    download: tuple[str, ...] = ()  # or the media types of a file
    status: int = 200


class Endpoints(list[Endpoint]):
    def add(self, method: str, path: str, **details: Any) -> Callable[[Handler], Handler]:
        def declare(handler: Handler) -> Handler:
            self.append(Endpoint(method, path, handler, **details))
            return handler

        return declare
