"""A page's tick covers the whole result, and honest play never loses it."""

import json
from collections import Counter

import pytest

from arkadia_client.verifying.findings import Unproved
from arkadia_rules.checks import Modifier
from arkadia_server.campaign.deciders import typed
from arkadia_server.campaign.kinds import test
from arkadia_server.campaign.rolling import modifiers
from arkadia_server.campaign.rolling.audiences import audience_of
from tests.support.pages import deno
from tests.support.tabletop import Tabletop
from tests.support.wandering import Device
from tests.support.wandering_sheets import WanderingSheets

PARTS = {Unproved.HIDDEN_DC: "dc", Unproved.NO_SHEET: "sheet", Unproved.NO_TRACK: "track"}


@pytest.fixture(autouse=True)
def states_before_rolls(monkeypatch):
    """As a page has them, when a roll arrives live."""
    send = Device.send

    def sending(device, type, /, **fields):
        before = device.chair.state
        entry = send(device, type, **fields)
        if entry and entry["id"] in device.sent:
            device.sent[entry["id"]]["before"] = before
        return entry

    monkeypatch.setattr(Device, "send", sending)


def ticks_of(devices):
    given = [{"role": each.role, "entries": each.entries, "sent": each.sent} for each in devices]
    answers = deno("run", "tools/answer_proof.ts", "--unchecked", given=json.dumps(given))
    return [answer["ticks"] for answer in json.loads(answers)]


@pytest.mark.parametrize(
    "seeds", [[3], pytest.param(range(100, 112), marks=pytest.mark.chaos)], ids=["one", "many"]
)
def test_honest_play_keeps_every_tick(seeds):
    devices = [device for seed in seeds for device in WanderingSheets(seed).play(300).devices]
    answers = ticks_of(devices)
    ticks = Counter(str(tick) for each in answers for tick in each.values())
    assert "failed" not in ticks
    assert ticks["verified"] > 20 * len(seeds)
    for device, page in zip(devices, answers, strict=True):
        gaps = ((entry, device.witness.unchecked(entry)) for entry in reversed(device.entries))
        due = {
            entry["roll"]["id"]: {PARTS[it] for it in gap} for entry, gap in gaps if gap is not None
        }
        assert {roll: {*tick} & {*PARTS.values()} for roll, tick in page.items()} == due


def test_a_blind_roll_is_held_to_the_sheet_of_its_time(monkeypatch):
    table = Tabletop()
    hero, device = table.ana.add("character.add", name="Éléa", skills={"FOR": 3}), Device(table.ana)
    test = {"character": hero, "skill": "FOR", "visibility": "blind"}
    honest = device.send("roll.test", **test)["id"]
    with monkeypatch.context() as cheating:
        cheating.setattr(modifiers, "skill", lambda *_: Modifier("skill", "FOR", 1))
        lowered = device.send("roll.test", **test)["id"]
    raised = device.send("roll.test", **test, done={"type": "roll.test", **test, "dc": 20})["id"]
    table.gm.send("character.edit", character=hero, skills={"FOR": 1})
    for roll in honest, lowered, raised:
        table.gm.send("roll.reveal", roll=roll)
    device.catch_up()
    assert ticks_of([device]) == [{honest: "verified", lowered: "failed", raised: "failed"}]


@pytest.mark.parametrize("visibility", ["public", "private", "blind"])
def test_a_tick_covers_a_hidden_dc_once_it_is_shown(visibility):
    table = Tabletop()
    hero, device = table.ana.add("character.add", name="Éléa"), Device(table.ana)
    asked = {"characters": [hero], "skill": "OBS", "hide_dc": True, "visibility": visibility}
    kept, shown, amended = rolls = [
        device.send("roll.test", character=hero, request=table.gm.add("request.open", **asked))[
            "id"
        ]
        for _ in range(3)
    ]
    for roll in rolls[:2] * (visibility != "public"):
        table.gm.send("roll.reveal", roll=roll)
    table.gm.send("roll.amend", roll=amended, dc=19)
    for roll in shown, amended:
        table.gm.send("roll.reveal", roll=roll, dc=True)
    device.catch_up()
    (page,) = ticks_of([device])
    assert (page[kept], page[shown], page[amended][0]) == (["dc"], "verified", "dc")
    gaps = ((entry, device.witness.unchecked(entry)) for entry in device.entries)
    client = {entry["roll"]["id"]: gap for entry, gap in gaps if gap is not None}
    assert client == {kept: (Unproved.HIDDEN_DC,), shown: (), amended: (Unproved.HIDDEN_DC,)}
    showing = device.entries[-2:]
    assert [device.witness.unchecked(entry) for entry in showing] == [(), (Unproved.HIDDEN_DC,)]


@pytest.mark.parametrize("forged", ["verdict", "die"])
def test_no_tick_passes_to_a_roll_that_changes_as_its_dc_is_shown(forged):
    device, hero = armed()
    gm = device.chair.tabletop.gm
    gm.send("campaign.configure", settings={"naturals_decide": False})
    request = gm.add("request.open", characters=[hero], skill="FOR", dc=1, hide_dc=True)
    roll = device.send("roll.test", character=hero, request=request)["roll"]
    face = roll["kept"] % 20 + 1
    another_die = {"faces": [face], "kept": face, "total": face + 3}
    lie = {"outcome": "failure"} if forged == "verdict" else another_die
    gm.send("roll.reveal", roll=roll["id"], dc=True)
    device.catch_up(lambda entry: entry["roll"].update(lie))
    assert "seal" in device.alarms
    assert not device.witness.ticks(device.entries[-1])
    with pytest.raises(AssertionError, match="breaks its seal"):
        ticks_of([device])


def test_a_host_cannot_change_who_sees_an_answer(monkeypatch):
    device, hero = armed()
    gm, rolls = device.chair.tabletop.gm, []
    for asked, made in ("public", "blind"), ("private", "public"), ("blind", "private"):
        with monkeypatch.context() as cheating:
            for kind in test, typed:
                cheating.setattr(kind, "audience_of", seen_as(made))
            for is_typed in False, True:
                request = gm.add("request.open", characters=[hero], skill="FOR", visibility=asked)
                how = {"text": "FOR"} if is_typed else {"character": hero, "request": request}
                rolls.append(device.send("roll.text" if is_typed else "roll.test", **how)["id"])
    assert [alarm.entry for alarm in device.witness.alarms] == rolls
    assert ticks_of([device]) == [dict.fromkeys(rolls, "failed")]


def seen_as(visibility):
    return lambda decision, _, rollers, **more: audience_of(decision, visibility, rollers, **more)


def test_a_private_roll_labelled_secret_gets_its_tick():
    device, _ = armed()
    sent = {"text": "d20 # secret", "visibility": "private"}
    device.chair.send("roll.text", **sent, **device.pledge("roll.text", **sent).fields)
    device.catch_up()
    assert device.witness.unchecked(device.entries[-1]) == ()


def test_a_scout_has_no_dc_for_a_tick_to_leave_out():
    table = Tabletop()
    hero, device = table.ana.add("character.add", name="Éléa"), Device(table.ana)
    table.gm.send("travel.plan", roles={"ECLAIREUR": {"character": hero}})
    table.gm.send("travel.day")
    (request,) = table.ana.state["requests"]
    roll = device.send("roll.test", character=hero, request=request)
    assert (ticks_of([device]), device.witness.unchecked(roll)) == ([{roll["id"]: "verified"}], ())


def armed():
    table = Tabletop()
    weapons = [{"name": name, "skill": "CAC", "die": 6} for name in ("Épée", "Dague")]
    hero = table.ana.add("character.add", name="Éléa", skills={"FOR": 3}, weapons=weapons)
    for name in "Torche", "Rations":
        table.ana.send("track.add", name=name, die=8, character=hero)
    return Device(table.ana), hero


def test_a_host_cannot_swap_the_weapon_the_track_the_roller_or_the_request():
    device, hero = armed()
    dagger = {"type": "roll.test", "character": hero, "weapon": "Dague"}
    rations = {"type": "roll.text", "text": "usure Rations"}
    nobody = {"type": "roll.text", "text": "d20+2 DC 9"}
    harder = {"type": "roll.text", "text": "FOR DC 19"}
    rolls = [
        device.send("roll.test", character=hero, weapon="Épée", done=dagger),
        device.send("roll.text", text="usure Torche", done=rations),
        device.send("roll.text", text="FOR+2 DC 9", done=nobody),
        device.send(
            "roll.text", text="FOR DC 9", done=harder, lie=lambda it: it["roll"].update(request="x")
        ),
    ]
    device.sent[rolls[2]["id"]]["preview"]["character"] = None
    ids = [roll["id"] for roll in rolls]
    assert [alarm.entry for alarm in device.witness.alarms if alarm.kind == "dice"] == ids
    assert ticks_of([device]) == [dict.fromkeys(ids, "failed")]


READ = "d20", "2d6 + 1 # butin", "4d6kh3-d4", "for+2 dd12", "/gr DEX DC 9 désavantage", "d6+FOR"
UNREAD = "jet de force", "dégâts d8", "usure Torche", "2d20kh1+FOR", "d20 avantage", "3+d6"


def test_a_page_reads_plain_text_itself_and_says_when_it_could_not():
    device, _ = armed()
    due = {device.send("roll.text", text=text)["id"]: "verified" for text in READ}
    due |= {device.send("roll.text", text=text)["id"]: ["text"] for text in UNREAD}
    # A host that misreads the text does so in its preview too.
    for meant in "FOR DC 19", "FOR-1 DC 9", "FOR DC 9 désavantage", "d20+FOR":
        roll = device.send("roll.text", text=meant)["id"]
        device.sent[roll]["command"]["text"], due[roll] = "FOR DC 9", ["text"]
    assert ticks_of([device]) == [due]


def test_an_honest_day_of_travel_keeps_its_ticks():
    device, hero = armed()
    table = device.chair.tabletop
    roles = {role: {"character": hero} for role in ("ECLAIREUR", "GUIDE", "GUETTEUR")}
    table.gm.send("travel.plan", roles=roles)
    table.gm.send("travel.day")
    scout, guide, _ = table.state.requests
    for request in scout, guide:
        device.send("roll.test", character=hero, request=request)
    assert "request" in device.send("roll.text", text="GUETTEUR")
    (ticks,) = ticks_of([device])
    assert (device.alarms, list(ticks.values())) == ([], ["verified"] * 3)
