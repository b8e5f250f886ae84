"""Telling a file's format from its content, and reading its sheets."""

import re

from arkadia_server.importing.decoding import decode
from arkadia_server.importing.delimited import read_delimited
from arkadia_server.importing.json_sheets import Explain, read_json
from arkadia_server.importing.sheets import Reading
from arkadia_server.importing.spreadsheet import read_grids
from arkadia_server.importing.workbook import read_workbook
from arkadia_server.refusals import Reason

OLD_EXCEL = Reason(
    "invalid",
    "This is an old xls file, or one with a password. Save it as xlsx or CSV, with no password.",
    "Ce fichier est un ancien xls, ou il a un mot de passe. "
    "Enregistrez-le en xlsx ou en CSV, sans mot de passe.",
)
NO_SHEETS = Reason(
    "invalid",
    "This file holds no character: it is empty, or nothing follows its headings.",
    "Ce fichier ne contient aucun personnage : il est vide, ou rien ne suit ses en-têtes.",
)

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OLE = b"\xd0\xcf\x11\xe0"
_FENCE = re.compile(r"^```\w*\r?$", re.MULTILINE)
_JSON = re.compile(r'\s*(?:\{|\[\s*(?:[\[\]{"]|$))')  # but not a title such as "[Act 2]"


def read_file(data: bytes, explain: Explain, *, skip_unknown: bool = False) -> Reading:
    if data.startswith(_OLE):
        raise OLD_EXCEL()
    reading = Reading()
    if data.startswith(_ZIP):
        read_grids(read_workbook(data, reading.warnings), reading, skip_unknown=skip_unknown)
    elif _JSON.match(text := _unfenced(decode(data))):
        read_json(text, reading, explain)
    else:
        read_grids([read_delimited(text)], reading, skip_unknown=skip_unknown)
    if not reading.sheets:
        raise NO_SHEETS()
    return reading


def _unfenced(text: str) -> str:
    """Text copied from a chat often keeps the lines that mark it as code."""
    return _FENCE.sub("", text)
