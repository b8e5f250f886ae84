"""What wraps every response."""

from starlette.types import ASGIApp

from arkadia_server.api.endpoint import Endpoints
from arkadia_server.config import Config

ENDPOINTS = Endpoints()


def harden(app: ASGIApp, config: Config) -> ASGIApp:
    return app
