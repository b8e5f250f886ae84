"""A short evening with every kind of proof in it, and each role's exports of it."""

import asyncio
from dataclasses import dataclass

from tests.support.exports import archived
from tests.support.tabletop import Tabletop


@dataclass(repr=False)
class Evening:
    table: Tabletop
    ids: dict[str, str]
    exports: dict[str, bytes]


def play(table):
    """One of everything that a proof treats differently. Returns ids by name."""
    gm, ana = table.gm, table.ana
    hero = ana.add("character.add", name="Éléa", skills={"FOR": 2})
    track = gm.add("track.add", name="Rations", die=12)
    test = {"character": hero, "skill": "FOR"}
    ids = {"early": gm.add("roll.test", **test, visibility="blind")}
    ids["session"] = gm.add("session.start", name="Le gué")
    ids["public"] = ana.add("roll.test", **test, advantages=1, label="Porte")
    ids["private"] = ana.add("roll.test", **test, visibility="private")
    ids["blind"] = ana.add("roll.test", **test, visibility="blind")
    ids["secret"] = gm.add("roll.test", purpose="danger", note="Un loup")
    ids["physical"] = gm.add("roll.test", **test, faces=[20], dc=30, hide_dc=True)
    ids["opposed"] = gm.add("roll.opposed", first={"roll": ids["physical"]}, second=test)
    ids["damage"] = ana.add("roll.damage", die=8)
    ids["wear"] = ana.add("roll.wear", track=track)
    ids["free"] = ana.add("roll.text", text="4d6kh3+1")
    ids["corruption"] = ana.add("corruption.change", character=hero, by=2)
    bonus = [{"kind": "talent", "value": 2}]
    ids["amendment"] = gm.add("roll.amend", roll=ids["public"], modifiers=bonus)
    ids["overruling"] = gm.add("roll.overrule", roll=ids["public"], outcome="failure")
    ids["reveal"] = gm.add("roll.reveal", roll=ids["blind"])
    gm.send("roll.reveal", roll=ids["early"])
    ids["void"] = gm.add("roll.void", roll=ids["wear"])
    ids["end"] = gm.add("session.end")
    ids["last"] = ana.add("roll.text", text="d20")
    return ids


def proved_evening():
    table = Tabletop()
    ids = play(table)

    async def export():
        async with archived(table) as archive:
            chairs = {"gm": table.gm, "player": table.ana, "display": table.tv}
            return {
                name + suffix: await archive.export(chair, session=session)
                for name, chair in chairs.items()
                for suffix, session in (("", None), (" session", ids["session"]))
            }

    return Evening(table, ids, asyncio.run(export()))
