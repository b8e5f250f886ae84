"""Logs that are safe to collect: what happened and where, never the data that it happened to.

An exception's text and a library's arguments can quote a token, a note or a hidden face, so
neither is written. Our own messages are, and must name ids and routes only.
"""

import json
import logging
import re
import traceback
from datetime import UTC, datetime

from arkadia_server.config import Config

OURS = "arkadia_server"

Fields = dict[str, object]


def configure_logs(config: Config) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines() if config.log_format == "json" else TextLines())
    level = logging.getLevelNamesMapping()[config.log_level.upper()]
    # Below warnings, libraries log query strings, whole frames and statements' parameters.
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    logging.getLogger(OURS).setLevel(level)


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = _heading(record) | _fields(record)
        if errors := _errors(record):
            line["errors"] = [{"type": name, "stack": stack} for name, stack in errors]
        return json.dumps(line, default=str)


class TextLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = (f"{name}={value}" for name, value in _fields(record).items())
        lines = [" ".join([*map(str, _heading(record).values()), *fields])]
        for name, stack in _errors(record):
            lines += [f"  {name}", *(f"    {frame}" for frame in stack)]
        return "\n".join(map(_printable, lines))


def _heading(record: logging.LogRecord) -> Fields:
    at = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
    return {
        "time": at.replace("+00:00", "Z"),
        "level": record.levelname.lower(),
        "logger": record.name,
        "message": _message(record),
    }


def _message(record: logging.LogRecord) -> str:
    if record.name.partition(".")[0] == OURS:
        return record.getMessage()
    # The template, up to where asyncio would start quoting a call's arguments or a task's result.
    return re.split(r"[\n(<]", str(record.msg), maxsplit=1)[0].rstrip()


def _fields(record: logging.LogRecord) -> Fields:
    """From `log.info("request", extra={"fields": {...}})`."""
    return getattr(record, "fields", {})


def _errors(record: logging.LogRecord) -> list[tuple[str, list[str]]]:
    """The type and stack of the exception, then of each one that led to it."""
    chain: list[BaseException] = []
    error = record.exc_info[1] if record.exc_info else None
    while error is not None and error not in chain:
        chain.append(error)
        grouped = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else None
        error = grouped or error.__cause__ or error.__context__
    return [(type(each).__qualname__, _stack(each)) for each in chain]


def _stack(error: BaseException) -> list[str]:
    return [
        f"{frame.f_globals.get('__name__')}:{line} in {frame.f_code.co_qualname}"
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]


def _printable(line: str) -> str:
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in line)
