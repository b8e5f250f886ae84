import re
from pathlib import Path

from arkadia_server.config import Config

PAGE = Path(__file__).parents[2] / "docs/operations.md"


def test_the_page_lists_every_setting_with_its_default():
    rows = re.findall(r"^\| `ARKADIA_(\w+)` \|[^|]*\| (.*?) \|", PAGE.read_text("utf-8"), re.M)
    listed = {name.lower(): default.strip("`") for name, default in rows}
    assert listed.keys() == Config.model_fields.keys()
    for name, field in Config.model_fields.items():
        if type(field.default) in (int, float, str):
            assert listed[name] == str(field.default), name
