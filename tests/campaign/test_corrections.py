import pytest


@pytest.fixture
def sword(table):
    return table.gm.add("track.add", name="Épée", die=12)


def wear(table, track):
    return table.gm.add("roll.wear", track=track, faces=[1])


def die(table, track):
    return table.tv.state["tracks"][track]["die"]


def test_an_amendment_keeps_the_face_and_shows_both_versions(table):
    made = table.ana.roll("test", **table.force, dc=100)
    bonus = {"kind": "talent", "label": "Oubli", "value": 2}
    table.gm.send("roll.amend", roll=made["id"], modifiers=[bonus], skill="DEX")
    entry = table.tv.last
    assert entry["before"] == made
    assert (entry["roll"]["faces"], entry["roll"]["total"]) == (made["faces"], made["kept"] + 5)


def test_only_a_physical_face_can_be_mended(table):
    served, physical = (table.gm.add("roll.damage", die=6, faces=f) for f in (None, [5]))
    assert table.gm.refused("roll.amend", roll=served, faces=[1])["code"] == "invalid"
    assert table.gm.roll("amend", roll=physical, faces=[1])["outcome"] == "critical"


def test_one_side_of_an_opposed_test_can_be_amended(table):
    first, second = ({**table.force, "faces": [face]} for face in (10, 9))
    roll = table.gm.add("roll.opposed", first=first, second=second)
    bonus = [{"kind": "circumstance", "value": 2}]
    assert table.gm.roll("amend", roll=roll, side="second", modifiers=bonus)["outcome"] == "second"


def test_an_overruling_is_marked_and_leaves_the_dice(table):
    roll = table.gm.add("roll.test", **table.force, faces=[1])
    assert table.gm.refused("roll.overrule", roll=roll, outcome="severe")["code"] == "invalid"
    table.gm.send("roll.overrule", roll=roll, outcome="success")
    seen = table.tv.last["roll"]
    assert [seen[key] for key in ("faces", "outcome", "critical", "overruled")] == [
        [1], "success", False, True
    ]  # fmt: skip


def test_later_tests_are_listed_and_voided_together_newest_first(table, sword):
    first, second, third = (wear(table, sword) for _ in range(3))
    assert table.gm.refused("roll.void", roll=first)["dependants"] == [second, third]
    entries = table.gm.answer("roll.void", roll=first, cascade=True)["entries"]
    assert [entry["roll"]["id"] for entry in entries] == [third, second, first]
    assert die(table, sword) == 12


def test_a_voided_test_is_no_longer_a_dependant(table, sword):
    first, second = wear(table, sword), wear(table, sword)
    table.gm.send("roll.void", roll=second)
    table.gm.send("roll.void", roll=first)
    assert die(table, sword) == 12
    assert table.gm.refused("roll.void", roll=first)["code"] == "conflict"


def test_a_void_leaves_a_die_repaired_since_alone(table, sword):
    first = wear(table, sword)
    table.gm.send("track.edit", track=sword, die=8)
    wear(table, sword)
    table.gm.send("roll.void", roll=first)
    assert die(table, sword) == 6


def test_a_wear_test_is_neither_amended_nor_overruled(table, sword):
    roll = wear(table, sword)
    assert table.gm.refused("roll.amend", roll=roll, faces=[9])["code"] == "invalid"
    assert table.gm.refused("roll.overrule", roll=roll, outcome="success")["code"] == "invalid"


def test_voiding_damage_takes_back_the_harm_applied(table):
    roll = table.gm.add("roll.damage", die=6, target=table.ysolde, faces=[2])
    applied = table.gm.add("harm.change", roll=roll)
    assert table.gm.refused("roll.overrule", roll=roll, outcome="fatigue")["dependants"] == [
        applied
    ]
    table.gm.send("roll.void", roll=roll, cascade=True)
    assert table.tv.state["characters"][table.ysolde]["harm"]["severe"] == 0


def test_an_opposed_test_depends_on_the_test_that_it_cites(table):
    attack = table.gm.add("roll.test", character=table.baron, skill="CAC")
    dodge = table.ana.add("roll.opposed", first={"roll": attack}, second=table.force)
    assert table.gm.refused("roll.amend", roll=attack, dc=3)["dependants"] == [dodge]
    table.gm.send("roll.void", roll=dodge)
    assert table.gm.roll("amend", roll=attack, dc=3)["dc"] == 3


def test_a_void_reopens_no_request(table):
    request = table.gm.add("request.open", characters=[table.ysolde], skill="FOR")
    roll = table.ana.add("roll.test", request=request, character=table.ysolde)
    table.gm.send("roll.void", roll=roll)
    assert table.gm.state["requests"] == {}


def test_lasting_talents_follow_an_amended_skill(table):
    talents = [
        {"label": "Colosse", "value": 3, "skills": ["FOR"]},
        {"label": "Agile", "value": 1, "skills": ["DEX"]},
        {"label": "Chance", "value": 1},
    ]
    table.ana.send("character.edit", character=table.ysolde, talents=talents)
    roll = table.gm.add("roll.test", **table.force, faces=[10])
    amended = table.gm.roll("amend", roll=roll, skill="DEX")
    assert [item["label"] for item in amended["modifiers"]] == ["DEX", "Chance", "Agile"]
    assert amended["total"] == 15
