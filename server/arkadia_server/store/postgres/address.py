"""Where and how to reach PostgreSQL. An option that asks for safety is honoured or refused."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from arkadia_server.store.interface import StoreError
from arkadia_server.store.postgres.tls import Tls
from arkadia_server.store.postgres.url import VARIABLES, Options, malformed, read_options

DEFAULT_PORT = "5432"
TARGETS = ("any", "read-write", "read-only", "primary", "standby", "prefer-standby")

# What asyncpg cannot do, each with the values that ask for nothing.
_UNSUPPORTED = {
    "channel_binding": ("disable", "prefer"),
    "gssencmode": ("disable", "prefer"),
    "require_auth": (),
    "requirepeer": (),
    "sslcertmode": ("allow",),
    "sslsni": ("1",),
    "min_protocol_version": ("3.0",),
    "replication": ("0", "off", "false", "no"),
}
# Tuning for libpq, and what hosting providers add for other clients.
_HARMLESS = re.compile(
    r"connect_timeout|keepalives\w*|tcp_user_timeout|load_balance_hosts|client_encoding"
    r"|fallback_application_name|sslcompression|gssdelegation|max_protocol_version"
    r"|pgbouncer|supa|workaround|uselibpqcompat|connection_limit|socket_timeout|pool_\w+"
    r"|(prepared_)?statement_cache_size|prepareThreshold"
)
_LOGIN = ("user", "password", "passfile", "dbname", "krbsrvname", "gsslib")


class Server(NamedTuple):
    host: str  # a name, an address or a socket's folder. Empty for the usual local socket.
    port: int

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{host or 'the local socket'}:{self.port}"


@dataclass(frozen=True, slots=True)
class Address:
    servers: tuple[Server, ...]
    target: str  # target_session_attrs
    tls: Tls
    direct_tls: bool
    login: Options = field(repr=False)
    settings: Options = field(repr=False)  # PostgreSQL refuses any that it does not know

    @property
    def place(self) -> str:
        """Safe to show."""
        name = self.login.get("dbname")
        return ",".join(map(str, self.servers)) + (f" (database {name})" if name else "")


def parse(url: str) -> Address:
    options = {n: value for n, value in read_options(url).items() if not _HARMLESS.fullmatch(n)}
    _refuse_unsupported(options)
    tls = Tls.take_from(options)
    servers = _take_servers(options, tls)
    target = options.pop("target_session_attrs", "any")
    if target not in TARGETS:
        raise malformed(f"target_session_attrs is none of {', '.join(TARGETS)}")
    negotiation = options.pop("sslnegotiation", "postgres")
    if negotiation != "postgres" and not (negotiation == "direct" and tls.is_required):
        raise malformed("sslnegotiation is postgres, or direct with an sslmode that requires TLS")
    login = {name: value for name in _LOGIN if (value := options.pop(name, ""))}
    return Address(servers, target, tls, negotiation == "direct", login, settings=options)


def _refuse_unsupported(options: Options) -> None:
    for name, harmless in _UNSUPPORTED.items():
        if options.pop(name, "") not in ("", *harmless):
            where = f"the URL or {VARIABLES[name]}" if name in VARIABLES else "the URL"
            raise StoreError(
                f"Arkadia cannot honour the database option {name}: remove it from {where}."
                " To be sure of the server, and to encrypt, use sslmode=verify-full."
            )
    if options.pop("schema", "public") != "public":
        raise StoreError(
            "The database option schema can only be public."
            " For another, use options=-csearch_path%3DNAME, as with psql."
        )


def _take_servers(options: Options, tls: Tls) -> tuple[Server, ...]:
    hosts = options.pop("host", "").split(",")
    if addresses := options.pop("hostaddr", ""):
        if tls.mode == "verify-full":
            raise StoreError(
                "Arkadia cannot honour sslmode=verify-full with the database option hostaddr:"
                " remove that from the URL or PGHOSTADDR."
            )
        hosts = addresses.split(",")
    ports = [port or DEFAULT_PORT for port in options.pop("port", "").split(",")]
    if not all(re.fullmatch("[0-9]{1,5}", port) and 0 < int(port) < 2**16 for port in ports):
        raise malformed("its port is not a number from 1 to 65535")
    if len(ports) not in (1, len(hosts)):
        raise malformed(f"it has {len(ports)} ports for {len(hosts)} hosts")
    return tuple(Server(host, int(ports[n % len(ports)])) for n, host in enumerate(hosts))
