"""The host's page."""

import re
from urllib.parse import quote

from playwright.sync_api import expect

from tests.support.browser import on_the_network
from tests.support.pages import assert_accessible, assert_no_sideways_scroll
from tests.support.phones import button, seat_player

CONSOLE = re.compile("/gm#")


def card(page, name):
    return page.get_by_role("listitem").filter(has=page.get_by_role("heading", name=name))


def test_the_host_begins_opens_and_archives_campaigns(start_server, devices):
    server = start_server(host_key="50%/#key-of-the-host")
    home = on_the_network(f"{server.url}/")
    page = devices.laptop(f"{server.url}/#{quote(server.host_key, safe='')}")
    page.get_by_label("Its name").fill("<b>Ashes</b>")
    assert page.url == home
    page.keyboard.press("Enter")
    page.wait_for_url(CONSOLE)
    first_link = page.url

    elsewhere = server.create_campaign("Elsewhere")
    page.goto(home)
    ashes = card(page, "<b>Ashes</b>")
    expect(ashes.get_by_role("link", name="Chronicle")).to_be_visible()
    expect(ashes).not_to_contain_text("no GM link")
    expect(card(page, "Elsewhere")).to_contain_text("no GM link")
    assert_accessible(page)

    button(ashes, "Archive").click()
    expect(ashes).to_have_count(0)
    page.get_by_text("Archived (1)").click()
    button(ashes, "Bring back").click()
    button(ashes, "Open as GM").click()
    page.wait_for_url(CONSOLE)
    assert page.url == first_link

    page.goto(home)
    expect(card(page, "Elsewhere")).to_contain_text("no GM link")
    button(card(page, "Elsewhere"), "Open as GM").click()
    expect(page.get_by_role("dialog")).to_contain_text("cuts off the old one")
    assert elsewhere.request("GET", "head").status_code == 200
    button(page, "Make a new link").click()
    page.wait_for_url(re.compile(f"/gm#{elsewhere.campaign}"))
    assert elsewhere.request("GET", "head").status_code == 401

    page.goto(home)
    button(page, "Try the demo").click()
    expect(page.locator(".demo-seat")).to_have_count(6)
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Display").click()
    expect(opened.value.locator(".board")).to_be_visible()


def test_a_stranger_is_shown_the_way(server, devices):
    gm = server.create_campaign("Brume")
    phone = devices.phone(seat_player(gm).seat.link, locale="fr-FR")
    expect(phone.get_by_role("heading", name="Ysolde")).to_be_visible()
    phone.goto(on_the_network(server.url))
    expect(phone.get_by_text("scannez le code")).to_be_visible()
    expect(phone.get_by_role("link", name="Retourner à ma place")).to_have_attribute(
        "href", re.compile(f"^/play#{gm.campaign}")
    )

    key = phone.get_by_label("Lien ou clé de l’hôte")
    for wrong in "sesame", "clé ✓":
        key.fill(wrong)
        key.press("Enter")
        expect(phone.locator("main").get_by_role("alert")).to_contain_text("pas la clé de l’hôte")
    assert_accessible(phone)
    assert_no_sideways_scroll(phone)

    key.fill(f"{server.url}/#{server.host_key}")
    key.press("Enter")
    expect(card(phone, "Brume")).to_contain_text("Ysolde’s player")
    button(phone, "Oublier la clé").tap()
    phone.reload()
    expect(key).to_be_visible()
