"""Reading a database URL into options, as libpq does. No error message holds its password."""

import configparser
import os
import re
import sys
from pathlib import Path
from urllib.parse import unquote

from arkadia_server.store.interface import StoreError

EXAMPLE = "postgresql://USER:PASSWORD@HOST:5432/DATABASE"

Options = dict[str, str]

_URL = re.compile(
    r"postgres(?:ql)?(?:\+\w+)?://(?:(?P<login>[^/?#]*)@)?(?P<hosts>[^/?#@\s]*)"
    r"(?:/(?P<name>[^/?#@]*))?(?:\?(?P<options>[^#]*))?",
    re.IGNORECASE,
)
_HOST = re.compile(r"(?:\[(?P<ipv6>[0-9A-Fa-f:.]+)\]|(?P<name>[^:\[\]]*))(?::(?P<port>[0-9]*))?")

VARIABLES = {"dbname": "PGDATABASE", "application_name": "PGAPPNAME"} | {
    name: "PG" + name.replace("_", "").upper()
    for name in (
        "host", "hostaddr", "port", "user", "password", "passfile", "options",
        "sslmode", "sslnegotiation", "sslrootcert", "sslcrl", "sslcrldir", "sslsni",
        "sslcert", "sslkey", "sslcertmode", "ssl_min_protocol_version", "ssl_max_protocol_version",
        "channel_binding", "require_auth", "requirepeer", "gssencmode", "krbsrvname", "gsslib",
        "min_protocol_version", "target_session_attrs",
    )
}  # fmt: skip


def malformed(cause: str) -> StoreError:
    return StoreError(f"The database URL is malformed: {cause}. It should read {EXAMPLE}")


def read_options(url: str) -> Options:
    """The query wins over the rest of the URL, that over a service, and that over variables."""
    given = _url_options(url.strip())
    inherited = {name: value for name, each in VARIABLES.items() if (value := os.getenv(each))}
    if os.getenv("PGREQUIRESSL") == "1":
        inherited.setdefault("sslmode", "require")
    if service := given.pop("service", None) or os.getenv("PGSERVICE"):
        inherited |= _service_options(service)
    if given.get("sslrootcert", "") not in ("", "system"):
        inherited.setdefault("sslmode", "verify-ca")  # libpq would fall back to no TLS at all
    return inherited | given


def postgresql_folder() -> Path:
    """Where libpq looks for the user's certificates."""
    if sys.platform == "win32":
        return Path(os.environ["APPDATA"], "postgresql")
    return Path(os.path.expanduser("~/.postgresql"))


def _url_options(url: str) -> Options:
    """No refusal quotes the URL: where it is malformed, any part may be the password."""
    if not re.match(r"postgres(ql)?(\+\w+)?://", url, re.IGNORECASE):
        raise malformed("it does not start with postgresql:// or postgres://")
    parts = _URL.fullmatch(url)
    if not parts or not url.isprintable():
        raise malformed("a space, / ? # or @ is out of place (percent-encode them in a password)")
    hosts = [_HOST.fullmatch(host) for host in parts["hosts"].split(",")]
    if not all(hosts):
        raise malformed("its port is not a number from 1 to 65535")
    user, _, password = (parts["login"] or "").partition(":")
    named = {
        "user": user,
        "password": password,
        "host": ",".join(host["ipv6"] or host["name"] for host in hosts if host),
        "port": ",".join(host["port"] or "" for host in hosts if host),
        "dbname": parts["name"],
    }
    options = {name: unquote(value) for name, value in named.items() if value}
    return options | _query_options(parts["options"] or "")


def _query_options(query: str) -> Options:
    options = {}
    for pair in filter(None, query.split("&")):
        name, equals, value = map(unquote, pair.partition("="))  # unlike in a form, + is a +
        if not equals or not re.fullmatch(r"[\w.]+", name):
            raise malformed("what follows ? is not a list of name=value")
        options[name] = value
    # Other clients' spellings, and libpq's older one.
    if "database" in options:
        options.setdefault("dbname", options.pop("database"))
    for name in "ssl", "requiressl":
        value = options.pop(name, "")
        if value not in ("", "0", "false") and not options.get("sslmode", "").startswith("verify"):
            options["sslmode"] = "require" if value in ("1", "true") else value
    return options


def _service_options(service: str) -> Options:
    folder = postgresql_folder() if sys.platform == "win32" else postgresql_folder().parent
    own = os.getenv("PGSERVICEFILE") or folder / ".pg_service.conf"
    shared = Path(os.getenv("PGSYSCONFDIR") or "/etc/postgresql-common", "pg_service.conf")
    for file in own, shared:
        services = configparser.ConfigParser(interpolation=None, strict=False)
        try:
            services.read(file, encoding="utf-8")
        except (configparser.Error, UnicodeError):
            raise StoreError(f"The PostgreSQL service file {file} is malformed.") from None
        if services.has_section(service):
            return dict(services[service])
    raise StoreError(f"The database's service is defined in neither {own} nor {shared}.")
