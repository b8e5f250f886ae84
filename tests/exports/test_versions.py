"""A file says version 2 exactly when it holds something that the first verifier does not know."""

import pytest

from arkadia_client.verifying import rolls, shapes, verifier
from arkadia_server.cli.verify import flawed
from tests.proof.test_witnesses import assert_the_pages_agree
from tests.support.exports import archived, flaw_in, parsed, rehashed, verified, written
from tests.support.tabletop import Tabletop
from tests.support.wandering import Device


def hit_taken(table, visibility="public"):
    """Ana's character is attacked, and takes the hit."""
    hero = table.ana.add("character.add", name="Éléa")
    against = {"character": hero, "defence": "RESISTANCE_PHYSIQUE"}
    strike = {"character": hero, "skill": "CAC", "faces": [20], "against": against}
    attack = table.gm.add("roll.test", **strike, visibility=visibility)
    table.gm.send("blow.take", attack=attack)
    return table


async def exports(table, **query):
    async with archived(table) as archive:
        chairs = table.gm, table.ana, table.bob, table.tv
        return [await archive.export(chair, **query) for chair in chairs]


async def versions(table, **query):
    return [verified(export).header.version for export in await exports(table, **query)]


@pytest.mark.parametrize(
    ("visibility", "due"),
    [
        ("public", [2, 2, 2, 2]),
        ("private", [2, 2, 1, 1]),
        ("blind", [2, 1, 1, 1]),
        ("secret", [2, 1, 1, 1]),
    ],
)
async def test_only_a_seat_that_saw_the_hit_taken_gets_version_2(visibility, due):
    assert await versions(hit_taken(Tabletop(), visibility)) == due


async def test_a_session_is_judged_by_its_own_entries():
    table = Tabletop()
    before = table.gm.add("session.start")
    table.gm.send("session.end")
    assert await versions(table) == [1] * 4
    during = table.gm.add("session.start")
    hit_taken(table).gm.send("session.end")
    after = table.gm.add("session.start")
    for session, version in (before, 1), (during, 2), (after, 1):
        assert await versions(table, session=session) == [version] * 4


async def test_version_1_may_not_hold_a_hit_taken_and_version_3_asks_for_an_update():
    header, *records = parsed((await exports(hit_taken(Tabletop())))[-1])
    flaw = flaw_in(written([header | {"version": 1}, *records]))
    assert (flaw.message, flaw.line) == (verifier.TOO_NEW.format(version=1), len(records) + 1)
    flaw = flaw_in(written([header | {"version": 3, "new": True}, *records]))
    assert flaw.message == shapes.NEWER_VERSION
    assert flawed(flaw).en.startswith("NOT CHECKED")


async def test_a_hit_is_taken_in_front_of_those_who_saw_the_attack():
    _, ana, _, tv = map(parsed, await exports(hit_taken(Tabletop())))
    for lines, why in (ana, rolls.WRONG_AUDIENCE), (tv, verifier.UNCHAINED):
        del lines[-1]["entry"]["hash"]
        assert flaw_in(rehashed(lines)).message == why
    ana[-1]["entry"]["attack"] = "other"
    assert flaw_in(rehashed(ana)).message == rolls.UNKNOWN_ROLL


def test_devices_link_a_hit_taken():
    table = Tabletop()
    devices = [Device(chair) for chair in (table.gm, table.ana, table.tv)]
    hit_taken(hit_taken(table), "private")
    for device in devices:
        device.catch_up()
        assert device.alarms == []
    hit_taken(table)
    for device in devices:
        device.catch_up(lambda entry: "taken" in entry and entry.update(taken=False))
        assert device.alarms == ["link"]
    assert_the_pages_agree(devices)


@pytest.mark.parametrize("visibility", ["public", "blind"])
async def test_a_kind_that_this_release_does_not_know_is_never_counted_as_checked(visibility):
    table = Tabletop()
    table.gm.send("roll.test", visibility=visibility)
    header, *records = parsed((await exports(table))[-1])
    records[-1]["entry"]["roll"]["kind"] = "luck"
    for version in 1, 2:
        flaw = flaw_in(rehashed([header | {"version": version}, *records]))
        assert (flaw.line, "malformed" in flaw.message.en) == (len(records) + 1, True)
