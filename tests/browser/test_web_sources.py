"""The pages' sources and bundles, with no browser."""

import gzip
import json
import random
import re
import runpy
from dataclasses import replace
from itertools import product

import pytest

from arkadia_rules.codes import DERIVED, SKILLS
from arkadia_rules.odds import success_odds
from arkadia_rules.settings import Settings
from arkadia_rules.sheet import derive
from tests.support.pages import WEB, deno

FIRST_LOAD_BYTES = 100 * 1024


def test_the_generated_types_are_current():
    for path, text in runpy.run_path(str(WEB / "tools" / "generate.py"))["generated"]().items():
        assert path.read_text(encoding="utf-8") == text, "run client/web/tools/generate.py"


def test_the_pages_derive_values_and_odds_as_the_rules_do():
    chance = random.Random(7)

    def some(codes, most):
        return {code: chance.randint(-20, 20) for code in chance.sample(codes, most)}

    sheets = [
        (some(SKILLS, chance.randint(0, 14)), chance.randint(0, 14), some(DERIVED, size % 6), size)
        for size in range(300)
    ]
    edges = ["plain", "advantage", "disadvantage"]
    tests = list(product([-30, -1, 0, 4], range(-35, 30), edges, [True, False]))
    cases = {
        "sheets": [
            [
                {"skills": skills, "armour": armour, "overrides": overrides},
                {"physical_resistance_base": base},
            ]
            for skills, armour, overrides, base in sheets
        ],
        "tests": tests,
    }
    answers = json.loads(deno("run", "tools/answer_rules.ts", given=json.dumps(cases)))

    assert answers["sheets"] == [
        derive(*sheet, replace(Settings(), physical_resistance_base=base))
        for *sheet, base in sheets
    ]
    exact = [success_odds(*test, naturals_decide=naturals) for *test, naturals in tests]
    assert answers["tests"] == pytest.approx([float(odds) for odds in exact])


def test_a_players_first_load_is_light(server):
    assets = re.findall(r'"(/assets/[^"]+\.(?:js|css))"', server.http.get("/play").text)
    bodies = [server.http.get(asset).raise_for_status().content for asset in assets]
    assert len(bodies) == 2
    assert sum(len(gzip.compress(body)) for body in bodies) < FIRST_LOAD_BYTES
