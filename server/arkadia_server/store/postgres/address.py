"""Parsing a database URL. No error message holds its password."""

import re
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, quote, unquote, urlencode

from arkadia_server.store.interface import StoreError

EXAMPLE = "postgresql://USER:PASSWORD@HOST:5432/DATABASE"

_URL = re.compile(
    r"postgres(?:ql)?(?:\+\w+)?://(?:(?P<login>[^/?#]*)@)?(?P<hosts>[^/?#@\s]*)"
    r"(?:/(?P<name>[^/?#@]*))?(?:\?(?P<options>[^#]*))?",
    re.IGNORECASE,
)
_HOST = re.compile(r"(?:\[[0-9A-Fa-f:.]+\]|[^:\[\]]*)(?::(?P<port>[0-9]{1,5}))?")
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
# Hosting providers add these for other clients; asyncpg would send them to the server as settings.
_FOR_OTHER_CLIENTS = re.compile(
    r"connect_timeout|channel_binding|gssencmode|keepalives\w*|tcp_user_timeout|pgbouncer"
)


@dataclass(frozen=True, slots=True)
class Address:
    dsn: str = field(repr=False)
    place: str  # safe to show


def _malformed(cause: str) -> StoreError:
    return StoreError(f"The database URL is malformed: {cause}. It should read {EXAMPLE}")


def parse(url: str) -> Address:
    """No refusal quotes the URL: where it is malformed, any part may be the password."""
    url = url.strip()
    if not re.match(r"postgres(ql)?(\+\w+)?://", url, re.IGNORECASE):
        raise _malformed("it does not start with postgresql:// or postgres://")
    parts = _URL.fullmatch(url)
    if not parts or not url.isprintable():
        raise _malformed("a space, / ? # or @ is out of place (percent-encode them in a password)")
    for host in parts["hosts"].split(","):
        found = _HOST.fullmatch(host)
        if not found or not 0 < int(found["port"] or 1) < 2**16:
            raise _malformed("its port is not a number from 1 to 65535")
    options = _options(parts["options"] or "")
    login = f"{quote(parts['login'], safe=':%')}@" if parts["login"] else ""
    name = parts["name"] or ""
    host = unquote(parts["hosts"]) or options.get("host", "the local socket")
    return Address(
        dsn=f"postgresql://{login}{parts['hosts']}/{name}?{urlencode(options)}",
        place=host + (f" (database {unquote(name)})" if name else ""),
    )


def _options(query: str) -> dict[str, str]:
    try:
        options = dict(parse_qsl(query, strict_parsing=True, keep_blank_values=True))
    except ValueError:
        raise _malformed("what follows ? is not a list of name=value") from None
    if not all(re.fullmatch(r"[\w.]+", name) for name in options):
        raise _malformed("what follows ? is not a list of name=value")
    if options.get("sslmode", "prefer") not in _SSL_MODES:
        raise _malformed(f"sslmode is none of {', '.join(_SSL_MODES)}")
    return {n: value for n, value in options.items() if not _FOR_OTHER_CLIENTS.fullmatch(n)}
