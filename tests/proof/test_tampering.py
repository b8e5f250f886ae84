"""Altering, dropping, adding or swapping anything that a chain covers fails, at the right line."""

import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.exports import check_any_file, flaw_in, parsed, rehashed, written

EXPORTS = st.sampled_from(
    [role + scope for role in ("gm", "player", "display") for scope in ("", " session")]
)
VALUES = st.none() | st.booleans() | st.integers() | st.text(max_size=5) | st.just([]) | st.just({})


def places(value):
    """Every (container, key) at any depth."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def covered(record):
    """The GM's chain covers a whole record. A player's has the table's view, and sealed rolls."""
    if "event" in record:
        return record
    if "hash" not in record["entry"]:
        return None
    return record if "roll" in record["entry"] else record.get("table", record["entry"])


def chained(lines):
    return [index for index, record in enumerate(lines[1:], 1) if covered(record)]


def change(data, target):
    container, key = data.draw(st.sampled_from(list(places(target))))
    how = data.draw(st.sampled_from(["alter", "drop", "add"]))
    if how == "alter":
        old = repr(container[key])
        container[key] = data.draw(VALUES.filter(lambda new: repr(new) != old))
    elif how == "drop":
        del container[key]
    elif isinstance(container, list):
        container.append(data.draw(VALUES))
    else:
        container["extra"] = data.draw(VALUES)


@settings(max_examples=300)
@given(name=EXPORTS, data=st.data())
def test_any_change_within_a_record(evening, name, data):
    lines = parsed(evening.exports[name])
    index = data.draw(st.sampled_from(chained(lines)))
    change(data, covered(lines[index]))
    assert flaw_in(written(lines)).line == index + 1


@settings(max_examples=100)
@given(name=EXPORTS, data=st.data())
def test_a_record_dropped_repeated_or_moved(evening, name, data):
    lines = parsed(evening.exports[name])
    pair = st.lists(st.sampled_from(chained(lines)), min_size=2, max_size=2, unique=True)
    first, second = sorted(data.draw(pair))
    how = data.draw(st.sampled_from(["drop", "repeat", "swap"]))
    if how == "drop":
        del lines[first]
        due = next(index for index in chained(lines) if index >= first)
    elif how == "repeat":
        lines.insert(due := second, copy.deepcopy(lines[first]))
    else:
        lines[first], lines[second], due = lines[second], lines[first], first
    assert flaw_in(written(lines)).line == due + 1


@pytest.mark.parametrize("name", ["gm", "player", "display"])
@pytest.mark.parametrize(
    "fields",
    [
        {"format": "other"},
        {"version": 3},
        {"version": 0},
        {"campaign": "other"},
        {"session": "other"},
        {"head": "1" * 64},
        {"gm_head": "1" * 64},
        {"extra": 1},
    ],
)
def test_a_changed_header(evening, name, fields):
    header, *records = parsed(evening.exports[name])
    assert flaw_in(written([header | fields, *records])).line <= 2


def test_a_header_that_names_another_seat_or_role(evening):
    header, *records = parsed(evening.exports["player"])
    for fields in {"role": "display"}, {"role": "gm"}, {"seat": evening.table.tv.id}, {"seat": "x"}:
        assert flaw_in(written([header | fields, *records]))


@pytest.mark.parametrize("name", ["gm", "display"])
def test_a_header_that_names_no_seat_of_its_role(evening, name):
    header, *records = parsed(evening.exports[name])
    for seat in "x", evening.table.ana.id:
        assert flaw_in(written([header | {"seat": seat}, *records]))


@pytest.mark.parametrize("masked", [True, 1, 0])
def test_a_players_own_roll_cannot_escape_its_seal_by_claiming_to_be_masked(evening, masked):
    lines = parsed(evening.exports["player"])
    (private,) = (line for line in lines[1:] if line["entry"]["id"] == evening.ids["private"])
    private["entry"]["roll"]["masked"] = masked
    assert flaw_in(written(lines)).line == lines.index(private) + 1


def test_a_session_does_not_run_past_its_end(evening):
    after = parsed(evening.exports["display"])[-1]
    lines = [*parsed(evening.exports["display session"]), after]
    assert flaw_in(written(lines)).line == len(lines)


def test_a_key_given_twice_cannot_show_one_value_and_hash_another(evening):
    export = evening.exports["display"].replace(b'"label":"Porte"', b'"label":"X","label":"Porte"')
    assert "same key twice" in flaw_in(export).message.en


@pytest.mark.parametrize(
    "junk",
    [
        b"",
        b"\n",
        b"\0",
        b"\xff\xfe\x00",
        b"[]",
        b"Time,Session",
        b'{"a":' * 50_000,
        b"9" * 5_000_000,
    ],
    ids=lambda junk: repr(junk[:12]),
)
def test_junk_is_a_flaw(evening, junk):
    header = evening.exports["gm"].splitlines(keepends=True)[0]
    assert flaw_in(junk).line == 1
    assert flaw_in(header + junk).line == (2 if junk.strip() else 1)


@settings(max_examples=150)
@given(name=EXPORTS, data=st.data())
def test_no_forgery_crashes_it_even_with_good_hashes(evening, name, data):
    lines = parsed(evening.exports[name])
    record = lines[data.draw(st.integers(1, len(lines) - 1))]
    change(data, record["entry"].get("roll", record["entry"]))
    check_any_file(rehashed(lines))
