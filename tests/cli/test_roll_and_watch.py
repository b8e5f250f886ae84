import re
import signal

import pytest

from tests.support.processes import Process, free_port
from tests.support.servers import ARKADIA, environment

HOSTILE = "[red]:smile:\x1b[2J\x9b\u202e\r\nX"
DEFUSED = "[red]:smile:\ufffd[2J\ufffd\ufffd X"


def test_a_roll_by_a_characters_name(arkadia, gm):
    gm.send("character.add", name="Sœur Maëlis", skills={"FOR": 3}, hidden=False)
    ran = arkadia("roll", "FOR", "DC 12 # Porte", "--link", gm.link, "--character", "maelis")
    roll = gm.get("feed")["entries"][-1]["roll"]
    told = (
        f"Sœur Maëlis · Strength “Porte” [{roll['kept']}] +3 Strength = {roll['total']} vs DC 12 · "
    )
    assert (ran.code, ran.err) == (0, "")
    assert told in ran.out.replace("\u00a0", " ")
    assert ran.out.endswith("✓ dice verified\n")


def test_an_unknown_or_ambiguous_name_rolls_nothing(arkadia, gm):
    for name in "Garde 1", "Garde 2":
        last = gm.send("character.add", name=name)
    for name, cause in (
        ("garde", "could be any of: Garde 1"),
        ("loup", "It plays: Garde 1, Garde 2"),
    ):
        ran = arkadia("roll", "d20", "--link", gm.link, "--character", name)
        assert (ran.code, cause in ran.err) == (1, True)
    assert gm.get("feed")["entries"][-1] == last


def test_a_refusal_points_at_its_place(arkadia, gm):
    ran = arkadia("roll", "1d20+FORS", "--link", gm.link, language="fr_FR.UTF-8")
    assert ran.code == 1
    assert ran.err.splitlines()[:3] == ["1d20+FORS", "     ^^^^", "Essayez\u00a0: 1d20+FOR"]


@pytest.mark.parametrize(
    ("encoding", "label"),
    [("ascii", '"Coeur brule :dragon:"'), ("cp1252", "“Cœur brûlé :dragon:”")],
)
def test_a_console_that_is_not_utf8(arkadia, gm, encoding, label):
    ran = arkadia("roll", "d6 # Cœur brûlé 🐉", "--link", gm.link, encoding=encoding)
    assert (ran.code, label in ran.out) == (0, True)


def test_each_failure_is_one_line(arkadia, gm):
    for arguments, cause in (
        (["watch", "--link", "nonsense"], "starts with http"),
        (["watch", "--link", gm.link + "0"], "ask the GM"),
        (["watch", "--link", f"http://127.0.0.1:{free_port()}/gm#a.b"], "No Arkadia server"),
        (["roll", "d" * 301, "--link", gm.link], "300 characters"),
        (["roll", "d6 # \udcff", "--link", gm.link], "valid text"),
        (["roll", "d6", "--link", gm.add_seat("TV", "display").link], "display"),
    ):
        ran = arkadia(*arguments)
        assert (ran.code, ran.err.count("\n"), cause in ran.err) == (1, 1, True), ran


def test_the_terminal_remembers_its_head(arkadia, gm, tmp_path):
    assert arkadia("roll", "d6", "--link", gm.link).err == ""
    (kept,) = tmp_path.rglob(gm.campaign)
    kept.write_text(kept.read_text().replace(gm.get("head")["head"], "0" * 64))
    assert "past is no longer" in arkadia("roll", "d6", "--link", gm.link).err
    assert arkadia("roll", "d6", "--link", gm.link).err == ""


def test_watch_follows_its_seat_through_a_pipe_and_text_stays_text(gm, tmp_path):
    player = gm.add_seat("Ana")
    gm.send("roll.text", text="d6 # earlier")
    with Process() as watch:
        variables = environment(PYTHONUNBUFFERED=None, XDG_STATE_HOME=tmp_path, LC_ALL="C.UTF-8")
        watch.launch([*ARKADIA, "watch", "--link", player.link], env=variables)
        watch.wait_for(lambda: "earlier" in watch.output, "the recent entries")
        player.send("roll.text", text="d6")  # from her phone, which is no news to a watcher
        gm.send("roll.text", text="/sr d6 # ambush")
        gm.send("roll.text", text="/br d6 # lie")
        gm.send("roll.test", label=HOSTILE, faces=[20])
        watch.wait_for(lambda: "Critical success" in watch.output, "the last roll")
        watch.process.send_signal(signal.SIGINT)
        assert watch.wait() == 0
        *_, earlier, own, blind, last = watch.output.splitlines()
    assert ("earlier" in earlier, "Ana" in own) == (True, True)
    assert re.fullmatch(r"\d\d:\d\d GM · Free roll · Sent to the GM \(Blind\)", blind)
    assert f"“{DEFUSED}” [20]" in last
