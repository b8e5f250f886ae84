"""Every cheat of a dishonest host, against the Python client and against `verify`."""

from contextlib import suppress

import pytest

from arkadia_client import Table
from arkadia_client.errors import Refused
from arkadia_client.protocol.roll_commands import Against, RollTest, RollText, RollWear
from arkadia_client.verifying.findings import Unproved
from tests.support.dishonest import CHEATS, SEAL_CHEATS, DishonestServer
from tests.support.exports import flaw_in
from tests.support.processes import eventually

ALARMS = {"redraw_by_roll": ["redraw"], "redraw_by_renewal": ["renewal"], "forged_roll": []}
# A record does not say what was sent, nor by whom.
ONLY_SEEN_LIVE = {"chosen_nonce", "added_disadvantage", "raised_dc", *ALARMS}


@pytest.fixture(scope="module")
def server():
    with DishonestServer() as dishonest:
        yield dishonest.start()


@pytest.fixture
def party(server):
    gm = server.create_campaign()
    ana = gm.add_seat("Ana")
    talent = {"label": "Colosse", "value": 1, "always": True}
    hero = ana.send("character.add", name="Éléa", skills={"FOR": 3}, talents=[talent])["id"]
    return gm, ana, hero


@pytest.mark.parametrize("cheat", CHEATS)
async def test_no_cheat_goes_unnoticed(server, party, cheat):
    gm, ana, hero = party
    track = ana.send("track.add", name="Épée", die=20, character=hero)["id"]
    test = RollTest(character=hero, skill="FOR", dc=12)
    command = RollWear(track=track) if cheat == "smaller_die" else test
    async with Table(ana.link) as table:
        assert (await table.send(command)).verified
        assert (table.alarms, table.unsent) == ([], [])
        server.cheat(cheat)
        if cheat == "forged_roll":
            gm.send("session.start")
            await eventually(lambda: table.unsent, "the forged roll")
        else:
            with suppress(Refused):
                assert not (await table.send(command)).verified
        assert [alarm.kind for alarm in table.alarms] == ALARMS.get(cheat, ["dice"])
    flaw = flaw_in(ana.request("GET", "export").content)
    assert (flaw is None) == (cheat in ONLY_SEEN_LIVE)


@pytest.mark.parametrize("cheat", SEAL_CHEATS)
async def test_a_shown_dc_that_breaks_its_seal(server, party, cheat):
    gm, ana, hero = party
    gm.send("seat.edit", seat=ana.id, physical_dice=True)
    async with Table(ana.link) as table:
        roll = server.break_a_seal(gm, ana, hero, cheat)
        await eventually(lambda: table.alarms, "the alarm")
    assert table.alarms == [("seal", roll)]
    assert flaw_in(ana.request("GET", "export").content)


async def test_a_tick_says_what_it_could_not_check(party):
    gm, ana, hero = party
    foe = gm.send("character.add", name="Bandit", hidden=False)["id"]
    against = Against(character=foe, defence="RESISTANCE_PHYSIQUE")
    async with Table(ana.link) as table:
        plain = await table.send(RollText(text="FOR+2 DC 9"))
        attack = await table.send(RollTest(character=hero, skill="CAC", against=against))
    assert (plain.verified, plain.unchecked) == (True, ())
    assert (attack.verified, attack.unchecked) == (True, (Unproved.HIDDEN_DC,))


async def test_two_devices_on_a_seat_tell_of_each_other_with_no_warning(party):
    _, ana, _ = party
    told = []
    async with Table(ana.link, on_unsent=told.append) as phone, Table(ana.link) as laptop:
        first = await phone.send(RollText(text="/br d20"))
        await eventually(lambda: laptop.unsent, "the phone's roll")
        second = await laptop.send(RollText(text="d20"))
        await eventually(lambda: told, "the laptop's roll")
        assert (laptop.unsent, told) == ([first.id], [second.id])
        assert phone.alarms == laptop.alarms == []
