"""The shape of a header, a record and an entry, checked before anything relies on it."""

from functools import cache
from typing import Annotated, Any, NotRequired, cast, get_args

import msgspec
from pydantic import Discriminator, TypeAdapter, ValidationError

from arkadia_client.export_format import FORMAT, LATEST_VERSION, Hash, Header
from arkadia_client.protocol.entries import Entry, Opening, RollEntry, Stamp
from arkadia_client.protocol.rolls import MaskedRoll, OpenRoll
from arkadia_client.verifying.findings import Flaw, require
from arkadia_rules.messages import Message
from arkadia_rules.text import quotable

NO_HEADER = Message(
    "it is not the header of an Arkadia jsonl export",
    "ce n’est pas l’en-tête d’un export jsonl d’Arkadia",
)
NEWER_VERSION = Message(
    f"this release reads the format up to version {LATEST_VERSION}, and the file is newer: "
    "update Arkadia",
    f"le format n’est lisible ici que jusqu’à la version {LATEST_VERSION}, et ce fichier est plus "
    "récent\u00a0: mettez Arkadia à jour",
)
MALFORMED = Message("it is malformed: {why}", "elle est mal formée\u00a0: {why}")

# The protocol's own unions, tagged. Otherwise pydantic tries each roll as every kind.
_OpenRoll = Annotated[OpenRoll, Discriminator("kind")]
_RollView = Annotated[_OpenRoll | MaskedRoll, Discriminator("masked")]


class _Opening(Opening):
    roll: _OpenRoll


class _RollEntry(RollEntry):
    roll: _RollView
    before: NotRequired[_RollView]
    opening: NotRequired[_Opening]


_CLASSES = {
    name: _RollEntry if shape is RollEntry else shape
    for shape in get_args(Entry)
    for name in get_args(shape.__annotations__["type"])
}


class Line(msgspec.Struct, forbid_unknown_fields=True):
    entry: dict[str, Any]
    table: dict[str, Any] | msgspec.UnsetType = msgspec.UNSET


class GmLine(Line, kw_only=True):
    event: dict[str, Any]
    hash: Hash


class _AnyEntry(Stamp):
    type: str


class _Typed(msgspec.Struct):
    type: str


_decode_type = msgspec.json.Decoder(_Typed).decode


@cache
def _adapter(shape: type) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def is_known(entry: Entry) -> bool:
    return entry["type"] in _CLASSES


def as_header(value: dict[str, Any]) -> Header:
    version = value.get("version")
    if value.get("format") != FORMAT or not isinstance(version, int) or version < 1:
        raise Flaw(NO_HEADER)
    require(version <= LATEST_VERSION, NEWER_VERSION)
    return cast(Header, _convert(value, Header))


def as_line(value: dict[str, Any], header: Header) -> Line:
    return cast(Line, _convert(value, GmLine if header.role == "gm" else Line))


def id_of_entry(entry: bytes) -> str:
    """Raises if the entry is malformed, or of an unknown type."""
    shape = _CLASSES[_decode_type(entry).type]
    return str(_adapter(shape).validator.validate_json(entry, strict=True)["id"])


def as_entry(value: dict[str, Any]) -> Entry:
    """Returns `value` itself, not a copy: fields that this release does not know are hashed too."""
    shape = _CLASSES.get(str(value.get("type")), _AnyEntry)
    try:
        _adapter(shape).validator.validate_python(value, strict=True)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        why = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
        raise Flaw(MALFORMED.format(why=quotable(why, 200))) from None
    return cast(Entry, value)


def _convert(value: dict[str, Any], shape: type) -> object:
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise Flaw(MALFORMED.format(why=quotable(str(error), 200))) from None
