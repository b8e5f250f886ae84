"""Options and variables, read into the server's settings."""

from typing import Any

from pydantic import ValidationError

from arkadia_server.cli.failure import Failure
from arkadia_server.config import HOST_KEY_LENGTH, Config

EXPECTED = {
    "host_key": (
        f"must be at least {HOST_KEY_LENGTH} characters of printable ASCII, with no spaces."
        " Set a longer one (`openssl rand -hex 16` makes one), or unset it and the server makes"
        " its own. Campaigns and seats' links are not affected"
    ),
    "metrics_key": "must be printable ASCII, with no spaces",
    "public_url": "must be like https://dice.example.org, with no path",
}


def configured(**options: Any) -> Config:
    given = {name: value for name, value in options.items() if value is not None}
    if "data" in given:
        given.setdefault("database", None)  # the flag wins over ARKADIA_DATABASE
    try:
        return Config(**given)
    except ValidationError as error:
        # Never the value itself: it may be a key, or hold a password.
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        given_as = f"--{name}" if options.get(name) is not None else f"ARKADIA_{name.upper()}"
        raise Failure(f"{given_as}: {EXPECTED.get(name, fault['msg'])}.") from None
