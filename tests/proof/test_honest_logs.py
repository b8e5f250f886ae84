"""Whatever an honest server exports is sound, and replays to its state."""

import io
import json

import pytest

from arkadia_client.verifying.findings import Checked, Unproved
from arkadia_client.verifying.verifier import Verifier
from arkadia_server.audit.replaying import replayed
from arkadia_server.campaign.deciders import seats
from tests.support.exports import archived, flaw_in, parsed, verified
from tests.support.histories import generated
from tests.support.tabletop import Tabletop
from tests.support.wandering import Wandering


async def assert_sound(table):
    sessions = [entry["id"] for entry in table.tv.feed if entry["type"] == "session.started"]
    async with archived(table) as archive:
        for chair in table.gm, table.ana, table.bob, table.tv:
            assert verified(await archive.export(chair)).head == table.head.public
            for session in sessions:
                assert flaw_in(await archive.export(chair, session=session)) is None
        whole = io.BufferedReader(io.BytesIO(await archive.export(table.gm)))
    assert replayed(Verifier(whole), None) == table.gm.state


@pytest.mark.parametrize("seed", range(2))
async def test_generated_evenings(seed):
    await assert_sound(generated(seed))


@pytest.mark.chaos
@pytest.mark.parametrize("seed", range(100, 200))
async def test_many_more_generated_evenings(seed):
    await assert_sound(generated(seed, moves=200))


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.chaos) for seed in range(2, 100))]
)
async def test_wandering_evenings(seed):
    evening = Wandering(seed).play(200)
    assert [device.alarms for device in evening.devices] == [[]] * 4
    await assert_sound(evening.table)


async def test_things_renamed_as_they_are_hidden_or_while_they_are():
    table = Tabletop()
    gm = table.gm
    npc = gm.add("character.add", name="Baron", hidden=False)
    track = gm.add("track.add", name="Cape", die=20)
    gm.send("character.edit", character=npc, name="Vampire", hidden=True)
    gm.send("track.edit", track=track, name="Ailes", visibility="secret")
    side = {"character": npc, "skill": "FOR"}
    rolls = [
        gm.add("roll.test", **side, against={"character": npc, "defence": "PERCEPTION"}),
        gm.add("roll.opposed", first=side, second=side),
        gm.add("roll.damage", die=6, target=npc),
        *(gm.add("roll.wear", track=track, faces=[1]) for _ in range(3)),
    ]
    gm.send("character.edit", character=npc, name="Mendiant", hidden=False)
    gm.send("track.edit", track=track, name="Loques", visibility="public")
    for roll in rolls[:4]:
        gm.send("roll.reveal", roll=roll)
    gm.send("roll.void", roll=rolls[3], cascade=True)
    await assert_sound(table)


async def test_coins_renewed_keys_and_corrections_made_in_hiding():
    table = Tabletop()
    gm, ana = table.gm, table.ana
    hero = ana.add("character.add", name="Éléa")
    side = {"character": hero, "skill": "FOR"}
    gm.send("session.start")
    gm.send("campaign.configure", settings={"naturals_decide": False, "wear_ends": "at_d4"})
    while not (tied := ana.roll("opposed", first=side, second=side))["coin"]:
        pass
    for value in 0, 1, 0:
        bonus = [{"kind": "talent", "value": value}]
        gm.send("roll.amend", roll=tied["id"], side="first", modifiers=bonus)
    table.run(None, seats.renew_keys)
    for visibility in "private", "blind", "secret":
        roll = gm.add("roll.test", **side, visibility=visibility)
        gm.send("roll.amend", roll=roll, dc=3)
        gm.send("roll.overrule", roll=roll, outcome="failure")
        gm.send("roll.reveal", roll=roll)
        gm.send("roll.void", roll=roll)
    gm.send("roll.opposed", first=side | {"faces": [4]}, second=side)
    await assert_sound(table)
    async with archived(table) as archive:
        tally = verified(await archive.export(table.tv)).tally
    assert (tally[Unproved.LATE_COIN], tally[Unproved.CHANGED_UNSEEN]) == (1, 2)
    assert tally[Unproved.RENEWALS] == 1


def test_it_counts_what_it_checked_and_what_it_could_not(evening):
    tally = verified(evening.exports["display"]).tally
    assert (tally[Checked.DICE], tally[Checked.SEALS], tally[Checked.CORRECTIONS]) == (8, 2, 5)
    assert (tally[Unproved.SEALED], tally[Unproved.PHYSICAL], tally[Unproved.ANCHORS]) == (1, 1, 1)
    tally = verified(evening.exports["gm"]).tally
    assert (tally[Checked.DICE], tally[Checked.ANCHORS], tally[Unproved.SECRET]) == (9, 1, 1)
    assert verified(evening.exports["player"]).tally[Unproved.UNCHAINED] == 1
    assert verified(evening.exports["player session"]).tally[Unproved.EARLIER] > 0


def reformatted(text):
    return "\n".join(json.dumps(dict(reversed(line.items()))) for line in parsed(text.encode()))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", " \n\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: ("\ufeff" + text).encode("utf-16-be"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.rstrip().encode(),
        lambda text: reformatted(text).encode(),
    ],
)
def test_a_file_saved_again_is_still_sound(evening, save):
    export = save(evening.exports["gm"].decode())
    assert verified(export).head == evening.table.head.public


def test_a_lossy_encoding_is_named(evening):
    flaw = flaw_in(evening.exports["display"].decode().encode("cp1252"))
    assert (flaw.line, "not UTF-8" in flaw.message.en) == (7, True)
