"""Bundles the pages into the client package whenever a wheel is built, an editable one too."""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def find_deno() -> str:
    # An isolated build puts its own deno first on the PATH; a plain one may not be activated.
    deno = shutil.which("deno") or shutil.which("deno", path=sysconfig.get_path("scripts"))
    if deno is None:
        raise FileNotFoundError("The pages are built with deno: see [build-system] requires.")
    return deno


class BuildPages(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # Like pip, trust the system's authorities, which a company's or school's proxy may need.
        defaults = {"DENO_TLS_CA_STORE": "mozilla,system", "DENO_NO_UPDATE_CHECK": "1"}
        subprocess.run(
            [find_deno(), "task", "build"],
            cwd=Path(self.root, "client", "web"),
            env=defaults | dict(os.environ),
            check=True,
        )
