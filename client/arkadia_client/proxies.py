"""Which proxy leads to a server. HTTP requests and the websocket take the same one."""

import ipaddress
import socket
from contextlib import suppress
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from websockets.exceptions import InvalidProxy
from websockets.proxy import parse_proxy

from arkadia_client.errors import Unreachable


def is_loopback(host: str) -> bool:
    """Whether a connection to this name or address stays on the machine that makes it."""
    with suppress(OSError, ValueError):
        host = socket.inet_ntoa(socket.inet_aton(host))  # 127.1 is 127.0.0.1
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.lower().rstrip(".").rpartition(".")[2] == "localhost"
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified


def proxy_for(url: str) -> str | None:
    """The system's proxy for an http(s) URL. One that cannot be used is never gone around."""
    server, proxies = urlsplit(url), getproxies()
    host = server.hostname or ""
    kind = server.scheme if server.scheme in proxies else "all"
    if kind not in proxies or is_loopback(host) or any(map(proxy_bypass, (server.netloc, host))):
        return None
    proxy = proxies[kind] if "://" in proxies[kind] else f"http://{proxies[kind]}"
    with suppress(InvalidProxy, ValueError):
        if parse_proxy(proxy).scheme in ("http", "https"):
            return proxy
    # The value is not quoted, since it may hold a password.
    raise Unreachable(
        f"{kind.upper()}_PROXY is not an HTTP proxy, the only kind that this client can use."
        f" Set {server.scheme}_proxy to one, or add {host} to no_proxy."
    )
