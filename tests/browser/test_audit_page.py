"""The day after: steps 22 and 24 of an evening, and what a player's page is never sent."""

import re
import subprocess
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.browser import on_the_network
from tests.support.pages import assert_accessible, assert_no_sideways_scroll, within_taps
from tests.support.phones import button, last_roll, roll_skill, seat_player
from tests.support.servers import ARKADIA

SECRET = "Zzyzx"
VIEWS = {
    "Sessions": ".recap-part",
    "Rolls": ".roll-link",
    "Why?": ".subject",
    "Replay": ".board",
    "Fair dice?": ".histogram",
    "Record": ".copyable",
}
MISREMEMBER = """(key) =>
  localStorage[key] = JSON.stringify({ ...JSON.parse(localStorage[key]), hash: "0".repeat(64) })"""


@pytest.fixture
def evening(server):
    """One session, with a secret of each kind. Physical faces fix every verdict."""
    gm = server.create_campaign()
    player, hero = seat_player(gm)
    sword = gm.send("track.add", name="Sword", die=10, character=hero)["id"]
    spy = gm.send("character.add", name=f"{SECRET} the spy")["id"]
    curse = gm.send("track.add", name=f"{SECRET} curse", die=8, visibility="secret")["id"]
    session = gm.send("session.start", name="The ford")["id"]
    request = gm.send("request.open", characters=[hero], skill="FOR", dc=15, label="Cœur brisé")
    door = gm.send("roll.test", request=request["id"], character=hero, faces=[12], note=SECRET)
    lever = {"kind": "circumstance", "label": "Lever", "value": 2}
    gm.send("roll.amend", roll=door["id"], modifiers=[lever], note=SECRET)
    for face in 2, 7, 3:
        gm.send("roll.wear", track=sword, faces=[face])
    ambush = gm.send("roll.test", character=spy, skill="DEX", label=SECRET, faces=[20])["id"]
    gm.send("roll.test", character=hero, skill="OBS", visibility="blind", label=SECRET)
    blow = gm.send("roll.damage", die=6, target=hero, faces=[2])["id"]
    gm.send("harm.change", roll=blow)
    gm.send("corruption.change", character=hero, by=7)
    gm.send("roll.text", text="d20")
    gm.send("session.end")
    hidden = [SECRET, spy, curse, ambush]
    return SimpleNamespace(gm=gm, player=player, session=session, ambush=ambush, hidden=hidden)


def audit_link(seat, query=""):
    return re.sub(r"/\w+#", f"/audit?{query}#", seat.link)


def show(page, view):
    page.get_by_role("navigation").get_by_role("link", name=view).click()
    expect(page.locator(VIEWS[view]).first).to_be_visible()


def close_dialog(page):
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_the_dice_are_rigged(evening, devices):
    for _ in range(3):
        evening.gm.send("roll.text", text="10d6", faces=[1] * 10)
    phone = devices.phone(evening.player.link)
    roll_skill(phone, "Observation")
    expect(last_roll(phone)).to_contain_text("Verified")

    # Two taps, the second of which leaves the page that counts them.
    button(phone, "Menu").tap()
    phone.get_by_role("link", name="Are the dice fair?").tap()
    expect(phone.get_by_text("Nothing unusual so far")).to_contain_text("(2)")
    expect(phone.get_by_role("img", name="D20. Luck explains").first).to_be_in_viewport()
    expect(phone.get_by_text("This device checked one roll")).to_be_in_viewport()
    checked = phone.get_by_role("region", name="What this device checked")
    expect(checked.get_by_role("article")).to_contain_text("Verified")
    physical = phone.get_by_role("region", name="Physical dice, apart")
    expect(physical.get_by_role("img", name=re.compile("^D6.*outside the band: 1"))).to_be_visible()
    assert_accessible(phone)


def test_a_player_finds_any_answer_in_three_taps_and_is_sent_no_secret(evening, devices):
    phone, answers = devices.phone(), []
    phone.on("requestfinished", lambda request: answers.append(request))
    frames = []
    phone.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    phone.goto(on_the_network(audit_link(evening.player)))
    expect(phone.locator(".recap")).to_contain_text("Before: Strength, 14 vs DC 15, Failure")
    assert evening.player.token not in phone.url
    dialog = phone.get_by_role("dialog")

    # The tap that came from the player's own page is the third.
    with within_taps(phone, 2):
        show(phone, "Why?")
        button(phone, "Sword").tap()
        expect(dialog).to_have_accessible_name("Sword: why a D6?")
    expect(dialog.get_by_role("img", name="Die: D10, then D8, then D6.")).to_be_visible()
    expect(dialog.get_by_role("article")).to_have_count(2)
    dialog.get_by_label("Also show").check()
    expect(dialog.get_by_role("article")).to_have_count(3)
    assert_accessible(phone)
    close_dialog(phone)
    button(phone, "Corruption").tap()
    expect(dialog).to_contain_text("The threshold is crossed")
    expect(dialog.get_by_role("img", name="Permanent: 0, then 1.")).to_be_visible()
    close_dialog(phone)

    show(phone, "Rolls")
    with within_taps(phone, 1):
        phone.get_by_role("searchbox").fill("COEUR brise")
        expect(phone.get_by_role("article")).to_have_count(1)
        button(phone, "Ysolde, Strength").tap()
    expect(dialog).to_contain_text(re.compile(r"Asked by.*Lever \(circumstance\)\+2.*Amended"))
    close_dialog(phone)
    phone.get_by_role("searchbox").fill(SECRET)
    expect(phone.get_by_text("No roll found.")).to_be_visible()
    phone.get_by_role("searchbox").fill("sévère")
    expect(phone.get_by_role("article")).to_contain_text(["Damage D6"])
    button(phone, "Clear the filters").tap()
    for typed, found in (("ysolde SUCCESS", "Cœur brisé"), ("severe wounds", "Damage D6")):
        phone.get_by_role("searchbox").fill(typed)
        expect(phone.get_by_role("article")).to_have_text([re.compile(found)])

    for view in VIEWS:
        show(phone, view)
        assert_accessible(phone)
        assert_no_sideways_scroll(phone)
    show(phone, "Replay")
    phone.get_by_role("slider").press("Home")
    expect(phone.locator(".transport-now")).to_contain_text("Les Cendres begins")
    show(phone, "Record")
    with phone.expect_download() as download:
        button(phone, "Chronicle").tap()

    bodies = [r.response().text() for r in answers if re.search("/api/(?!.*export)", r.url)]
    received = "".join([*frames, *bodies, download.value.path().read_text("utf-8")])
    assert "Cœur brisé" in received
    assert [secret for secret in evening.hidden if secret in received] == []


def test_f2_hides_the_chronicle_of_a_gm(evening, devices):
    page = devices.laptop(audit_link(evening.gm, f"view=rolls&roll={evening.ambush}"))
    expect(page.get_by_role("dialog")).to_contain_text(SECRET)
    page.keyboard.press("F2")
    for _ in ("at once", "after a reload"):
        expect(page.get_by_text("Your secrets are hidden")).to_be_visible()
        expect(page.locator("dialog", has_text=SECRET)).to_be_attached()
        assert SECRET not in page.locator("body").inner_text()
        page.reload()
    expect(page.locator("dialog")).to_be_attached()
    button(page, "Show them again").click()
    expect(page.get_by_role("dialog")).to_contain_text(SECRET)


def test_paging_has_no_gap_and_no_repeat_while_rolls_arrive(server, devices):
    gm = server.create_campaign()
    made = [gm.send("roll.text", text="d20")["id"] for _ in range(35)]
    page = devices.laptop(audit_link(gm, "view=rolls"))
    cards = page.get_by_role("article")
    expect(cards).to_have_count(30)
    late = gm.send("roll.damage", die=8)["id"]
    button(page, "Earlier").click()
    expect(cards).to_have_count(35)
    assert cards.evaluate_all("cards => cards.map((card) => card.dataset.roll)") == made[::-1]
    button(page, "Play has gone on").click()
    expect(cards.first).to_have_attribute("data-roll", late)
    page.get_by_label("Kind").select_option("damage")
    expect(cards).to_have_count(1)

    gm.send("batch", commands=[{"type": "session.start"}, {"type": "session.end"}] * 21)
    page.get_by_role("link", name="Sessions").click()
    page.reload()
    expect(page.locator(".session")).to_have_count(20)
    button(page, "Earlier").click()
    expect(page.locator(".session h2 b").last).to_have_text("Session 1")


def test_the_gm_replays_as_any_seat_and_shares_a_moment_without_a_token(evening, devices):
    page = devices.laptop(audit_link(evening.gm))
    now, board = page.locator(".transport-now"), page.locator(".board")
    with within_taps(page, 2):
        button(page, "Replay").click()
        expect(now).to_contain_text("Session begins")
        expect(board.locator(".track", has_text="Sword")).to_contain_text("D10")
        page.get_by_label("Speed").select_option("8")
        page.get_by_role("button", name="Play", exact=True).click()
    expect(now).to_contain_text("Session ends")
    expect(board.locator(".track", has_text="Sword")).to_contain_text("D6")

    page.get_by_role("slider").fill("8")
    button(page, "One step back").click()
    page.wait_for_url(f"**at={evening.ambush}")
    page.reload()
    expect(board.locator(".stage")).to_contain_text(SECRET)
    assert_accessible(page)
    button(page, "Link to this moment").click()
    shared = page.get_by_role("dialog").locator("code").inner_text()
    assert evening.gm.token not in shared + page.url
    assert evening.ambush not in shared
    close_dialog(page)

    page.get_by_label("Look as").select_option(evening.player.id)
    expect(board.locator(".stage")).to_contain_text("D8 becomes D6")
    expect(page.locator("main")).not_to_contain_text(SECRET)

    phone = devices.phone(shared, locale="fr-FR")
    expect(phone.get_by_role("heading", name="Ce moment demande votre place")).to_be_visible()
    phone.goto(on_the_network(evening.player.link))
    expect(phone.get_by_role("heading", name="Ysolde")).to_be_visible()
    phone.goto(shared)
    expect(phone.locator(".stage")).to_contain_text("D8 devient D6")
    phone.set_viewport_size({"width": 360, "height": 640})
    stage, controls = (phone.locator(part).bounding_box() for part in (".stage", ".transport"))
    assert stage["y"] + stage["height"] <= controls["y"]
    expect(phone.locator("main")).not_to_contain_text(SECRET)


def test_the_record_downloads_verifies_and_is_compared_with_the_last_visit(
    evening, devices, tmp_path
):
    page = devices.laptop(audit_link(evening.player, "view=record"))
    command = page.get_by_role("group", name="The command").locator("code")

    def download_and_run_the_command():
        with page.expect_download() as download:
            button(page, "Record").click()
        download.value.save_as(tmp_path / download.value.suggested_filename)
        expect(command).to_contain_text(download.value.suggested_filename)
        arguments = command.inner_text().split()[1:]
        verified = subprocess.run([*ARKADIA, *arguments], cwd=tmp_path, capture_output=True)
        assert verified.returncode == 0, verified

    download_and_run_the_command()
    expect(command).to_contain_text(evening.player.get("head")["head"])

    page.get_by_label("Session").select_option(evening.session)
    download_and_run_the_command()
    with page.expect_download() as download:
        button(page, "Spreadsheet").click()
    assert download.value.suggested_filename == "arkadia-les-cendres-the-ford.csv"

    page.reload()
    expect(page.get_by_text("No change noticed")).to_be_visible()
    expect(page.get_by_text("cannot tell of a change made before that")).to_be_visible()
    page.evaluate(MISREMEMBER, f"arkadia.head.{evening.gm.campaign}")
    page.reload()
    button(page, "Understood").click()
    expect(page.get_by_role("region", name="Has the past changed?")).to_contain_text("Yes.")
    page.reload()
    expect(page.get_by_role("region", name="Has the past changed?")).to_contain_text("Yes.")


def test_the_timeline_keeps_its_place_beyond_the_entries_that_it_holds(server, devices):
    gm = server.create_campaign()
    hero = seat_player(gm).character
    session = gm.send("session.start")["id"]
    tiring = {"type": "harm.change", "character": hero, "severity": "fatigue", "by": 1}
    for _ in range(4):
        gm.send("batch", commands=[tiring] * 100)
    page = devices.laptop(audit_link(gm, f"view=replay&session={session}"))
    for step in 96, 97, 400, 350, 349, 348, 1:
        page.get_by_role("slider").fill(str(step))
        expect(page.locator(".transport-now")).to_contain_text(f"(now {step})")
        expect(page.locator(".sheets summary")).to_have_text(f"Ysolde Fatigue {step}")
