import json
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

COMMAND_ID = "abcdefghijklmnop"


def code(response):
    assert response.headers["content-type"] == "application/problem+json"
    assert response.json()["status"] == response.status_code
    return response.status_code, response.json()["code"]


def ids(page):
    return [entry["id"] for entry in page["entries"]]


def test_a_link_keeps_its_token_in_the_fragment(server, seats):
    assert seats.ana.link == f"{server.url}/play#{seats.ana.campaign}.{seats.ana.token}"
    assert server.http.get("/play").headers["content-type"].startswith("text/html")


def test_only_the_host_key_creates_and_lists_campaigns(server, seats):
    for token in ("", seats.gm.token):
        headers = {"Authorization": f"Bearer {token}".strip()}
        assert (
            server.http.post("/api/campaigns", json={"name": "X"}, headers=headers).status_code
            == 401
        )
    seats.gm.send("campaign.edit", name="Les Braises", archived=True)
    headers = {"Authorization": f"Bearer {server.host_key}"}
    listed = server.http.get("/api/campaigns", headers=headers).json()["campaigns"]
    (own,) = (each for each in listed if each["id"] == seats.gm.campaign)
    assert (own["name"], own["archived"], own["players"]) == ("Les Braises", True, ["Ana"])


def test_a_token_opens_one_campaign(server, seats):
    for campaign in (server.create_campaign().campaign, str(uuid.uuid4()), "%00"):
        stranger = replace(seats.gm, campaign=campaign)
        assert code(stranger.request("GET", "state")) == (401, "unauthenticated")


def test_a_new_link_replaces_the_old_and_the_host_key_lets_a_gm_back_in(server, seats):
    assert code(seats.ana.request("POST", f"seats/{seats.gm.id}/link")) == (403, "forbidden")
    made = replace(seats.gm, token=server.host_key).request("POST", f"seats/{seats.gm.id}/link")
    assert made.status_code == 201
    assert code(seats.gm.attempt("session.start")) == (401, "unauthenticated")
    back = replace(seats.gm, token=made.json()["token"])
    assert back.send("session.start")["seat"] == seats.gm.id


def test_a_revoked_seat_is_gone_but_the_last_gm_stays(seats):
    assert seats.gm.request("DELETE", f"seats/{seats.ana.id}").status_code == 204
    assert code(seats.ana.request("GET", "feed")) == (401, "unauthenticated")
    assert seats.ana.id not in seats.tv.get("state")["seats"]
    assert code(seats.gm.request("DELETE", f"seats/{seats.gm.id}")) == (409, "conflict")


def test_a_repeat_gets_the_first_answer_however_many_race(seats):
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(
            lambda _: seats.ana.attempt("roll.text", text="9d100", id=COMMAND_ID), range(8)
        )
    assert len({(answer.status_code, answer.text) for answer in answers}) == 1
    assert sum("roll" in entry for entry in seats.gm.get("feed")["entries"]) == 1
    assert code(seats.ana.attempt("roll.text", text="d6", id=COMMAND_ID)) == (409, "conflict")
    assert seats.gm.attempt("roll.text", text="d6", id=COMMAND_ID).status_code == 200


def test_a_repeat_finds_its_answer_even_if_it_would_now_be_refused(seats):
    commands = [{"type": "session.start"}, {"type": "track.add", "name": "Eau", "die": 6}]
    first = seats.gm.attempt("batch", commands=commands, id=COMMAND_ID).json()
    assert len(first["entries"]) == 2
    assert seats.gm.attempt("batch", commands=commands, id=COMMAND_ID).json() == first


def test_the_feed_pages_both_ways_and_secrets_never_shorten_a_page(seats):
    for _ in range(5):
        seats.gm.send("roll.test", purpose="danger")
        seats.ana.send("roll.test", **seats.force)
    whole = ids(seats.ana.get("feed"))
    page = seats.ana.get("feed", after=whole[-5], limit=3)
    assert (ids(page), page["more"]) == (whole[-4:-1], True)
    page = seats.ana.get("feed", after=whole[-4], limit=3)
    assert (ids(page), page["more"]) == (whole[-3:], False)
    assert ids(seats.ana.get("feed", before="end", limit=2)) == whole[-2:]
    page = seats.ana.get("feed", before=whole[2], limit=2)
    assert (ids(page), page["more"]) == (whole[:2], False)


def test_the_gm_alone_may_look_as_another_seat(seats):
    seats.gm.send("roll.test", **seats.force, visibility="private", note="x")
    for route in ("state", "feed"):
        assert seats.gm.get(route, **{"as": seats.ana.id}) == seats.ana.get(route)
        refused = seats.ana.request("GET", route, params={"as": seats.gm.id})
        assert code(refused) == (403, "forbidden")


def test_the_state_at_an_entry_is_the_state_as_it_was(seats):
    hurt = {"type": "harm.change", "character": seats.ysolde, "severity": "fatigue", "by": 1}
    entries = []
    for _ in range(6):  # past a checkpoint
        entries += seats.gm.attempt("batch", commands=[hurt] * 100).json()["entries"]
    for count in (1, 494, 495, 496, 600):
        state = seats.tv.get("state", at=entries[count - 1]["id"])
        assert state["characters"][seats.ysolde]["harm"]["fatigue"] == count


@pytest.mark.parametrize(
    ("content", "expected", "cause"),
    [
        (b"", (422, "invalid"), "JSON"),
        (b"[]", (422, "invalid"), "object"),
        (b'{"id": "\xff"}', (422, "invalid"), "JSON"),
        (b'{"type": "session.start", "name": "\\ud800"}', (422, "invalid"), "surrogate"),
        (b"[" * 60_000, (422, "invalid"), "JSON"),
        (b'{"type": "session.start"}', (422, "invalid"), "id"),
        (b'{"type": "session.start", "id": "short"}', (422, "invalid"), "16"),
        (b'{"type": {"a": 1}}', (422, "invalid"), "type"),
        (b'{"type": "roll.damage", "die": [6], "dc": 1e999}', (422, "invalid"), ""),
        (b'{"visibility": "secret", "visibility": "public"}', (422, "invalid"), "twice"),
        (b'{"visibility":"secret","visibility":"public"}', (422, "invalid"), "twice"),
        (b" " * 70_000, (413, "too_large"), "64 KiB"),
    ],
    ids=range(12),
)
def test_a_bad_body_names_its_cause_and_stores_nothing(seats, content, expected, cause):
    head = seats.gm.get("head")
    response = seats.gm.request("POST", "commands", content=content)
    assert code(response) == expected
    assert cause in response.json()["detail"]
    assert seats.gm.get("head") == head


@pytest.mark.parametrize(
    ("query", "status"),
    [("limit=0", 422), ("limit=1001", 422), ("limit=x", 422), ("limt=5", 422),
     ("limit=1&limit=2", 422), ("after=a&before=end", 422), ("after=%00", 422), ("after=x", 404)],
)  # fmt: skip
def test_a_bad_query_is_refused(seats, query, status):
    assert code(seats.gm.request("GET", f"feed?{query}"))[0] == status


def test_unknown_routes_and_methods_get_problems_too(server):
    assert code(server.http.get("/nowhere")) == (404, "not_found")
    assert code(server.http.get("/assets/..%2f..%2f__init__.py")) == (404, "not_found")
    assert code(server.http.put("/healthz")) == (405, "method_not_allowed")


def test_a_preview_throws_no_die(seats):
    head = seats.ana.get("head")
    preview = seats.ana.request("POST", "preview", json={"text": "force av dd 14"}).json()
    assert (preview["dice"], preview["odds"]) == ([20, 20], 0.6975)
    assert seats.ana.get("head") == head


def test_the_openapi_document_resolves_all_its_references(server):
    document = server.http.get("/api/openapi.json").json()
    schemas = document["components"]["schemas"]
    assert "visibility" in schemas["RollTest"]["properties"]
    referred = {part.split('"')[0] for part in json.dumps(document).split('"$ref": "')[1:]}
    assert referred <= {f"#/components/schemas/{name}" for name in schemas}
