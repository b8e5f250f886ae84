import os
import subprocess
import sys

import pytest


@pytest.mark.chaos
@pytest.mark.parametrize("target", ["fuzz roll", "fuzz file", "fuzz worksheet", "fuzz.verify"])
def test_a_minute_of_fuzzing_finds_nothing(target, pytestconfig, tmp_path):
    run = subprocess.run(
        [sys.executable, "-m", *f"tests.{target}".split(), "-seed=1", "-max_total_time=60"],
        cwd=pytestconfig.rootpath,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        capture_output=True,
        text=True,
        errors="replace",
        timeout=300,
    )
    assert run.returncode == 0, run.stdout[-3000:] + run.stderr[-3000:]
