"""A server that lies, then recomputes every hash, is caught all the same."""

import pytest

from arkadia_client.protocol import proof
from arkadia_client.protocol.kinds import judging
from arkadia_client.verifying import corrections, fuller_views, rolls, verifier
from tests.support.exports import archived, flaw_in, parsed, rehashed, verified
from tests.support.tabletop import Tabletop


class Forgery:
    def __init__(self, evening, name):
        self.lines, self._ids = parsed(evening.exports[name]), evening.ids

    def record(self, name):
        (found,) = (each for each in self.lines[1:] if each["entry"]["id"] == self._ids[name])
        return found

    def entry(self, name):
        return self.record(name)["entry"]

    def roll(self, name):
        return self.entry(name)["roll"]

    def caught(self, name, why):
        flaw = flaw_in(rehashed(self.lines))
        assert flaw, "the forgery passed"
        assert (flaw.message, flaw.line) == (why, self.lines.index(self.record(name)) + 1)


@pytest.fixture
def forgery(evening):
    return Forgery(evening, "display")


def force(test, face):
    """Another face, with the sums and the verdict to match."""
    assert test["faces"] != [face] * len(test["faces"])
    test |= {"faces": [face] * len(test["faces"]), "kept": face, "total": face + 2}
    test |= {"outcome": "success", "critical": face == 20}


def test_recomputing_an_honest_log_changes_nothing(evening):
    for export in evening.exports.values():
        assert rehashed(parsed(export)) == export


def test_a_chosen_face(forgery):
    force(forgery.roll("public"), 20)
    forgery.caught("public", rolls.CHOSEN_FACES)


def test_a_key_searched_for_after_the_nonce_was_known(forgery):
    roll = forgery.roll("damage")
    keys = (f"{number:064x}" for number in range(1000))
    key = next(k for k in keys if proof.KeyedDice(k, roll["proof"]["nonce"])(8) == 1)
    roll |= {"faces": [1], "kept": 1, "outcome": "critical"}
    roll["proof"] |= {"key": key, "commitment": proof.commitment_to(key)}
    forgery.caught("damage", rolls.UNCOMMITTED)


def test_a_proof_left_out(forgery):
    del forgery.roll("public")["proof"]
    forgery.caught("public", rolls.NO_PROOF)


def test_a_key_kept_for_the_next_roll(forgery):
    del forgery.entry("public")["next_commitment"]
    forgery.caught("public", rolls.KEY_KEPT)


@pytest.mark.parametrize(
    ("name", "fields", "why"),
    [
        ("public", {"total": 99}, judging.WRONG_SUM),
        ("public", {"dc": 99, "outcome": "success", "critical": False}, judging.WRONG_VERDICT),
        ("public", {"naturals_decide": False}, rolls.OTHER_SETTINGS),
        ("public", {"overruled": True}, rolls.NOT_NEW),
        ("physical", {"outcome": "failure", "critical": False}, judging.WRONG_VERDICT),
        ("physical", {"faces": [21], "kept": 21}, judging.IMPOSSIBLE_DICE),
        ("opposed", {"attacker": "first", "coin": True}, judging.WRONG_VERDICT),
        ("damage", {"faces": [1], "kept": 1, "outcome": "fatigue"}, judging.WRONG_VERDICT),
        ("wear", {"die_after": 4}, judging.WRONG_VERDICT),
        ("free", {"total": 0}, judging.WRONG_SUM),
        ("overruling", {"dc": 1}, corrections.OVERREACH),
        ("void", {"label": "other"}, corrections.OVERREACH),
        ("void", {"id": "other"}, rolls.UNKNOWN_ROLL),
    ],
)
def test_a_roll_against_the_rules(forgery, name, fields, why):
    forgery.roll(name).update(fields)
    forgery.caught(name, why)


@pytest.mark.parametrize(
    ("tied", "why"), [(True, rolls.CHOSEN_FACES), (False, judging.WRONG_VERDICT)]
)
async def test_the_wrong_winner_of_an_opposed_test(tied, why):
    table = Tabletop()
    side = {"character": table.ana.add("character.add", name="Éléa"), "skill": "FOR"}
    while table.ana.roll("opposed", first=side, second=side)["coin"] != tied:
        pass
    async with archived(table) as archive:
        lines = parsed(await archive.export(table.tv))
    roll = lines[-1]["entry"]["roll"]
    roll["outcome"] = "first" if roll["outcome"] == "second" else "second"
    assert flaw_in(rehashed(lines)).message == why


def test_a_side_that_misquotes_the_test_it_cites(forgery):
    forgery.roll("opposed")["first"] |= {"modifiers": [{"kind": "talent", "label": "", "value": 2}]}
    forgery.caught("opposed", rolls.WRONG_CITATION)


def test_an_amendment_that_changes_the_dice(forgery):
    force(forgery.roll("amendment"), 20)
    forgery.roll("amendment")["total"] += 2
    forgery.caught("amendment", rolls.DICE_CHANGED)


@pytest.mark.parametrize("and_its_opening", [False, True])
def test_a_swapped_reveal(forgery, and_its_opening):
    force(forgery.roll("reveal"), 20)
    if and_its_opening:
        force(forgery.entry("reveal")["opening"]["roll"], 20)
    forgery.caught("reveal", rolls.BROKEN_SEAL)


def test_a_blind_roll_chosen_before_it_was_sealed(forgery):
    opening = forgery.entry("reveal")["opening"]
    force(opening["roll"], 20)
    force(forgery.roll("reveal"), 20)
    forgery.entry("blind")["seal"] = proof.seal(opening["salt"], proof.canonical(opening["roll"]))
    forgery.caught("reveal", rolls.CHOSEN_FACES)


def test_one_story_for_a_player_and_another_for_the_table(evening):
    forgery = Forgery(evening, "player")
    forgery.record("private")["table"]["roll"]["character"] = None
    forgery.caught("private", fuller_views.CONTRADICTS)


def test_a_roll_shown_to_one_player_and_kept_out_of_the_chain(evening):
    forgery = Forgery(evening, "player")
    del forgery.entry("last")["hash"]
    forgery.caught("last", verifier.UNCHAINED)


def test_a_rewritten_history_loses_the_head_that_a_device_kept(evening, forgery):
    kept = forgery.entry("end")["hash"]
    forgery.lines.remove(forgery.record("overruling"))
    rewritten = rehashed(forgery.lines)
    assert verified(rewritten).head != evening.table.head.public
    assert kept.encode() not in rewritten


def test_a_secret_roll_removed_after_the_session(evening):
    forgery = Forgery(evening, "gm")
    forgery.lines.remove(forgery.record("secret"))
    forgery.caught("end", verifier.WRONG_ANCHOR)
