"""Prometheus metrics, for the holder of the metrics key.

A count of commands moves when the GM rolls in secret, so no seat may read these. No label names
a campaign, a seat, a kind of command or a visibility.
"""

import logging
import os
import time
from collections.abc import Iterator
from functools import cache

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arkadia_server.api.call import Call
from arkadia_server.api.service import Service
from arkadia_server.refusals import Reason, Refusal
from arkadia_server.store.interface import StoreUnavailable

log = logging.getLogger(__name__)

MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8"
METHODS = ("GET", "HEAD", "POST", "DELETE")
BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 5)

NOT_THE_KEY = Reason(
    "unauthenticated",
    "This is not the metrics key (ARKADIA_METRICS_KEY).",
    "Ce n’est pas la clé des métriques (ARKADIA_METRICS_KEY).",
)

_registry = CollectorRegistry()
ProcessCollector(registry=_registry)
_requests = Histogram(
    "arkadia_request_seconds",
    "HTTP requests, from their arrival to the end of their answer.",
    ["method", "route", "status"],
    buckets=BUCKETS,
    registry=_registry,
)
_commands = Histogram(
    "arkadia_command_seconds",
    "Commands by HTTP or websocket, from their parsing to their fan-out.",
    ["outcome"],
    buckets=BUCKETS,
    registry=_registry,
)
_commands_by_outcome = cache(_commands.labels)


def count_command(began: float, error: BaseException | None = None) -> None:
    outcome = "internal" if error else "ok"
    if isinstance(error, Refusal):
        outcome = error.code
    elif isinstance(error, StoreUnavailable):
        outcome = "unavailable"
    _commands_by_outcome(outcome).observe(time.perf_counter() - began)


def measure(app: ASGIApp) -> ASGIApp:
    """Count and log each request under its route's pattern, never under what the client wrote."""

    async def measured(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await app(scope, receive, send)
        began, status = time.perf_counter(), 500

        async def send_noting_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            return await app(scope, receive, send_noting_status)
        finally:
            seconds = time.perf_counter() - began
            method = scope["method"] if scope["method"] in METHODS else "other"
            route = scope["route"].path if "route" in scope else "other"
            _requests.labels(method, route, status).observe(seconds)
            if log.isEnabledFor(logging.INFO):
                fields = {"method": method, "route": route, "status": status}
                log.info("request", extra={"fields": fields | {"ms": round(seconds * 1000, 1)}})

    return measured


class ServiceCollector(Collector):
    def __init__(self, service: Service) -> None:
        self._service = service

    def collect(self) -> Iterator[Metric]:
        # Workers share a port, so a scrape reaches any one of them: their series must differ.
        worker = {"worker": str(os.getpid())} if self._service.config.workers > 1 else {}
        for family in (*self._gauges(), *_registry.collect()):
            family.samples = [
                sample._replace(labels=sample.labels | worker)
                for sample in family.samples
                if not sample.name.endswith("_created")
            ]
            yield family

    def _gauges(self) -> Iterator[Metric]:
        service = self._service
        for name, meaning, value in (
            ("sockets", "Open websockets.", service.sockets),
            ("sockets_ungreeted", "Those that have not said hello.", len(service.ungreeted)),
            ("sockets_limit", "The most that this process accepts.", service.config.max_sockets),
            ("campaigns", "Campaigns in memory.", len(service.registry.runners)),
        ):
            yield GaugeMetricFamily(f"arkadia_{name}", meaning, value)


def metrics_routes(service: Service) -> list[Route]:
    """With no key there is no such route."""
    key = service.config.metrics_key
    if key is None:
        return []

    async def metrics(request: Request) -> Response:
        if not await Call(service, request).bearer_is(key):
            raise NOT_THE_KEY()
        text = generate_latest(ServiceCollector(service))
        return Response(text, headers={"cache-control": "no-store"}, media_type=MEDIA_TYPE)

    return [Route("/metrics", metrics)]
