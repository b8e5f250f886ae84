"""A host key that the operator chose."""

import subprocess

import pytest

from arkadia_server.config import Config
from tests.support.processes import PATIENCE
from tests.support.servers import ARKADIA, environment

KEY = "sixteen-letters!"


def test_a_short_key_is_refused_with_the_way_forward(tmp_path):
    variables = environment(ARKADIA_HOST_KEY=KEY[:15], ARKADIA_DATA=tmp_path, ARKADIA_PORT=0)
    done = subprocess.run(
        [*ARKADIA, "serve"], env=variables, capture_output=True, text=True, timeout=PATIENCE
    )
    (line,) = (done.stdout + done.stderr).splitlines()
    assert done.returncode == 1
    assert "ARKADIA_HOST_KEY: must be at least 16 characters" in line
    assert "or unset it" in line
    assert "sixteen" not in line
    with pytest.raises(ValueError, match="at least 16") as raised:
        Config(host_key=KEY[:15])
    assert "sixteen" not in str(raised.value)


def test_the_operators_key_is_never_printed(start_server):
    server = start_server(host_key=KEY, log_level="debug")
    server.create_campaign()
    server.stop()
    assert f"{server.url}/\n" in server.output
    assert "ARKADIA_HOST_KEY" in server.output
    assert "sixteen" not in server.output
