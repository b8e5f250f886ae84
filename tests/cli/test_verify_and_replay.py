import json

import pytest

from arkadia_client.head_words import head_words


@pytest.fixture
def gm(server):
    gm = server.create_campaign()
    gm.send("session.start")
    hero = gm.send("character.add", name="[b]Éléa\x1b", skills={"FOR": 3})["id"]
    gm.send("track.add", name="Épée", die=8, character=hero)
    gm.send("harm.change", character=hero, severity="severe", by=2)
    gm.send("roll.text", text="d20 # Porte")
    return gm


@pytest.fixture
def save(tmp_path):
    def saved(seat, change=lambda content: content, **query):
        file = tmp_path / "record.jsonl"
        file.write_bytes(change(seat.request("GET", "export", params=query).content))
        return file

    return saved


def test_verify_says_what_it_checked(arkadia, gm, save):
    head = gm.get("head")["head"]
    ran = arkadia("verify", save(gm), "--head", head.upper())
    assert ran.code == 0
    assert ran.out.startswith("Sound: 7 records")
    assert "committed to before them: 1\n" in ran.out
    assert f"Public head: {head}\nCheck words: {head_words(head)}\n" in ran.out
    assert "Your head is at line 8" in ran.out
    assert arkadia("verify", save(gm), language="fr_FR", encoding="ascii").out.startswith(
        "Conforme"
    )


def test_verify_names_the_first_bad_line(arkadia, gm, save):
    ran = arkadia("verify", save(gm, lambda content: content.replace(b"Porte", b"Poste")))
    assert (ran.code, ran.out.startswith("NOT SOUND: line 8: ")) == (1, True)


def test_another_kind_of_file_accuses_nobody(arkadia, gm, save):
    ran = arkadia("verify", save(gm, format="csv"))
    assert (ran.code, ran.out.startswith("NOT CHECKED: "), "JSON Lines" in ran.out) == (
        1,
        True,
        True,
    )


def test_a_head_that_only_the_header_claims_vouches_for_nothing(arkadia, gm, save):
    gm.send("session.end")
    file = save(gm, session=gm.send("session.start")["id"])
    header = json.loads(file.read_bytes().splitlines()[0])
    for head in header["head"], header["gm_head"]:
        ran = arkadia("verify", file, "--head", head)
        assert (ran.code, "starts just after the head" in ran.out) == (1, True)
    assert "line 2" in arkadia("verify", file, "--head", gm.get("head")["head"]).out


@pytest.mark.parametrize("kept", ["before", "after"])
def test_a_head_from_outside_a_session_does_not_make_it_unsound(arkadia, gm, save, kept):
    head, ended = gm.get("head")["head"], gm.send("session.end")
    started = gm.send("session.start")
    session, head = (
        (started["id"], head) if kept == "before" else (ended["session"], started["hash"])
    )
    file = save(gm, session=session)
    ran = arkadia("verify", file, "--head", head)
    assert (ran.code, ran.out.startswith("NOT PROVED: no flaw was found")) == (1, True)
    assert arkadia("verify", file).code == 0
    assert arkadia("verify", save(gm), "--head", head).code == 0  # as it advises


def test_a_log_cut_short_passes_unless_a_later_head_was_kept(arkadia, gm, save):
    file = save(gm, lambda content: b"".join(content.splitlines(keepends=True)[:-1]))
    assert arkadia("verify", file).code == 0
    ran = arkadia("verify", file, "--head", gm.get("head")["head"])
    assert (ran.code, "is not in this file" in ran.out) == (1, True)


def test_replay_gives_the_state_now_or_at_an_entry(arkadia, gm, save):
    file = save(gm)
    assert json.loads(arkadia("replay", file, "--json").out) == gm.get("state")
    at = gm.get("feed")["entries"][3]["id"]
    assert json.loads(arkadia("replay", file, "--json", "--at", at).out) == gm.get("state", at=at)
    rows = [" ".join(line.split()) for line in arkadia("replay", file).out.splitlines()]
    assert "[b]Éléa\ufffd (hidden) 0 2 0 0 temp., 0 perm." in rows
    assert "Épée D8 3 [b]Éléa\ufffd Public" in rows
    assert "Epee" in arkadia("replay", file, encoding="ascii").out


def test_refusals_are_one_line(arkadia, gm, save, tmp_path):
    def refusal(*arguments):
        ran = arkadia(*arguments)
        assert (ran.code, ran.out, ran.err.count("\n")) == (1, "", 1)
        return ran.err

    session = gm.get("state")["campaign"]["session"]
    assert "needs the GM’s export" in refusal("replay", save(gm.add_seat("Ana")))
    assert "one session’s" in refusal("replay", save(gm, session=session))
    assert "no entry nowhere" in refusal("replay", save(gm), "--at", "nowhere")
    assert "line 1" in refusal("replay", save(gm, format="csv"))
    assert "line 8" in refusal("replay", save(gm, lambda c: c.replace(b"Porte", b"Poste")))
    assert "Cannot read" in refusal("verify", tmp_path / "absent")
    assert "Cannot read" in refusal("verify", tmp_path)
    assert "64 hexadecimal" in refusal("verify", save(gm), "--head", "abc")
