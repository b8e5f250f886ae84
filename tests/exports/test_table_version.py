"""The file that a GM may hand round, and how it is told from the one that they may not."""

import re

from tests.support.exports import flaw_in, parsed, verified, written

FORMATS = "jsonl", "csv", "html"


def download(seat, viewpoint=None, **query):
    response = seat.request(
        "GET", "export", params=query | ({"as": viewpoint} if viewpoint else {})
    )
    assert response.status_code == 200
    return response


def name_of(response):
    return re.search('filename="(.*?)"', response.headers["content-disposition"])[1]


def test_it_needs_no_display_seat_and_holds_no_secret(gm):
    gm.send("roll.test", label="Porte")
    gm.send("roll.test", label="Loup", visibility="secret")
    for format in FORMATS:
        text = download(gm, "table", format=format).text
        assert ("Porte" in text, "Loup" in text, "secrets" in text) == (True, False, False)
    export = download(gm, "table").content
    header = verified(export).header
    assert (header.version, header.seat, header.role) == (2, None, "display")
    first, *records = parsed(export)
    for fields in {"version": 1}, {"role": "player"}:
        assert flaw_in(written([first | fields, *records])).line == 1


def test_with_a_display_seat_it_is_that_seats_file_which_version_1_can_hold(gm):
    tv = gm.add_seat("TV", "display")
    gm.send("roll.test", visibility="blind")
    for format in FORMATS:
        assert download(gm, "table", format=format).text == download(tv, format=format).text
    assert verified(download(gm, "table").content).header.version == 1


def test_files_that_hold_different_things_have_different_names(gm):
    ana = gm.add_seat("Ana")
    session = gm.send("session.start")["id"]
    assert [
        name_of(download(gm, "table")),
        name_of(download(gm, "table", session=session, format="csv", language="fr")),
        name_of(download(gm, ana.id)),
        name_of(download(gm)),
        name_of(download(gm, format="html", language="fr")),
    ] == [
        "arkadia-les-cendres.jsonl",
        "arkadia-les-cendres-seance-1.csv",
        "arkadia-ana-les-cendres.jsonl",
        "gm-secrets-arkadia-les-cendres.jsonl",
        "secrets-mj-arkadia-les-cendres.html",
    ]
