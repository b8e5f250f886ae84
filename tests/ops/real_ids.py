"""Schemathesis hooks. Its made-up ids would stop every call at `not_found`, or at `conflict`."""

import itertools
import json
import os

import schemathesis

IDS = json.loads(os.environ["REAL_IDS"])  # by the name of the field that holds one
_turns = {field: itertools.cycle(ids) for field, ids in IDS.items()}
_commands = itertools.count()


def with_real_ids(value, field=None):
    if isinstance(value, dict):
        return {name: with_real_ids(each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [with_real_ids(each, field) for each in value]
    return next(_turns[field]) if field in _turns and isinstance(value, str) else value


@schemathesis.hook
def before_call(context, case, kwargs):
    if case.meta is None or not case.meta.generation.mode.is_positive:
        return
    case.query = with_real_ids(case.query)
    case.body = with_real_ids(case.body)
    if case.path.endswith("/commands") and isinstance(case.body, dict):
        case.body["id"] = f"{next(_commands):016}"
