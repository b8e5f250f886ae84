"""The chronicle keeps its viewpoint and its place, and marks what the table was not shown."""

from playwright.sync_api import expect

from tests.browser.test_audit_page import SECRET, audit_link, show
from tests.support.browser import on_the_network
from tests.support.phones import button, seat_player


def test_only_the_menu_widens_the_viewpoint(server, devices):
    gm = server.create_campaign()
    player, hero = seat_player(gm)
    spy = gm.send("character.add", name=SECRET)["id"]
    gm.send("session.start")
    gm.send("roll.test", character=hero, skill="FOR", faces=[20])
    gm.send("harm.change", character=spy, severity="severe", by=1)
    page = devices.laptop(audit_link(gm))
    main, menu = page.locator("main"), page.get_by_label("Look as")
    expect(page.get_by_role("listitem").filter(has_text=SECRET).last).to_contain_text("Secret")
    show(page, "Rolls")
    menu.select_option(player.id)
    link = on_the_network(audit_link(gm, "view=sessions"))
    for move in (page.go_back, page.reload, lambda: page.goto(link)):
        move()
        expect(page.locator(".recap")).to_contain_text("Critical success")
        expect(menu).to_have_value(player.id)
        expect(main).not_to_contain_text(SECRET)

    gm.request("DELETE", f"seats/{player.id}").raise_for_status()
    expect(menu).to_have_value("table")
    menu.select_option("")
    expect(main).to_contain_text(SECRET)


def test_the_list_tells_each_roll_s_past_and_keeps_its_place(server, devices):
    gm = server.create_campaign()
    gone, reader = gm.add_seat("Maëlle"), gm.add_seat("Bo")
    secret = gm.send("roll.test", visibility="secret")["id"]
    gone.send("roll.text", text="2d6")
    gm.send("roll.amend", roll=gm.send("roll.test")["id"], dc=3)
    gm.request("DELETE", f"seats/{gone.id}").raise_for_status()
    gm.send("roll.reveal", roll=secret)
    for _ in range(57):
        gm.send("roll.text", text="d6")
    page = devices.phone(audit_link(reader, "view=rolls"))
    button(page, "Earlier").tap()
    cards = page.get_by_role("article")
    expect(cards).to_have_count(60)
    expect(cards.nth(57)).to_contain_text("Rolled in secret on")
    expect(cards.nth(58)).to_contain_text("Amended")
    button(page, "Maëlle").tap()
    button(page, "Replay from here").first.tap()
    expect(page.locator(".board")).to_be_visible()
    for _ in range(5):
        gm.send("roll.text", text="d8")
    expect(button(page, "Play has gone on")).to_be_visible()
    page.go_back()
    page.keyboard.press("Escape")
    expect(cards).to_have_count(65)
    expect(cards.last).to_be_in_viewport()


def test_a_story_shows_the_whole_blow_and_what_was_voided(server, devices):
    gm = server.create_campaign()
    player, hero = seat_player(gm)
    against = {"defence": "RESISTANCE_PHYSIQUE", "character": hero}
    attack = gm.send("roll.test", against=against, faces=[19])["id"]
    damage = {"die": 8, "target": hero, "cause": attack}
    voided = gm.send("roll.damage", faces=[1], **damage)["id"]
    gm.send("roll.void", roll=voided)
    gm.send("harm.change", roll=gm.send("roll.damage", faces=[2], **damage)["id"])
    for roll in (attack, voided):
        page = devices.phone(audit_link(player, f"roll={roll}"))
        blow = page.get_by_role("region", name="The whole blow")
        expect(blow.locator(f"[data-roll='{voided}']")).to_contain_text("Voided")
        expect(blow.locator(".blow-wound")).to_contain_text("Severe wound")
        expect(page.locator(".entry-list s")).to_contain_text("Critical wound")
