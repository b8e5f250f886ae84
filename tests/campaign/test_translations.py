"""Every sentence that the server can say exists in both languages, with the same blanks."""

import ast
from pathlib import Path
from string import Formatter

import arkadia_client
import arkadia_rules
import arkadia_server

# A library's own explanation has no French, so the French sentence may do without it.
LIBRARY_DETAIL = {"why"}


def sentences():
    for package in (arkadia_client, arkadia_rules, arkadia_server):
        for file in Path(package.__file__).parent.rglob("*.py"):
            for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
                if isinstance(node, ast.Call) and getattr(node.func, "id", "") in (
                    "Reason",
                    "Message",
                ):
                    texts = [getattr(argument, "value", None) for argument in node.args[-2:]]
                    if all(isinstance(text, str) for text in texts):
                        yield f"{file.name}:{node.lineno}", node.func.id, *texts


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_no_translation_is_missing():
    found = list(sentences())
    assert len(found) > 100
    for place, kind, english, french in found:
        assert bool(english) == bool(french), place
        assert blanks(english) - LIBRARY_DETAIL <= blanks(french) <= blanks(english), place
        assert kind == "Message" or english != french, place
