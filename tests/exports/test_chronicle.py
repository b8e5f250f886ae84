"""The chronicle, in a real browser."""

from playwright.sync_api import expect

MARKUP = '</title></style><img src=x onerror="document.title=1">'


def test_it_reads_in_both_languages_and_keeps_text_as_text(server, devices):
    gm = server.create_campaign(MARKUP)
    gm.send("session.start", name=MARKUP)
    hero = gm.send("character.add", name=MARKUP + "\u202e", hidden=False)["id"]
    roll = gm.send("roll.test", character=hero, skill="FOR", faces=[11], label=MARKUP, note=MARKUP)
    gm.send("roll.amend", roll=roll["id"], dc=10)
    gm.send("roll.damage", die=8, faces=[2, 7], advantages=1)
    page, fetched = devices.phone(), []
    page.on("request", lambda request: fetched.append(request.url))
    for language, verdicts in (
        ("en", ["Success", "Severe wound"]),
        ("fr", ["Réussite", "Blessure sévère"]),
    ):
        html = gm.request("GET", "export", params={"format": "html", "language": language}).text
        page.set_content(html)
        expect(page.locator(".verdict")).to_have_text(verdicts)
        expect(page.locator("s")).to_have_count(1)
        expect(page.locator(".dropped text")).to_have_text("7")
        expect(page.locator("h1, h2")).to_have_text([MARKUP, MARKUP])
        expect(page.locator("footer code")).to_have_text(gm.get("head")["head"])
        assert page.locator("img, script").count() == 0
        assert "\u202e" not in html
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert fetched == []
