"""An encounter, a debate, a day of travel and a spell hide no forgery from either verifier."""

from arkadia_client.protocol.kinds import judging
from arkadia_client.verifying import deriving, following
from tests.proof.test_deriving import export_of, one_more
from tests.support.exports import flaw_in, parsed, rehashed
from tests.support.offline import assert_the_page_agrees
from tests.support.tabletop import Tabletop


def played():
    """Each roll is labelled. Its physical face keeps its verdict through a small forgery."""
    table = Tabletop()
    gm, ana = table.gm, table.ana
    gm.send("seat.edit", seat=ana.id, physical_dice=True)
    skills = dict.fromkeys(("FOR", "VOL", "INT", "CHA", "OBS"), 2)
    talent = {"label": "Don", "value": 1}
    sheet = {"skills": skills, "talents": [talent | {"always": True}]}
    sheet["weapons"] = [{"name": "Épée", "skill": "CAC", "die": 8}]
    spells = [{"name": "Feu", "corruption": 0, "die": 6}]
    hero = ana.add("character.add", name="Éléa", spells=spells, **sheet)
    own = {"character": hero, "faces": [19]}

    def latest(things):
        return list(things)[-1]

    model = gm.add("character.add", name="Loup", **sheet)
    gm.send("track.add", name="Crocs", die=12, character=model, visibility="public")
    pack = gm.add("encounter.save", name="Meute", members=[{"character": model, "count": 2}])
    gm.send("encounter.start", encounter=pack)
    wolf = {"character": latest(table.state.characters)}
    at_her = {"character": hero, "defence": "RESISTANCE_PHYSIQUE"}
    gm.send("roll.test", **wolf, weapon="Épée", against=at_her, faces=[19], label="bite")
    gm.send("roll.wear", track=latest(table.state.tracks), faces=[7], label="fangs")

    gm.send("debate.start", **wolf, patience={"die": 12, "visibility": "public"})
    for label, who, whom in ("plea", hero, wolf["character"]), ("retort", wolf["character"], hero):
        against = {"character": whom, "defence": "RESISTANCE_SOCIALE"}
        argued = {"character": who, "skill": "CHA", "against": against, "faces": [19]}
        (ana if who == hero else gm).send("roll.test", **argued, label=label)
    gm.send("roll.wear", track=latest(table.state.tracks), faces=[7], label="patience")

    rations = gm.add("track.add", name="Rations", die=12, visibility="public")
    roles = {"ECLAIREUR": {"character": hero}, "GUIDE": {"character": hero, "dc": 9}}
    gm.send("travel.plan", roles=roles, supplies=[rations])
    day = gm.add("travel.day")
    for label, request in zip(("scout", "guide"), list(table.state.requests), strict=True):
        ana.send("roll.test", **own, request=request, label=label)
    gm.send("roll.wear", track=rations, day=day, faces=[7], label="rations")
    asked = gm.add("request.open", characters=[hero], skill="OBS", dc=9, hide_dc=True)
    ana.send("roll.test", **own, request=asked, label="hidden")
    ana.send("roll.text", text="2d6 # loot", faces=[3, 4])

    ana.send("roll.test", **own, spell="Feu", dc=5, label="cast")
    ana.send("character.edit", character=hero, name="Éléa la Rousse")
    return table


def having(**fields):
    return lambda roll: roll.update(fields)


def subtracted(roll):
    roll["modifiers"][0]["value"] *= -1
    roll["total"] += 2 * roll["modifiers"][0]["value"]


def armed_and_subtracted(roll):
    subtracted(roll)
    roll["weapon"] = {"name": "Épée", "die": 8}


def another_dc(roll):
    roll["dc"] = roll["dc"] and roll["dc"] - 1


def against_a_group(roll):
    roll.update(against={"defence": "PERCEPTION", "characters": ["x"]}, dc=None, outcome=None)


SMALLER_DIE = having(die=8, die_after=8)
FORGERIES = [
    ("gm", "bite", one_more(0), deriving.WRONG_SKILL),
    ("gm", "bite", one_more(1), deriving.WRONG_TRAIT),
    ("gm", "bite", lambda roll: roll["weapon"].update(die=4), deriving.WRONG_WEAPON),
    ("ana", "bite", another_dc, deriving.WRONG_DEFENCE),
    ("ana", "fangs", SMALLER_DIE, deriving.WRONG_DIE),
    ("ana", "plea", one_more(0), deriving.WRONG_SKILL),
    ("ana", "plea", subtracted, deriving.WRONG_SKILL),
    ("ana", "plea", against_a_group, deriving.DC_HIDDEN),
    ("ana", "plea", having(day="x", outcome=None), judging.WRONG_VERDICT),
    ("gm", "plea", another_dc, deriving.WRONG_DEFENCE),
    ("ana", "retort", another_dc, deriving.WRONG_DEFENCE),
    ("ana", "patience", SMALLER_DIE, deriving.WRONG_DIE),
    ("ana", "scout", one_more(0), deriving.WRONG_SKILL),
    ("ana", "scout", having(outcome="failure"), judging.WRONG_VERDICT),
    ("ana", "guide", one_more(1), deriving.WRONG_TRAIT),
    ("ana", "guide", another_dc, deriving.NOT_AS_REQUESTED),
    ("ana", "guide", having(dc=None, outcome=None), deriving.NOT_AS_REQUESTED),
    ("ana", "hidden", having(day="x", outcome=None), deriving.NOT_AS_REQUESTED),
    ("ana", "hidden", armed_and_subtracted, deriving.WRONG_SKILL),
    ("ana", "rations", SMALLER_DIE, deriving.WRONG_DIE),
    ("ana", "loot", having(dc=12), judging.WRONG_VERDICT),
    ("ana", "cast", one_more(0), deriving.WRONG_SKILL),
    ("ana", "cast", subtracted, deriving.WRONG_SKILL),
    ("ana", "cast", having(spell="Glace"), deriving.WRONG_WEAPON),
    ("ana", "cast", lambda roll: roll["weapon"].update(die=12), deriving.WRONG_WEAPON),
]


def forged_roll(export, label, forge):
    lines = parsed(export)
    for entry in (line[view] for line in lines[1:] for view in line.keys() & {"entry", "table"}):
        if entry["type"] == "roll.made" and entry["roll"]["label"] == label:
            forge(entry["roll"])
    return rehashed(lines)


def forged_sheet(export, part):
    """Only as it was added: the next entry about it still has the true one."""
    lines = parsed(export)
    added = next(line["entry"] for line in lines[1:] if line["entry"]["type"] == "character.added")
    added["after"][part].append(added["after"][part][0] | {"name": "Faux"})
    return rehashed(lines)


async def test_forged_and_hashed_anew():
    table = played()
    exports = {seat: await export_of(table, getattr(table, seat)) for seat in ("gm", "ana")}
    files = [(export, None) for export in exports.values()]
    files += [(forged_roll(exports[seat], *how), why) for seat, *how, why in FORGERIES]
    for part in "weapons", "spells":
        files.append((forged_sheet(exports["ana"], part), following.SHEET_MOVED))
    found = [getattr(flaw_in(file), "message", None) for file, _ in files]
    assert [n for n, (_, why) in enumerate(files) if found[n] != why] == []
    assert_the_page_agrees(file for file, _ in files)


async def test_an_answer_has_the_visibility_of_its_request():
    files = []
    for made, asked in ("blind", "public"), ("public", "blind"):
        table = Tabletop()
        hero = table.ana.add("character.add", name="Éléa")
        request = table.gm.add("request.open", characters=[hero], skill="FOR", visibility=made)
        table.ana.send("roll.test", character=hero, request=request)
        lines = parsed(await export_of(table, table.bob))
        lines[-2]["entry"]["request"]["visibility"] = asked
        files.append(rehashed(lines))
    assert [flaw_in(file).message for file in files] == [deriving.NOT_AS_REQUESTED] * 2
    assert_the_page_agrees(files)
