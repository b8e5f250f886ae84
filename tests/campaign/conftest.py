import pytest

from tests.support.tabletop import Tabletop


@pytest.fixture
def table():
    """With Ana's Ysolde, Bob's Maël, a baron that the table sees and a spectre that it does not."""
    table = Tabletop()
    skills = {"FOR": 2, "DEX": 3, "REF": 1, "VOL": -3, "CON": 1}
    table.ysolde = table.ana.add("character.add", name="Ysolde", skills=skills, armour=2)
    table.mael = table.bob.add("character.add", name="Maël", skills={"OBS": 4})
    overrides = {"CAC": 3, "RESISTANCE_PHYSIQUE": 7}
    table.baron = table.gm.add("character.add", name="Baron", overrides=overrides, hidden=False)
    table.spectre = table.gm.add("character.add", name="Spectre", skills={"REF": 4})
    table.force = {"character": table.ysolde, "skill": "FOR"}
    return table
