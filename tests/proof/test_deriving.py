"""A record that was forged and hashed anew still fails against its own sheets and requests."""

import pytest

from arkadia_client.verifying import deriving, following, hidden_dc
from arkadia_client.verifying.findings import Checked, Unproved
from tests.proof.test_honest_logs import assert_sound
from tests.support.exports import archived, flaw_in, parsed, rehashed, verified
from tests.support.tabletop import Tabletop
from tests.support.wandering import Device
from tests.support.wandering_sheets import WanderingSheets


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.chaos) for seed in range(1, 100))]
)
async def test_honest_play_on_moving_sheets_is_never_accused(seed):
    evening = WanderingSheets(seed).play(250)
    assert [device.alarms for device in evening.devices] == [[]] * 4
    await assert_sound(evening.table)


def played():
    """Each roll is labelled. Its physical face keeps its verdict through a small forgery."""
    table = Tabletop()
    gm, ana = table.gm, table.ana
    gm.send("seat.edit", seat=ana.id, physical_dice=True)
    talent = {"label": "Colosse", "value": 1, "always": True}
    sword = {"name": "Épée", "skill": "CAC", "die": 8}
    sheet = {"skills": {"FOR": 3, "CON": 2}, "talents": [talent], "weapons": [sword]}
    hero = ana.add("character.add", name="Éléa", **sheet)
    foe = gm.add("character.add", name="Bandit", hidden=False)
    track = ana.add("track.add", name="Épée", die=12, character=hero)
    own, rope = {"character": hero, "faces": [19]}, [{"kind": "circumstance", "value": 2}]
    ana.send("roll.test", **own, skill="FOR", dc=5, modifiers=rope, label="own")
    ana.send("roll.test", **own, weapon="Épée", label="strike")
    ana.send("roll.wear", track=track, faces=[7], label="wear")
    against = {"character": hero, "defence": "RESISTANCE_PHYSIQUE"}
    gm.send("roll.test", character=foe, skill="CAC", against=against, faces=[19], label="attack")
    for label, hide_dc in ("asked", False), ("hidden", True):
        asked = gm.add("request.open", characters=[hero], skill="OBS", dc=9, hide_dc=hide_dc)
        answer = ana.add("roll.test", **own, request=asked, label=label)
    gm.send("roll.reveal", roll=answer, dc=True)
    amended = ana.add("roll.test", **own, skill="DEX", label="amended")
    gm.send("roll.amend", roll=amended, skill="FOR")
    return table


async def export_of(table, chair):
    async with archived(table) as archive:
        return await archive.export(chair)


def one_more(index):
    def forge(roll):
        roll["modifiers"][index]["value"] += 1
        roll["total"] += 1

    return forge


FORGERIES = [
    ("own", "made", one_more(0), deriving.WRONG_SKILL),
    ("own", "made", one_more(1), deriving.WRONG_TRAIT),
    ("own", "made", lambda roll: roll.update(dc=None), deriving.DC_HIDDEN),
    ("strike", "made", lambda roll: roll["weapon"].update(die=4), deriving.WRONG_WEAPON),
    ("wear", "made", lambda roll: roll.update(die=8, die_after=8), deriving.WRONG_DIE),
    ("attack", "made", lambda roll: roll["dc"] and roll.update(dc=17), deriving.WRONG_DEFENCE),
    ("asked", "made", lambda roll: roll.update(dc=10), deriving.NOT_AS_REQUESTED),
    ("hidden", "revealed", lambda roll: roll.update(dc=10), hidden_dc.OTHER_DC),
    ("amended", "amended", one_more(0), deriving.WRONG_SKILL),
]


async def test_forged_rolls():
    table = played()
    export = await export_of(table, table.ana)
    tally = verified(export).tally
    assert (tally[Unproved.TYPED], tally[Checked.TRACKS], tally[Checked.DCS]) == (1, 1, 3)
    for label, verb, forge, why in FORGERIES:
        lines = parsed(export)
        for entry in (line[view] for line in lines[1:] for view in line):
            if entry["type"] == f"roll.{verb}" and entry["roll"]["label"] == label:
                forge(entry["roll"])
        assert flaw_in(rehashed(lines)).message == why, label


async def test_a_players_own_sheet_cannot_be_changed_in_their_record():
    table = played()
    lines = parsed(await export_of(table, table.ana))
    added = next(line["entry"] for line in lines[1:] if line["entry"]["type"] == "character.added")
    added["after"]["skills"]["FOR"] = 9
    assert flaw_in(rehashed(lines)).message == following.WRONG_SHEET


async def test_a_seat_that_holds_no_sheet_says_so():
    table = played()
    tally = verified(await export_of(table, table.bob)).tally
    assert (tally[Checked.MODIFIERS], tally[Unproved.NO_SHEET]) == (0, 13)


def asked_for(table, **fields):
    hero = table.ana.add("character.add", name="Éléa")
    request = table.gm.add("request.open", characters=[hero], skill="OBS", **fields)
    return {"request": request, "character": hero}


@pytest.mark.parametrize("visibility", ["public", "private", "blind"])
async def test_only_an_explicit_reveal_shows_a_hidden_dc_with_its_proof(visibility):
    table = Tabletop()
    ana = Device(table.ana)
    roll = ana.send("roll.test", **asked_for(table, dc=13, hide_dc=True, visibility=visibility))
    if visibility != "public":
        table.gm.send("roll.reveal", roll=roll["id"])
    assert table.tv.last["roll"]["dc"] is None
    checked = verified(await export_of(table, table.tv))
    assert (checked.header.version, checked.tally[Unproved.HIDDEN_DC]) == (1, 1)

    table.gm.send("roll.reveal", roll=roll["id"], dc=True)
    assert table.tv.last["roll"]["dc"] == 13
    assert table.gm.refused("roll.reveal", roll=roll["id"], dc=True)["code"] == "conflict"
    checked = verified(await export_of(table, table.tv))
    assert (checked.header.version, checked.tally[Checked.DCS]) == (2, 1)
    assert checked.tally[Unproved.HIDDEN_DC] == 0
    ana.catch_up()
    assert ana.alarms == []


def test_a_device_warns_of_a_dc_that_is_not_the_sealed_one():
    table = Tabletop()
    ana = Device(table.ana)
    roll = ana.send("roll.test", **asked_for(table, dc=13, hide_dc=True))
    table.gm.send("roll.reveal", roll=roll["id"], dc=True)
    ana.catch_up(lambda entry: entry["roll"].update(dc=14))
    assert "seal" in ana.alarms


async def test_a_dc_with_no_seal_or_amended_since_is_shown_unproved():
    table = Tabletop()
    gm, answer = table.gm, asked_for(table, dc=13, hide_dc=True)
    side = {"character": answer["character"], "skill": "FOR"}
    defence = {"character": answer["character"], "defence": "PERCEPTION"}
    rolls = [table.ana.add("roll.test", **answer)]
    gm.send("roll.amend", roll=rolls[0], dc=15)
    rolls += [
        gm.add("roll.test", **side, **bar) for bar in ({"hide_dc": True}, {"against": defence})
    ]
    for roll, dc in zip(rolls, (15, 12, 10), strict=True):
        gm.send("roll.reveal", roll=roll, dc=True)
        assert table.tv.last["roll"]["dc"] == dc
    assert verified(await export_of(table, table.tv)).tally[Unproved.UNSEALED_DC] == 3
    await assert_sound(table)
