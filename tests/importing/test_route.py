import io
import json
import socket
from contextlib import ExitStack

import pytest
from openpyxl import load_workbook

from arkadia_rules.codes import SKILLS
from tests.support.sample_sheet import ARMOUR, DERIVED_VALUES, SCORES
from tests.support.servers import expect_json
from tests.support.workbooks import saved


def upload(seat, file, status=200, **query):
    content = json.dumps(file) if isinstance(file, list) else file
    response = seat.request("POST", "characters/import", content=content, params=query)
    return expect_json(response, status)


def characters(seat):
    return seat.get("state")["characters"]


def add(seat, name, **fields):
    return seat.send("character.add", name=name, **fields)["id"]


def test_the_gm_imports_hidden_npcs_unless_told_otherwise(gm):
    player = gm.add_seat("Zoé")
    npcs = upload(gm, "Nom;CAC\nLoup;3\nOurs;4")["characters"]
    party = upload(gm, "Nom;FOR\nBrân;2", hidden=False)["characters"]
    assert [characters(gm)[id]["derived"]["CAC"] for id in npcs + party] == [3, 4, 2]
    assert list(characters(player)) == party


def test_a_sheet_updates_its_namesake_and_keeps_what_it_does_not_give(gm):
    id = add(gm, "Éloïse", skills={"FOR": 1, "DEX": 3}, armour=2)
    answer = upload(gm, "Nom;FOR;DEX\nELOISE;4;", hidden=False)
    assert answer["characters"] == [id]
    assert answer["sheets"] == [
        {
            "name": "Éloïse",
            "action": "update",
            "hidden": True,
            "skills": {"FOR": 4, "DEX": 3},
            "armour": 2,
            "overrides": {},
        }
    ]
    assert "stays hidden" in answer["warnings"][0]["detail"]


def test_derived_columns_override_only_where_the_formula_disagrees(gm):
    gm.send("campaign.configure", settings={"physical_resistance_base": 10})
    add(gm, "Brân", skills={"REF": 1}, overrides={"CAC": 9, "ARMURE": 7, "SOIN": 5})
    file = "Nom;FOR;Armure;CAC;Vitesse;Résistance physique;TIR\nBrân;2;3;3;7;10;6"
    answer = upload(gm, file)
    (sheet,) = answer["sheets"]
    assert (sheet["armour"], sheet["overrides"]) == (3, {"SOIN": 5, "TIR": 6})
    assert [warning["detail"] for warning in answer["warnings"]] == [
        "Brân: set in place of the formula: TIR 6."
    ]


def test_a_players_import_cannot_tell_a_hidden_name_from_a_free_one(server):
    def import_beside(npcs):
        gm = server.create_campaign()
        ids = [add(gm, name) for name in npcs]
        player = gm.add_seat("Zoé")
        answer = upload(player, "Nom;FOR\nLe Traître;2")
        (id,) = answer.pop("characters")
        assert id not in ids
        assert characters(gm)[id]["owner"] == player.id
        return answer

    assert import_beside(["Le Traître", "le traitre"]) == import_beside([])


def test_nobody_updates_another_players_character_or_an_archived_one(gm):
    theirs = add(gm.add_seat("Max"), "Brân")
    dead = add(gm, "Loup")
    gm.send("character.edit", character=dead, archived=True)
    assert upload(gm.add_seat("Zoé"), "Nom;FOR\nBrân;2")["characters"] != [theirs]
    assert upload(gm, "Nom;FOR\nLoup;2")["characters"] != [dead]


def test_a_preview_shows_the_same_and_stores_nothing(gm):
    file = "Nom;FOR;Joueur\nOgre;7;Max"
    before = gm.get("feed")
    preview = upload(gm, file, preview=True, skip_unknown=True)
    assert gm.get("feed") == before
    assert preview == upload(gm, file, skip_unknown=True) | {"characters": []}
    unknown, monstrous = (warning["detail_fr"] for warning in preview["warnings"])
    assert ("« Joueur »" in unknown, "FOR 7" in monstrous) == (True, True)


@pytest.mark.parametrize(
    ("file", "status", "cause"),
    [
        ("Nom;FOR\nA;1\nB;fort", 422, "“fort”, at row 3, column B"),
        ("Nom;FOR;Joueur\nA;1;Max", 422, "“Joueur”"),
        ("Nom;FOR\nA;1\nBandit;1", 422, "row 3, column A: 2 characters are named “Bandit”"),
        ("Nom;SEUIL_CORRUPTION;RESISTANCE_CORRUPTION\nA;10;12", 422, "cannot differ"),
        ([{"name": "A"}, {"name": "B", "owner": "nobody"}], 404, "sheet 2"),
        pytest.param(" " * ((1 << 20) + 1), 413, "1024 KiB", id="large"),
    ],
)
def test_a_refused_file_stores_nothing_and_its_preview_is_refused_alike(gm, file, status, cause):
    for name in ("Bandit", "bandit"):
        add(gm, name)
    before = gm.get("feed")
    problem = upload(gm, file, status)
    assert cause in problem["detail"]
    assert upload(gm, file, status, preview=True) == problem
    assert gm.get("feed") == before


def test_the_answer_names_the_encoding_and_the_sender_may_choose_another(gm):
    file = "Nom;FOR\nÉloïse;2".encode("cp1252")
    assert upload(gm, file, preview=True)["encoding"] == "windows-1252"
    answer = upload(gm, file, encoding="mac-roman")
    assert (answer["encoding"], answer["sheets"][0]["name"]) == ("mac-roman", "…loÔse")
    assert "Line 2 is not valid UTF-8" in upload(gm, file, 422, encoding="utf-8")["detail"]
    upload(gm, file, 422, encoding="rot13")


def test_an_import_has_the_rights_of_its_sender(gm):
    upload(gm.add_seat("TV", "display"), "Nom\nA", 403)
    upload(gm.add_seat("Zoé"), "Nom\nA", 403, hidden=True)
    upload(gm, "Nom\nA", 422, hiden=False)
    assert characters(gm) == {}


def test_a_json_sheet_says_for_itself_whether_it_is_hidden(gm):
    owner = gm.add_seat("Zoé").id
    file = [{"name": "A"}, {"name": "B", "hidden": False}, {"name": "C", "owner": owner}]
    sheets = upload(gm, file, hidden=True)["sheets"]
    assert [sheet["hidden"] for sheet in sheets] == [True, False, False]


def test_the_largest_file_is_one_import(gm):
    rows = "".join(f"Bandit {n};{n % 5}\n" for n in range(500))
    ids = upload(gm, "Nom;FOR\n" + rows)["characters"]
    stored = characters(gm)
    assert [stored[id]["name"] for id in ids] == [f"Bandit {n}" for n in range(500)]


@pytest.mark.parametrize(("language", "separator"), [("fr", ";"), ("en", ",")])
@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_the_template_imports_once_filled(server, gm, format, language, separator):
    query = {"format": format, "language": language}
    template = server.http.get("/api/import-template", params=query)
    assert f'.{format}"' in template.headers["content-disposition"]
    row = ["Éloïse", *(SCORES[code] for code in SKILLS), ARMOUR]
    if format == "csv":
        file = template.content + separator.join(map(str, row)).encode()
    else:
        workbook = load_workbook(io.BytesIO(template.content))
        workbook.active.append(row)
        file = saved(workbook)
    answer = upload(gm, file)
    stored = characters(gm)[answer["characters"][0]]
    assert (stored["skills"], stored["derived"], answer["warnings"]) == (SCORES, DERIVED_VALUES, [])


def test_a_seat_has_eight_imports_under_way_at_most(server, gm):
    start = (
        f"POST /api/campaigns/{gm.campaign}/characters/import HTTP/1.1\r\nHost: localhost\r\n"
        f"Authorization: Bearer {gm.token}\r\nExpect: 100-continue\r\nContent-Length: 5\r\n\r\n"
    )
    with ExitStack() as stack:
        address = ("127.0.0.1", server.port)
        uploads = [stack.enter_context(socket.create_connection(address, 20)) for _ in range(8)]
        for connection in uploads:
            connection.sendall(start.encode())
            assert b" 100 " in connection.recv(1000)
        assert "8 imports" in upload(gm, "Nom\nA", 429)["detail"]
        upload(gm.add_seat("Zoé"), "Nom\nB")
        for connection in uploads:
            connection.sendall(b"Nom\nA")
            assert b" 200 " in connection.recv(1000)
    assert upload(gm, "Nom\nA")["sheets"][0]["action"] == "update"
