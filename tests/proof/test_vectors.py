"""The vectors that the pages' TypeScript is held to as well."""

import hashlib
import json
from collections import Counter
from pathlib import Path

import pytest

from arkadia_client.protocol import proof
from arkadia_client.verifying.findings import Checked, Unproved
from tests.support.exports import verified
from tests.support.offline import assert_the_page_agrees

VECTORS = json.loads(Path(__file__).with_name("vectors.json").read_text())


def each(name):
    return pytest.mark.parametrize("case", VECTORS[name])


@each("canonical")
def test_canonical_json(case):
    by_the_standard_library = json.dumps(
        case["value"], sort_keys=True, separators=(",", ":"), ensure_ascii=False
    )
    assert proof.canonical(case["value"]).decode() == case["text"] == by_the_standard_library


@each("public_hash")
def test_public_hash(case):
    assert proof.public_hash(case["previous"], proof.canonical(case["entry"])) == case["hash"]


@each("event_hash")
def test_event_hash(case):
    event, entry = proof.canonical(case["event"]), proof.canonical(case["entry"])
    assert proof.event_hash(case["previous"], event, entry) == case["hash"]


@each("seal")
def test_seal(case):
    assert proof.seal(case["salt"], proof.canonical(case["roll"])) == case["seal"]


@each("request_seal")
def test_request_seal(case):
    assert proof.seal(case["salt"], proof.canonical(case["dc"])) == case["seal"]


def test_the_sample_record_of_the_specification_is_sound():
    page = Path(__file__).parents[2].joinpath("docs", "proof.md").read_text(encoding="utf-8")
    sample = page.partition("```jsonl\n")[2].partition("```")[0].encode()
    assert_the_page_agrees([sample])
    tally = verified(sample).tally
    assert (tally[Checked.DICE], tally[Unproved.RENEWALS]) == (1, 1)


@each("anchor")
def test_anchor(case):
    assert proof.anchor(case["salt"], case["gm_head"]) == case["anchor"]


@each("commitment")
def test_commitment(case):
    assert proof.commitment_to(case["key"]) == case["commitment"]


@each("dice")
def test_keyed_dice(case):
    draw = proof.KeyedDice(case["key"], case["nonce"])
    assert [draw(sides) for sides in case["sides"]] == case["faces"]


def test_one_vector_rejects_a_block():
    assert any(case["blocks"] > len(case["faces"]) for case in VECTORS["dice"])


def test_a_d20_is_even_across_keys():
    keys = (hashlib.sha256(str(number).encode()).hexdigest() for number in range(20_000))
    counts = Counter(proof.KeyedDice(key, "0" * 32)(20) for key in keys)
    chi_squared = sum((counts[face] - 1000) ** 2 / 1000 for face in range(1, 21))
    assert set(counts) == set(range(1, 21))
    assert chi_squared < 43.8  # the 99.9th percentile, with 19 degrees of freedom


def test_low_faces_are_not_favoured():
    # On a die this large, a plain modulo would give the lowest third half of the draws.
    sides = 3 * 2**30
    draw = proof.KeyedDice("ab" * 32, "0" * 32)
    low = sum(draw(sides) <= sides // 3 for _ in range(6000))
    assert 1850 < low < 2150
