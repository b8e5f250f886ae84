"""A fight between two Ysoldes and two wolves, with each way that a blow can end."""

from types import SimpleNamespace

from tests.support.tabletop import Tabletop


def namesakes():
    table = Tabletop()
    gm, ana = table.gm, table.ana
    hers, his = (seat.add("character.add", name="Ysolde") for seat in (ana, table.bob))
    wolf, other = (gm.add("character.add", name="Loup", hidden=False) for _ in range(2))
    gm.add("character.add", name="Baron", hidden=False)
    gm.add("character.add", name="Baron", hidden=True)
    gm.send("fight.start", characters=[wolf, hers, other, his])
    gm.send("fight.next")
    gm.send("request.open", characters=[hers, his], skill="FOR")

    def blow(attacker, target, **more):
        against = {"character": target, "defence": "RESISTANCE_PHYSIQUE"}
        test = {"character": attacker, "skill": "CAC", "against": against, "faces": [15]}
        attack = gm.add("roll.test", **test, **more)
        damage = gm.add("roll.damage", die=8, character=attacker, cause=attack, faces=[1], **more)
        return SimpleNamespace(attack=attack, damage=damage)

    lessened = blow(wolf, hers)
    ana.send("blow.take", attack=lessened.attack)
    gm.send("harm.change", roll=lessened.damage, severity="severe")
    closed = blow(his, other)
    gm.send("blow.close", attack=closed.attack)
    dodged = blow(other, his)
    dodge = {"character": his, "skill": "ESQUIVE", "faces": [19]}
    dodged.reaction = gm.add("roll.opposed", first={"roll": dodged.attack}, second=dodge)
    healed, undone = blow(hers, wolf), blow(hers, wolf)
    gm.send("harm.change", roll=healed.damage, severity="critical")
    gm.send("harm.change", character=wolf, severity="critical", by=-1)
    gm.send("harm.change", roll=undone.damage, severity="critical")
    for each in healed, undone:
        gm.send("roll.void", roll=each.attack, cascade=True)
    secret = blow(wolf, his, visibility="secret")
    gm.send("harm.change", roll=secret.damage, severity="fatigue")
    gm.send(
        "roll.test", character=wolf, skill="FOR", against={"characters": [hers, his]}, faces=[20]
    )
    for each in wolf, other:
        gm.send("character.edit", character=each, archived=True)
    return SimpleNamespace(
        table=table, wolf=wolf, lessened=lessened, closed=closed, dodged=dodged, secret=secret
    )
