"""`python -m tests.fuzz.verify [libFuzzer options]`: any file given to verify and replay."""

import json
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["arkadia_server.audit", "arkadia_client.throws"]):
    from tests.support.exports import check_any_file, parsed, rehashed
    from tests.support.proved_evening import proved_evening

EXPORTS = [export.splitlines() for export in proved_evening().exports.values()]


def forged(data):
    """Two bytes choose a line for the rest to replace. Good hashes take it past the chains."""
    check_any_file(data)
    if len(data) < 2:
        return
    lines = [*EXPORTS[data[0] % len(EXPORTS)]]
    lines[data[1] % len(lines)] = data[2:]
    content = b"\n".join(lines)
    try:
        json.loads(data[2:])
        content = rehashed(parsed(content))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass  # too broken to forge, so it is verified as it is
    check_any_file(content)


if __name__ == "__main__":
    corpus = Path(tempfile.mkdtemp(prefix="arkadia-fuzz-"))  # any failing input is left here
    for which, export in enumerate(EXPORTS):
        for place, line in enumerate(export):
            (corpus / f"seed-{which}-{place}").write_bytes(bytes([which, place]) + line)
    options = [f"-artifact_prefix={corpus}/", "-timeout=10", *sys.argv[1:], str(corpus)]
    atheris.Setup([sys.argv[0], *options], forged)
    atheris.Fuzz()
