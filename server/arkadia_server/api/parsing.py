"""From untrusted bytes to a model, or to a refusal that names the field and the cause."""

import re
from difflib import get_close_matches
from typing import Any, TypeVar

import msgspec
from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from arkadia_client.protocol import fields
from arkadia_rules.messages import Message
from arkadia_rules.text import quotable
from arkadia_server.campaign.decide import DECIDERS
from arkadia_server.json_keys import repeated_key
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
GIVEN_TWICE = Reason("invalid", "{name}: this is given twice.", "{name} est donné deux fois.")
NOT_AN_OBJECT = Reason("invalid", "A JSON object is expected.", "Un objet JSON est attendu.")

_WHOLE_NUMBER = Message("must be a whole number", "doit être un nombre entier")
_TRUE_OR_FALSE = Message("must be true or false", "doit être true ou false")
_OBJECT = Message("must be an object", "doit être un objet")
FAULTS = {
    "missing": Message("this field is required", "ce champ est obligatoire"),
    "extra_forbidden": Message("there is no such field here", "ce champ n’existe pas ici"),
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
        "is over the limit of {max_length} characters",
        "dépasse la limite de {max_length} caractères",
    ),
    "too_short": Message(
        "needs at least {min_length} item", "demande au moins {min_length} élément"
    ),
    "too_long": Message(
        "is over the limit of {max_length} items", "dépasse la limite de {max_length} éléments"
    ),
    "literal_error": Message("must be {expected}", "doit être parmi {expected}"),
    "union_tag_not_found": Message("needs a `type`", "demande un champ type"),
    "union_tag_invalid": Message(
        "“{tag}” is not a type of command allowed here{hint}",
        "« {tag} » n’est pas un type de commande permis ici{hint}",
    ),
}
PATTERNS = {
    fields.TEXT: Message("cannot hold a NUL character", "ne peut pas contenir de caractère NUL"),
    fields.NOT_BLANK: Message(
        "cannot be blank, or hold a NUL character",
        "ne peut pas être vide, ni contenir de caractère NUL",
    ),
    fields.COMMAND_ID: Message("may only hold A-Za-z0-9_-", "ne peut contenir que A-Za-z0-9_-"),
    fields.HEX: Message("must be lowercase hex", "doit être en hexadécimal minuscule"),
}
OTHER_FAULT = Message("{why}", "valeur incorrecte")
AT = Message("{place}: {fault}.", "{place} : {fault}.")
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
    details = error.errors(include_url=False, include_input=False)[:FAULTS_NAMED]
    faults = [AT.format(place=_place(detail), fault=_fault(detail)) for detail in details]
    return Refusal(
        "invalid", Message(" ".join(f.en for f in faults), " ".join(f.fr for f in faults))
    )


def _place(detail: ErrorDetails) -> str:
    # pydantic puts a command's type in the path, and marks a bad key with "[key]".
    parts = [str(part) for part in detail["loc"] if part not in DECIDERS and part != "[key]"]
    return ".".join(map(quotable, parts)) or "command"


def _fault(detail: ErrorDetails) -> Message:
    context = dict(detail.get("ctx", {}))
    if detail["type"] == "string_pattern_mismatch" and context["pattern"] in PATTERNS:
        return PATTERNS[context["pattern"]]
    if detail["type"] == "literal_error":
        context["expected"] = Message(
            context["expected"], context["expected"].replace(" or ", ", ")
        )
    if detail["type"] == "union_tag_invalid":
        tag = context["tag"] = quotable(context["tag"])
        close = [] if tag in DECIDERS else get_close_matches(tag, DECIDERS, n=1)
        context["hint"] = HINT.format(close=close[0]) if close else ""
    if detail["type"] in FAULTS:
        return FAULTS[detail["type"]].format(**context)
    return OTHER_FAULT.format(why=detail["msg"])
