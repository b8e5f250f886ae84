"""`python -m tests.fuzz TARGET [libFuzzer options]`, such as `roll -max_total_time=60`."""

import sys
import tempfile
import zipfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["arkadia_rules", "arkadia_server.importing"]):
    from tests.fuzz.targets import imported_file, typed_roll
    from tests.support.workbooks import raw_row, raw_xlsx

ROLLS = [
    "/gr 1D20+FOR DC 12 avantage # porte",
    "4d6kh3 − d% + corps à corps",
    'usure "Roue ""av""" dis',
    "usure « l’arc » av",
    "dégâts d8 >= 3",
]
ROWS = raw_row("Nom", "FOR", "CAC") + raw_row(
    '<c r="A2" t="s"><v>0</v></c>', 2, '<c t="n"><f>B2</f><v>2</v></c>'
)
FILES = [
    'sep=;\nTitre\nNom;Force (FOR);Armure;CAC\n"Brân";+2;1,0;3\nTotal;2'.encode("cp1252"),
    "\tÉloïse\tBrân\nFOR\t2\t−1\nDEX\t1\t0".encode("utf-16"),
    b'[{"name":"A","skills":{"FOR":1},"weapons":[{"name":"B","skill":"CAC","die":8}]}]',
    raw_xlsx(ROWS, strings="<si><t>A</t></si>"),
]


def worksheet(data):
    """A changed byte would fail the zip's checksum, so the XML is fuzzed apart."""
    rows = data.decode(errors="ignore")
    imported_file(raw_xlsx(rows, strings="<si><t>A</t></si>", compression=zipfile.ZIP_STORED))


TARGETS = {
    "roll": (lambda data: typed_roll(data.decode(errors="ignore")), map(str.encode, ROLLS)),
    "file": (imported_file, FILES),
    "worksheet": (worksheet, [f'{ROWS}<mergeCell ref="B2:C3"/>'.encode()]),
}

if __name__ == "__main__":
    target, seeds = TARGETS[sys.argv[1]]
    corpus = Path(tempfile.mkdtemp(prefix="arkadia-fuzz-"))  # any failing input is left here
    for n, seed in enumerate(seeds):
        (corpus / f"seed-{n}").write_bytes(seed)
    options = [f"-artifact_prefix={corpus}/", "-timeout=10", *sys.argv[2:], str(corpus)]
    atheris.Setup([sys.argv[0], *options], target)
    atheris.Fuzz()
