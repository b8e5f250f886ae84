"""A long file is checked in two halves, with the very results and faults of one process."""

from hashlib import sha256

import pytest

from arkadia_server.cli import second_core, verify
from arkadia_server.store.backups import checking
from tests.support.backups import download
from tests.support.exports import parsed, rehashed, written


@pytest.fixture
def alike(arkadia, monkeypatch):
    """Runs a command on a file taken for short, then for long."""

    def run(*arguments):
        short = arkadia(*arguments)
        with monkeypatch.context() as patch:
            patch.setattr(second_core, "LONG_BYTES", 0)
            assert arkadia(*arguments) == short
        return short

    return run


@pytest.fixture
def record(gm):
    hero = gm.send("character.add", name="Éléa", skills={"FOR": 3}, hidden=False)["id"]
    for visibility in "public", "blind", "public":
        gm.send("roll.test", character=hero, skill="FOR", visibility=visibility)
    return parsed(gm.request("GET", "export").content)


def test_a_sound_record_needs_no_second_reading(arkadia, record, tmp_path, monkeypatch):
    (file := tmp_path / "record").write_bytes(written(record))
    arguments = "verify", file, "--head", record[-1]["hash"]
    short = arkadia(*arguments)
    assert "modifiers, against the sheets: 3" in short.out
    monkeypatch.setattr(second_core, "LONG_BYTES", 0)
    monkeypatch.delattr(verify, "_in_one_process")
    assert arkadia(*arguments) == short


@pytest.mark.parametrize("is_cut_later", [False, True])
def test_the_first_flaw_is_named_whichever_half_finds_it(alike, record, tmp_path, is_cut_later):
    record[-3]["entry"]["roll"]["total"] += 1
    (file := tmp_path / "record").write_bytes(rehashed(record)[: -9 if is_cut_later else None])
    said = alike("verify", file).out
    assert said.startswith(f"NOT SOUND: line {len(record) - 2}: the roll’s kept die or total")


def test_a_file_that_changes_meanwhile_has_no_result(record, tmp_path):
    (file := tmp_path / "record").write_bytes(written(record[:-1]))
    with second_core.on_second_core(verify.check_play, file) as result:
        file.write_bytes(written(record))
        with pytest.raises(OSError, match="changed"):
            result()


@pytest.fixture
def backup(server, gm):
    gm.send("roll.text", text="d6 # Porte")
    gm.send("roll.text", text="d6 # Pont")
    return download(server, gm.campaign).content


def test_a_sound_backup_needs_no_second_reading(arkadia, backup, tmp_path, monkeypatch):
    (file := tmp_path / "backup").write_bytes(backup)
    monkeypatch.setattr(second_core, "LONG_BYTES", 0)
    monkeypatch.delattr(checking, "are_its_own")
    assert "added" in arkadia("restore", file, "--data", tmp_path / "data").out
    assert arkadia("backup", tmp_path / "again", "--data", tmp_path / "data").code == 0
    assert (tmp_path / "again").read_bytes() == backup


@pytest.mark.parametrize(
    ("forged", "cause"),
    [
        (b'"table":"gm","seats":{"a":{"type":"roll.made"}}', "one of its entries cannot be used"),
        (b'"table":null', "its entry does not follow"),
    ],
)
def test_a_fault_that_only_the_child_sees_is_named_too(alike, backup, tmp_path, forged, cause):
    *lines, last, _ = backup.splitlines()
    lines.append(last.replace(b'"table":"gm"', forged))
    end = b'{"line":"end","sha256":"%b"}' % sha256(b"".join(lines)).hexdigest().encode()
    (file := tmp_path / "backup").write_bytes(b"\n".join([*lines, end]))
    refused = alike("restore", file, "--data", tmp_path / "data")
    assert f"damaged at line {len(lines)}" in refused.err
    assert cause in refused.err
    assert not (tmp_path / "data").exists()
