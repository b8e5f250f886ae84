"""From untrusted bytes to a model, or to a refusal that names the field and the cause."""

import re
from difflib import get_close_matches
from typing import Any, TypeVar

import msgspec
from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from arkadia_client.json_keys import repeated_key
from arkadia_client.protocol import fields
from arkadia_rules.messages import Message
from arkadia_rules.text import quotable
from arkadia_server.api.field_names import FieldPath, dotted, plain_name, raw_name
from arkadia_server.campaign.decide import DECIDERS
from arkadia_server.refusals import Reason, Refusal

T = TypeVar("T")

FAULTS_NAMED = 3
# A surrogate pair, else a lone half (the group), else any other escape.
_ESCAPES = re.compile(rb"\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|\\.", re.IGNORECASE)

TOO_LARGE = Reason(
    "too_large",
    "This is over the limit of {kib} KiB ({limit} bytes).",
    "C’est au-delà de la limite de {kib} Kio ({limit} octets).",
)
NOT_JSON = Reason(
    "invalid", "This is not valid JSON: {why}.", "Ce n’est pas du JSON valide ({why})."
)
LONE_SURROGATE = Reason(
    "invalid",
    "The text holds a lone surrogate: half of a character, such as an emoji cut in two.",
    "Le texte contient la moitié d’un caractère, par exemple un émoji coupé en deux.",
)
GIVEN_TWICE = Reason("invalid", "“{name}” is given twice.", "« {name} » figure deux fois.")
NOT_AN_OBJECT = Reason("invalid", "A JSON object is expected.", "Un objet JSON est attendu.")

_WHOLE_NUMBER = Message("must be a whole number", "doit être un nombre entier")
_TRUE_OR_FALSE = Message("must be true or false", "doit être true ou false")
_OBJECT = Message("must be an object", "doit être un objet")
_NUL = Message("cannot hold a NUL character", "ne peut pas contenir de caractère NUL")
_EMPTY = Message("cannot be empty", "ne peut pas être vide")
# How each sentence goes on after the field's name, by pydantic's type of error.
FAULTS = {
    "missing": Message("is required", "est obligatoire"),
    "extra_forbidden": Message("does not exist here", "n’existe pas ici"),
    "int_type": _WHOLE_NUMBER,
    "int_parsing": _WHOLE_NUMBER,
    "bool_type": _TRUE_OR_FALSE,
    "bool_parsing": _TRUE_OR_FALSE,
    "dict_type": _OBJECT,
    "model_type": _OBJECT,
    "model_attributes_type": _OBJECT,
    "string_type": Message("must be text", "doit être du texte"),
    "list_type": Message("must be a list", "doit être une liste"),
    "greater_than_equal": Message("must be at least {ge}", "doit valoir au moins {ge}"),
    "less_than_equal": Message("must be at most {le}", "doit valoir au plus {le}"),
    "string_too_short": Message(
        "needs at least {min_length} characters", "demande au moins {min_length} caractères"
    ),
    "string_too_long": Message(
        "can hold at most {max_length} characters", "peut compter au plus {max_length} caractères"
    ),
    "too_short": _EMPTY,
    "too_long": Message(
        "can hold at most {max_length} items", "peut compter au plus {max_length} éléments"
    ),
    "literal_error": Message("must be {expected}", "doit être {expected}"),
    "union_tag_not_found": Message("needs a `type`", "demande un champ type"),
    "union_tag_invalid": Message(
        "has the type “{tag}”, which is not allowed here{hint}",
        "a le type « {tag} », qui n’est pas permis ici{hint}",
    ),
}
PATTERNS = {
    fields.TEXT: _NUL,
    fields.NOT_BLANK: _EMPTY,
    fields.COMMAND_ID: Message("may only hold A-Za-z0-9_-", "ne peut contenir que A-Za-z0-9_-"),
    fields.HEX: Message("must be lowercase hex", "doit être en hexadécimal minuscule"),
}
OTHER_FAULT = Message("is not valid ({why})", "n’est pas valide")
SENTENCE = Message("{name} {fault}.", "{name} {fault}.")
HINT = Message(" (did you mean {close}?)", " (vouliez-vous dire {close} ?)")


def too_large(limit: int) -> Refusal:
    return TOO_LARGE(kib=limit // 1024, limit=limit)


def json_object(data: bytes) -> dict[str, Any]:
    """Lone surrogates and broken UTF-8 stop here."""
    try:
        value = msgspec.json.decode(data)
        twice = repeated_key(data, value)
    except (msgspec.DecodeError, UnicodeError) as error:
        if _has_lone_surrogate(data):
            raise LONE_SURROGATE() from None
        raise NOT_JSON(why=str(error).removeprefix("JSON is malformed: ")) from None
    except RecursionError:
        raise NOT_JSON(why=Message("nested too deeply", "trop d’imbrications")) from None
    if twice is not None:  # the last would win in silence, and could be `"visibility": "public"`
        raise GIVEN_TWICE(name=quotable(twice))
    if not isinstance(value, dict):
        raise NOT_AN_OBJECT()
    return value


def _has_lone_surrogate(data: bytes) -> bool:
    return any(found[1] for found in _ESCAPES.finditer(data))


def validated(adapter: TypeAdapter[T], value: object) -> T:
    try:
        return adapter.validate_python(value)
    except ValidationError as error:
        raise refusal_of(error) from None


def refusal_of(error: ValidationError) -> Refusal:
    """Sentences for people, and the first fault's path in `field` for programs."""
    details = error.errors(include_url=False)[:FAULTS_NAMED]
    faults = dict.fromkeys(SENTENCE.format(name=_name(d), fault=_fault(d)) for d in details)
    message = Message(" ".join(f.en for f in faults), " ".join(f.fr for f in faults))
    path = _path(details[0])
    return Refusal("invalid", message, **({"field": dotted(path)} if path else {}))


def _path(detail: ErrorDetails) -> FieldPath:
    # pydantic puts a command's type in the path, and marks a bad key with "[key]".
    return [part for part in detail["loc"] if part not in DECIDERS and part != "[key]"]


def _name(detail: ErrorDetails) -> Message:
    wrong_shape = detail["type"] == "extra_forbidden" or "[key]" in detail["loc"]
    wrong_shape |= detail["type"] in ("list_type", "dict_type")
    return (raw_name if wrong_shape else plain_name)(_path(detail))


def _fault(detail: ErrorDetails) -> Message:
    context = dict(detail.get("ctx", {}))
    if detail["type"] == "string_pattern_mismatch" and context["pattern"] in PATTERNS:
        return _NUL if "\0" in detail["input"] else PATTERNS[context["pattern"]]
    for bound in context.keys() & {"ge", "le"}:
        context[bound] = str(context[bound]).replace("-", "−")
    if detail["type"] == "literal_error":
        expected = context["expected"]
        context["expected"] = Message(expected, expected.replace(" or ", " ou "))
    if detail["type"] == "union_tag_invalid":
        tag = context["tag"] = quotable(context["tag"])
        close = [] if tag in DECIDERS else get_close_matches(tag, DECIDERS, n=1)
        context["hint"] = HINT.format(close=close[0]) if close else ""
    if detail["type"] in FAULTS:
        return FAULTS[detail["type"]].format(**context)
    return OTHER_FAULT.format(why=detail["msg"])
