import io
import sys
from typing import NamedTuple

import pytest

from arkadia_server.cli.main import main


class Ran(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def arkadia(monkeypatch, tmp_path):
    """Runs the command line in this process, which saves a second of imports each time."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))

    def run(*arguments, encoding="utf-8", language="C"):
        out, err = (io.TextIOWrapper(io.BytesIO(), encoding, write_through=True) for _ in "12")
        with monkeypatch.context() as patch:
            patch.setenv("LC_ALL", language)
            patch.setattr(sys, "argv", ["arkadia", *map(str, arguments)])
            patch.setattr(sys, "stdout", out)
            patch.setattr(sys, "stderr", err)
            with pytest.raises(SystemExit) as ended:
                main()
        code = ended.value.code
        if isinstance(code, str):
            print(code, file=err)
            code = 1
        return Ran(code, *(stream.buffer.getvalue().decode(encoding) for stream in (out, err)))

    return run
