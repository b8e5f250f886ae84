"""Routes."""

from arkadia_server.api.endpoint import Endpoints

ENDPOINTS = Endpoints()
