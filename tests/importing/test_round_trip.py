"""JSON loses nothing. It compares what the server holds, since a view may leave a field out too."""

import json
from collections import defaultdict

import msgspec

from arkadia_rules.codes import SKILLS
from arkadia_server.importing.applying import apply_sheets
from arkadia_server.importing.exporting import WRITERS, saved_sheets
from tests.support.full_sheet import FULL_SHEET
from tests.support.imported import read
from tests.support.tabletop import Tabletop

OTHERS = {
    "talents": [*FULL_SHEET["talents"], {"label": "Roc", "value": 1}],
    "conditions": [{"label": "Ivre", "value": -1, "skills": ["DEX"], "always": False}],
}


def played():
    """Two tables with the same seats and picture. On the first, every field takes two values."""
    table, other = Tabletop(), Tabletop()
    gm, portrait = table.gm, table.gm.upload(b"portrait")
    other.gm.upload(b"portrait")
    other.environment.random.seed(1)  # or it would give out the first one's ids again
    gm.add("character.add", name="Loup", skills=dict.fromkeys(SKILLS, 0))
    owned = OTHERS | {"owner": table.ana.id, "hidden": False, "portrait": portrait, "name": "Brân"}
    for sheet in (FULL_SHEET | owned, FULL_SHEET):
        id = gm.add("character.add", **sheet)
        old = gm.add("track.add", name="Lame", die=8, threshold=1, character=id)
        gm.add("track.add", name="Lame", die=10, character=id, visibility="secret")
        spent = gm.add("track.add", name="Torche", die=4, character=id, visibility="private")
        gm.roll("wear", track=spent, faces=[1])
        first, *others = sheet["weapons"]
        gm.send("character.edit", character=id, weapons=[first | {"track": old}, *others])
        gm.send("track.edit", track=old, die=6, archived=True)
        for by, severity in enumerate(("fatigue", "severe", "critical"), 1):
            gm.send("harm.change", character=id, severity=severity, by=by)
        gm.send("corruption.change", character=id, by=8)
        gm.send("corruption.change", character=id, by=1)
    gm.send("character.copy", character=id, count=1)
    gm.send("character.edit", character=id, archived=True)
    return table, other


def held(table):
    """Each sheet with its tracks. Ids become places, which are the same in any campaign."""
    state = table.state
    places = {id: n for part in (state.characters, state.tracks) for n, id in enumerate(part)}
    text = msgspec.json.encode([*state.characters.values(), *state.tracks.values()]).decode()
    for id, place in places.items():
        text = text.replace(id, str(place))
    things = [{k: v for k, v in thing.items() if k != "revision"} for thing in json.loads(text)]
    return {
        "characters": things[: len(state.characters)],
        "tracks": things[len(state.characters) :],
    }


def values_by_field(value, path="", found=None):
    found = defaultdict(set) if found is None else found
    if isinstance(value, list):
        for item in value:
            values_by_field(item, path, found)
    elif isinstance(value, dict):
        for field, inner in value.items():
            found[f"{path}.{field}"].add(json.dumps(inner))
            # These map a code to a number, and are one field each.
            if field not in ("skills", "overrides", "derived", "harm"):
                values_by_field(inner, f"{path}.{field}", found)
    return found


def export(seat):
    return WRITERS["json"](saved_sheets(seat.state, "json"), "en")


def load(seat, file):
    """Returns the warnings."""
    answers = []
    seat.tabletop.run(seat.id, lambda each: answers.append(apply_sheets(each, read(file), None)))
    return [warning["detail"] for warning in answers[-1]["warnings"]]


def test_every_field_makes_the_round_trip():
    table, other = played()
    before, file = held(table), export(table.gm)
    fields = {**values_by_field(before["characters"]), **values_by_field(before["tracks"], "track")}
    untried = [field for field, values in fields.items() if len(values) < 2]
    assert untried == [], "give each a second value in `played`, or its loss would not show"
    for into in (other, other, table):
        assert (load(into.gm, file), held(into)) == ([], before)


def test_only_the_gm_s_import_archives_a_track_or_brings_one_back():
    table, other = played()
    before, file = held(table), export(table.ana)
    assert not any("Lame" in warning for warning in load(table.ana, file))
    assert held(table) == before
    assert any("Lame is archived" in warning for warning in load(other.ana, file))
    assert [track.name for track in other.state.tracks.values()] == ["Torche"]

    file = export(table.gm)
    for track in [*table.state.tracks.values()][:2]:
        table.gm.send("track.edit", track=track.id, archived=not track.archived)
    load(table.gm, file)
    assert held(table) == before


def test_a_sheet_goes_back_in_with_more_tracks_than_a_player_may_keep():
    table, other = Tabletop(), Tabletop()
    hero = table.gm.add("character.add", name="Brân")
    table.gm.send("track.add", name="Torche", die=6, character=hero)
    (sheet,) = json.loads(export(table.gm))
    sheet["tracks"] = [sheet["tracks"][0] | {"id": f"t{n}", "archived": n > 0} for n in range(501)]
    assert load(other.gm, json.dumps([sheet]).encode()) == []
    assert (load(other.gm, export(other.gm)), len(other.state.tracks)) == ([], 501)
