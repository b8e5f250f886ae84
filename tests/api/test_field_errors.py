"""A refused field is named as the pages name it. Its path is kept for programs."""

import pytest

from arkadia_server.api.commands import command_adapter
from arkadia_server.api.parsing import validated
from arkadia_server.refusals import Refusal

ADD = {"type": "character.add", "name": "Ysolde"}
SABRE = {"name": "Sabre", "skill": "CAC", "die": 8}


@pytest.mark.parametrize(
    ("body", "field", "english", "french"),
    [
        (ADD | {"name": " "}, "name", "The name cannot be empty.", "Le nom ne peut pas être vide."),
        (
            ADD | {"name": "a\0"},
            "name",
            "The name cannot hold a NUL character.",
            "Le nom ne peut pas contenir de caractère NUL.",
        ),
        (
            {"type": "campaign.configure", "settings": {"dc_presets": [*range(1, 14)]}},
            "settings.dc_presets",
            "The list of DCs offered to the GM can hold at most 12 items.",
            "La liste des DC proposées au MJ peut compter au plus 12 éléments.",
        ),
        (
            ADD | {"skills": {"FOR": -21}},
            "skills.FOR",
            "The score in Strength must be at least −20.",
            "Le score en Force doit valoir au moins −20.",
        ),
        (
            ADD | {"weapons": [SABRE, SABRE | {"name": "a" * 101}]},
            "weapons.1.name",
            "The name of weapon 2 can hold at most 100 characters.",
            "Le nom de l’arme 2 peut compter au plus 100 caractères.",
        ),
        (
            {"type": "batch", "commands": [ADD | {"armour": 1001}] * 3},
            "commands.0.armour",
            "The armour must be at most 1000.",
            "L’armure doit valoir au plus 1000.",
        ),
        (
            ADD | {"note": "x"},
            "note",
            "The field “note” does not exist here.",
            "Le champ « note » n’existe pas ici.",
        ),
    ],
)
def test_a_refusal_is_a_plain_sentence_with_its_limit(body, field, english, french):
    with pytest.raises(Refusal) as caught:
        validated(command_adapter(), body)
    problem = caught.value.problem()
    assert (problem["field"], problem["detail"], problem["detail_fr"]) == (field, english, french)


def test_the_path_reaches_the_sender(gm):
    assert gm.attempt("character.add", name="").json()["field"] == "name"
    assert gm.request("GET", "feed", params={"limit": 0}).json()["field"] == "limit"
