"""Keeping campaigns safe from the pages alone."""

import pytest
from playwright.sync_api import expect

from tests.support.backups import download, outcomes
from tests.support.damage import replaced, tamper
from tests.support.pages import assert_accessible, assert_no_sideways_scroll
from tests.support.phones import button
from tests.support.rollbacks import copy_folder


def card(page, name):
    return page.locator(".campaign").filter(has=page.get_by_role("heading", name=name))


def choose(page, content):
    file = {"name": "evening.backup", "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)
    return page.get_by_role("dialog")


def downloaded(page, within):
    with page.expect_download() as started:
        button(within, "Download a backup").click()
    expect(within).to_contain_text(started.value.suggested_filename)
    return started.value.path().read_bytes()


def test_a_campaign_is_downloaded_erased_and_brought_back(start_server, devices):
    server = start_server()
    gm = server.create_campaign("<b>L’Été</b>")
    first = download(server, gm.campaign).content
    gm.send("session.start")
    gm.send("session.end")
    console = devices.laptop(gm.link)
    button(console, "Menu").click()
    later = downloaded(console, console.get_by_role("dialog"))
    assert later == download(server, gm.campaign).content
    console.close()

    page = devices.laptop(f"{server.url}/#{server.host_key}")
    dialog, summer = page.get_by_role("dialog"), card(page, "<b>L’Été</b>")
    expect(summer).to_contain_text("Backed up on")
    button(summer, "Erase…").click()
    assert downloaded(page, dialog) == later
    dialog.get_by_label("type the campaign’s name").fill("Winter")
    expect(button(dialog, "Erase for good")).to_be_disabled()
    assert_accessible(page)
    dialog.get_by_label("type the campaign’s name").fill("<b>l'ete</b>")
    held = []
    page.route("**/backup?*", lambda route: held.append(route), times=1)
    with page.expect_request("**/backup?*"):
        button(dialog, "Download a backup").click()
    expect(button(dialog, "Erase for good")).to_be_disabled()  # it would cut the download
    held[0].abort()
    expect(dialog).to_contain_text("does not answer")
    button(dialog, "Erase for good").click()
    expect(page.get_by_role("heading", name="Only in backups")).to_be_visible()
    assert gm.request("GET", "head").status_code == 401

    def restored(content, outcome):
        expect(choose(page, content)).to_contain_text(outcome)
        button(dialog, "Close").click()

    restored(b"name,FOR\nYsolde,3\n" * 100_000, "not an Arkadia backup")
    restored(later[:-200], "cut short")
    restored(first, "Added")
    gm.send("session.start", name="Another evening")
    expect(choose(page, later)).to_contain_text("played both here and in this backup")
    expect(dialog).to_contain_text("Since then, in the backup 2 entries")
    assert_accessible(page)
    button(dialog, "Keep what is here").click()

    expect(choose(page, first)).to_contain_text("Unchanged")
    button(dialog, "Go back to it anyway").click()
    expect(dialog).to_contain_text("entries out of “<b>L’Été</b>”")
    button(dialog, "Replace with the backup").click()
    expect(dialog).to_contain_text("Replaced by this backup")
    button(dialog, "Done").click()
    restored(later, "Brought up to date")

    button(summer, "Erase…").click()
    dialog.get_by_label("automatic backups too").check()
    dialog.get_by_label("type the campaign’s name").fill("<b>L’Été</b>")
    page.keyboard.press("Enter")
    expect(summer).to_have_count(0)
    assert not list(server.settings["backups"].iterdir())


@pytest.mark.chaos
def test_a_phone_shows_a_failure_and_restores_the_damaged_and_the_lost(start_server, devices):
    server = start_server()
    lost, damaged, unsaved = map(server.create_campaign, ["Perdue", "Brume", "Sans place"])
    folder = server.settings["backups"]
    for gm in lost, damaged, unsaved:
        gm.send("session.start", name="Funeste" if gm is damaged else "Calme")
    server.stop()
    server.settings["data"] = server.data = server.folder / "new"
    server.start()
    for gm in damaged, unsaved:
        assert outcomes(server, max((folder / gm.campaign).iterdir()).read_bytes()) == ["added"]
    (folder / unsaved.campaign).rename(server.folder / "away")
    (folder / unsaved.campaign).touch()
    tamper(None, server.data, f"UPDATE events SET {replaced(None, 'event', 'unes', 'onis')}")
    assert damaged.request("GET", "state").status_code == 503

    page = devices.phone(f"{server.url}/#{server.host_key}", locale="fr-FR")
    expect(card(page, "Sans place")).to_contain_text("Sa dernière sauvegarde a échoué")
    expect(card(page, "Brume")).to_contain_text("Cette campagne est abîmée")
    assert_accessible(page)
    assert_no_sideways_scroll(page)
    dialog = page.get_by_role("dialog")
    for name, gm in ("Brume", damaged), ("Perdue", lost):
        button(card(page, name), "Restaurer…").tap()
        button(dialog, "Restaurer").first.tap()
        if gm is damaged:
            expect(dialog).to_contain_text("Perdues pour de bon Aucune")
            button(dialog, "Réparer la campagne").tap()
        button(dialog, "Terminé").tap()
        expect(button(card(page, name), "Ouvrir comme MJ")).to_be_visible()
        assert gm.get("state")["campaign"]["name"] == name
    expect(card(page, "Brume")).not_to_contain_text("a échoué")


def test_an_erase_names_the_copies_that_it_leaves(start_server, devices):
    server = start_server()
    gm = server.create_campaign("Les Cendres")
    copy_folder(server.data)()
    gm.send("roll.text", text="d6")
    [copy] = server.data.glob("arkadia.replaced-*")
    page = devices.laptop(f"{server.url}/#{server.host_key}")
    dialog = page.get_by_role("dialog")
    button(card(page, "Les Cendres"), "Erase…").click()
    dialog.get_by_label("type the campaign’s name").fill("Les Cendres")
    button(dialog, "Erase for good").click()
    expect(dialog).to_contain_text(str(copy))
    assert_accessible(page)
    button(dialog, "Understood").click()
    expect(dialog).to_have_count(0)
