"""A session's story, its Markdown, the hour before it, and a character's life."""

import re

from markdown_it import MarkdownIt

from arkadia_server.audit.exporting.markdown import escaped
from arkadia_server.audit.story import phrases
from arkadia_server.audit.story.passages import MOST_BEATS
from tests.support.exports import archived, verified
from tests.support.reading_files import csv_rows, html_cards
from tests.support.tabletop import Tabletop


class Evening(Tabletop):
    def __init__(self):
        super().__init__()
        self.hero = self.ana.add("character.add", name="Ysolde")
        self.wolf = self.gm.add("character.add", name="Loup", hidden=False)

    def at(self, time):
        self.environment.now = lambda: f"2030-01-01T{time}:00.000Z"

    def test(self, face, **fields):
        fields = {"character": self.hero, "skill": "FOR", "dc": 10} | fields
        return self.gm.add("roll.test", faces=[face], **fields)

    def wound(self, target, face, **fields):
        damage = self.gm.add("roll.damage", die=8, faces=[face], target=target, **fields)
        self.gm.send("harm.change", roll=damage)
        return damage


async def read(archive, chair, route, **query):
    answer = await archive.ask(chair, route=route, **query)
    assert answer.status_code == 200, answer.text
    return answer.json()


async def stories(table, session, *chairs, **query):
    async with archived(table) as archive:
        return [await read(archive, each, f"sessions/{session}/story", **query) for each in chairs]


def sentences(story, **wanted):
    paragraphs = [each for passage in story["passages"] for each in passage["paragraphs"]]
    found = [each for paragraph in paragraphs for each in paragraph["sentences"]]
    return [each["text"] for each in found if wanted.items() <= each.items()]


async def test_a_fight_is_one_passage_and_the_gm_is_told_what_not_to_read_aloud():
    table = Evening()
    gm = table.gm
    lurker = gm.add("character.add", name="Spectre")
    session = gm.add("session.start")
    gm.send("note.add", text="La nuit tombe.\n\nUn cri.", public=True)
    table.test(12)
    gm.send("fight.start", characters=[table.hero, table.wolf, lurker])
    table.wound(table.hero, 2, character=table.wolf)
    gm.send("note.add", text="Il pleut.", public=True)
    gm.send("harm.change", character=lurker, severity="critical", by=1)
    gm.send("fight.end")
    table.test(20, label="Fuir")
    gm.send("note.add", text="Tu as peur.", to=[table.ana.id])
    gm.send("note.add", text="Le loup est le baron.")
    shown, own, whole = await stories(table, session, table.tv, table.ana, gm)
    assert [(each["kind"], each["title"]) for each in shown["passages"]] == [
        ("narration", None),
        ("fight", "The fight with Loup"),
        ("events", None),
    ]
    assert sentences(shown) == [
        "La nuit tombe.",
        "Un cri.",
        "Weapons are drawn: on one side Ysolde; on the other, Loup.",
        "Loup strikes, and Ysolde takes a severe wound.",
        "Il pleut.",
        "The fight is over after a single round. Only the party has bled: a severe wound.",
        "Ysolde shines at “Fuir”: a critical success.",
    ]
    assert shown["folded"] == 1
    assert sentences(own, secret=True) == ["A whisper for Ana: “Tu as peur.”"]
    assert sentences(whole, secret=False) == sentences(shown)
    assert sum("Spectre" in each for each in sentences(whole, secret=True)) == 2
    assert whole["highlights"] == shown["highlights"]
    assert "The fight with Loup is over" in str(shown["highlights"])


async def test_things_are_told_as_they_now_stand():
    table = Evening()
    gm = table.gm
    session = gm.add("session.start")
    voided, amended = table.test(20, label="Jamais"), table.test(9, label="Le baron ment")
    secret = table.test(15, label="Le guet", visibility="secret")
    damage = table.wound(table.hero, 1)
    note = gm.add("note.add", text="Une erreur.", public=True)
    for by in 1, -1:
        gm.send("harm.change", character=table.hero, severity="severe", by=by)
    gm.send("session.end")
    later = gm.add("session.start")
    gm.send("roll.void", roll=voided)
    gm.send("roll.void", roll=damage, cascade=True)
    gm.send("note.void", entry=note)
    gm.send("roll.amend", roll=amended, dc=5, label="La porte")
    gm.send("roll.reveal", roll=secret)
    [first], [second] = [await stories(table, each, table.bob) for each in (session, later)]
    assert sentences(first) == [
        "“La porte”: Ysolde pulls it off.",
        "Ysolde takes on “Le guet”, and succeeds. The table learns this only later.",
    ]
    [recalled] = sentences(second)
    assert "earlier day" in recalled
    assert "“Le guet”" in recalled


async def test_the_hour_before_a_session_is_read_with_it():
    table = Evening()
    gm = table.gm
    table.at("17:00")
    first = gm.add("session.start")
    table.test(20, label="Avant-hier")
    gm.send("session.end")
    table.at("18:59")
    table.test(20, label="Trop tôt")
    table.at("19:01")
    ambush = table.test(20, label="Embuscade", visibility="secret")
    table.at("19:30")
    early = table.test(20, label="En avance")
    damage = table.wound(table.hero, 1)
    table.at("20:00")
    session = gm.add("session.start")
    gm.send("roll.reveal", roll=ambush)
    gm.send("session.end")
    table.test(20, label="Après")
    async with archived(table) as archive:
        for chair in gm, table.bob:
            story = await read(archive, chair, f"sessions/{session}/story")
            assert re.findall("“(.*?)”", str(sentences(story))) == ["Embuscade", "En avance"]
            summary = (await read(archive, chair, f"sessions/{session}"))["session"]
            assert (summary["rolls"], summary["criticals"], summary["wounds"]) == (3, 2, 1)
            listed = (await read(archive, chair, "sessions"))["sessions"]
            assert (listed[0]["id"], listed[0]["rolls"], listed[1]) == (first, 1, summary)
            rolls = (await read(archive, chair, "rolls", session=session))["rolls"]
            assert {each["id"] for each in rolls} == {ambush, early, damage}
            rows = csv_rows(await archive.export(chair, format="csv", session=session))
            page = await archive.export(chair, format="html", session=session)
            assert [row["Id"] for row in rows] == [*html_cards(page)] == [ambush, early, damage]
            verified(await archive.export(chair, session=session))


async def test_a_long_session_is_cut_into_passages_and_its_routine_is_folded():
    table = Evening()
    session = table.gm.add("session.start")
    for face in [20] * (MOST_BEATS + 1) + [12] * 20:
        table.test(face, label="Encore")
    [story] = await stories(table, session, table.tv)
    assert (len(story["passages"]), story["folded"], len(story["highlights"])) == (2, 12, 5)
    assert len(set(sentences(story)[:3])) == 3


HOSTILE = [
    "# Titre", "- item", "1. item", "> cite", "**gras** _x_ `code` ~~non~~ ||spoil||", "---",
    "[lien](http://a.test) ![i](x)", "<img src=x onerror=1> &amp; <@1>", "\\*", "```", "===",
    "https://a.test www.a.test :smile:",
]  # fmt: skip


async def test_markdown_keeps_peoples_text_as_text():
    table = Evening()
    table.gm.send("session.start", name="<b>*Un*</b> #")
    for text in HOSTILE:
        table.gm.send("note.add", text=text, public=True)
    async with archived(table) as archive:
        answer = await archive.ask(table.ana, format="md", language="fr")
        page = await archive.export(table.ana, format="html")
    assert answer.headers["content-type"].startswith("text/markdown")
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(answer.text)
    lines = [[(c.type, c.content) for c in each.children] for each in tokens if each.children]
    assert lines[-len(HOSTILE) :] == [[("text", t.replace("@", "@\u200b"))] for t in HOSTILE]
    assert [("text", "<b>*Un*</b> #")] in lines
    assert "@everyone" not in escaped("@everyone")
    assert b"<img" not in page
    assert page.index(b"# Titre") < page.index(b"<article")


def test_no_french_sentence_needs_a_gender_or_an_elision():
    wordings = re.findall(r"fr=(['\"])(.*?)\1", repr(list(vars(phrases).values())))
    assert len(wordings) > 100
    name = r"\{(who|other|target|names?|party|foes)\}"
    assert [fr for _, fr in wordings if re.search(rf"\b(à|de|que) {name}|\belles?\b", fr)] == []


async def test_a_life_has_its_wounds_its_corruption_and_its_extremes():
    table = Evening()
    gm = table.gm
    gm.send("session.start", name="Le gué")
    best, good, _, poor, worst = (table.test(face) for face in (20, 15, 19, 4, 1))
    gm.send("roll.void", roll=_)
    table.test(18, visibility="blind")
    table.wound(table.hero, 2, character=table.wolf)
    gm.send("roll.void", roll=table.wound(table.hero, 1), cascade=True)
    gm.send("corruption.change", character=table.hero, by=1)
    table.at("21:00")
    gm.send("harm.change", character=table.hero, severity="severe", by=-1)
    route = f"characters/{table.hero}/life"
    async with archived(table) as archive:
        own, other = [await read(archive, chair, route) for chair in (table.ana, table.bob)]
    assert [each["text"] for each in own["summary"]] == [
        "Ysolde has faced four tests, and passed two.",
        "The road has cost a severe wound.",
    ]
    [chapter] = own["chapters"]
    assert (chapter["name"], [each["text"] for each in chapter["sentences"]]) == (
        "Le gué",
        [
            "Loup strikes, and Ysolde takes a severe wound.",
            "Corruption creeps over Ysolde.",
            "Ysolde recovers from a severe wound.",
        ],
    )
    assert [each["id"] for each in own["best"] + own["worst"]] == [best, good, worst, poor]
    assert "orruption" not in str(other)


async def test_the_answers_to_a_request_share_a_sentence_and_name_it_once():
    table = Evening()
    other = table.bob.add("character.add", name="Corbin")
    session = table.gm.add("session.start")
    asked = {table.hero: 1, other: 15, table.wolf: 4}
    request = table.gm.add("request.open", characters=[*asked], skill="FOR", dc=10, label="Le gué")
    for character, face in asked.items():
        table.gm.send("roll.test", character=character, request=request, faces=[face])
    [story] = await stories(table, session, table.tv, language="fr")
    assert [each.replace("\u00a0", " ") for each in sentences(story)] == [
        "Survient alors « Le gué » : Corbin s’en sort, mais Loup échoue.",
        "Pour Ysolde, c’est le désastre : échec critique.",
    ]
    assert "Le gué" in story["highlights"][1]["text"]


async def test_the_making_of_sheets_is_no_chapter_but_play_between_sessions_is():
    table = Evening()
    table.at("10:00")
    table.gm.send("character.add", name="Corbin", party=True)
    table.at("20:00")
    for name in "Le gué", "Le pont":
        table.gm.send("session.start", name=name)
        table.gm.send("session.end")
    table.test(20)
    async with archived(table) as archive:
        answer = await archive.ask(table.tv, route="export", format="md")
    assert re.findall("^## (.*)", answer.text, re.M) == ["Le gué", "Le pont", "Between sessions"]


async def test_an_ambush_revealed_a_session_later_is_listed_with_the_one_that_it_led_into():
    table = Evening()
    table.at("10:00")
    stray = table.test(3, visibility="secret")
    table.at("19:30")
    ambush = table.test(4, visibility="secret")
    table.at("20:00")
    first = table.gm.send("session.start")["session"]
    table.gm.send("session.end")
    table.at("23:00")
    second = table.gm.send("session.start")["session"]
    for roll in stray, ambush:
        table.gm.send("roll.reveal", roll=roll)
    table.gm.send("roll.void", roll=ambush)
    async with archived(table) as archive:
        for chair in table.gm, table.ana:
            for session, due in (first, [ambush]), (second, []):
                page = (await archive.ask(chair, route="rolls", session=session)).json()
                sheet = await archive.export(chair, format="csv", language="en", session=session)
                assert [roll["id"] for roll in page["rolls"]] == due
                assert len(csv_rows(sheet, "en")) == len(due)
