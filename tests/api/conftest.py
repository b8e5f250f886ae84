from types import SimpleNamespace

import pytest


@pytest.fixture
def seats(server):
    gm = server.create_campaign()
    ana, tv = gm.add_seat("Ana"), gm.add_seat("TV", "display")
    ysolde = ana.send("character.add", name="Ysolde", skills={"FOR": 2})["id"]
    force = {"character": ysolde, "skill": "FOR"}
    return SimpleNamespace(gm=gm, ana=ana, tv=tv, ysolde=ysolde, force=force)
