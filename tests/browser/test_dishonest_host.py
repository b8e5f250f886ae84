"""Every cheat of a dishonest host against a phone, and a drop on the offline verifier."""

import base64

import pytest
from playwright.sync_api import expect

from arkadia_client.head_words import head_words
from tests.support.browser import on_the_network
from tests.support.dishonest import CHEATS, SEAL_CHEATS, DishonestServer
from tests.support.exports import flaw_in
from tests.support.offline import assert_the_page_agrees
from tests.support.pages import assert_accessible
from tests.support.phones import button, last_roll, open_phone, roll_skill, seat_player

BANNERS = {
    "forged_roll": ("that this device did not send", "That was my other device"),
    "redraw_by_roll": ("used up the dice that it had asked for", "That was my other device"),
    "redraw_by_renewal": ("your dice key was replaced", "Understood"),
}
DROP = """(content) => {
  const dataTransfer = new DataTransfer();
  const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  dataTransfer.items.add(new File([bytes], "record.jsonl"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.mark.chaos
def test_a_phone_notices_every_cheat(devices):
    with DishonestServer() as server:
        gm = server.start().create_campaign()
        player = seat_player(gm)
        talent = {"label": "Colosse", "value": 1, "always": True}
        gm.send("character.edit", character=player.character, talents=[talent])
        gm.send("track.add", name="Torch", die=20, character=player.character)
        phone = open_phone(devices, player)
        phone.evaluate("window.keepsRemarks = true")
        roll_skill(phone, "Strength")
        expect(last_roll(phone).get_by_text("Verified", exact=True)).to_be_visible()

        for cheat in sorted(CHEATS, key=lambda name: name in BANNERS):
            previous = last_roll(phone).get_attribute("data-roll")
            expect(phone.locator(".banners")).to_be_empty()
            server.cheat(cheat)
            if cheat == "forged_roll":
                gm.send("session.start")
            elif cheat == "smaller_die":
                button(phone, "Torch").tap()
            else:
                roll_skill(phone, "Strength")
            if cheat in BANNERS:
                said, answer = BANNERS[cheat]
                expect(phone.locator(".banners")).to_contain_text(said)
                phone.reload()
                phone.evaluate("window.keepsRemarks = true")
                button(phone, answer).tap()
            else:
                expect(last_roll(phone)).not_to_have_attribute("data-roll", previous)
                expect(last_roll(phone), cheat).to_contain_text("Does not match its proof")
        (answer,) = assert_the_page_agrees([player.seat.request("GET", "export").content])
        assert "flaw" in answer


@pytest.mark.chaos
def test_a_phone_warns_of_a_shown_dc_that_breaks_its_seal(devices):
    with DishonestServer() as server:
        gm = server.start().create_campaign()
        player, other = seat_player(gm), seat_player(gm, "Bran")
        gm.send("seat.edit", seat=other.seat.id, physical_dice=True)
        phone = open_phone(devices, player)
        banners = phone.locator(".banners")
        button(phone, "Table").tap()
        roll = server.break_a_seal(gm, *other, None)
        expect(phone.locator(f'[data-roll="{roll}"]').first).to_contain_text("DC 9")
        expect(banners).to_be_empty()
        for cheat in SEAL_CHEATS:
            server.break_a_seal(gm, *other, cheat)
            expect(banners, cheat).to_contain_text("is not the one sealed with its request")
            button(banners, "Understood").press("Enter")  # two quick taps would count as one
            expect(banners).to_be_empty()


def test_the_verifier_is_downloaded_then_checks_a_record_offline(server, devices, tmp_path):
    gm = server.create_campaign()
    player = seat_player(gm)
    player.seat.send("roll.test", character=player.character, skill="FOR", label="Porte")
    record, head = player.seat.request("GET", "export").content, gm.get("head")["head"]
    page = devices.laptop()
    page.goto(on_the_network(player.seat.link.replace("/play", "/audit?view=record")))
    with page.expect_download() as download:
        page.get_by_role("link", name="The verifier").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)

    page, asked = devices.laptop(offline=True), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(file.as_uri())
    page.evaluate(DROP, base64.b64encode(record).decode())
    report = page.locator(".report")
    expect(report).to_contain_text(f"Sound: {len(record.splitlines()) - 1} records")
    expect(report).to_contain_text(head_words(head))
    assert_accessible(page)
    for kept, said in ("f" * 64, "NOT SOUND: your head"), ("f", "NOT CHECKED"), (head, "at line"):
        page.get_by_label("A head that you kept").fill(kept)
        expect(report).to_contain_text(said)

    spreadsheet = {"name": "r.csv", "mimeType": "", "buffer": b"at,who\n"}
    page.get_by_label("Drop a record").set_input_files(spreadsheet)
    expect(report).to_contain_text("NOT CHECKED: this file is not a record")

    tampered = record.replace(b"Porte", b"Pont")
    flaw, chosen = flaw_in(tampered), {"name": "r.jsonl", "mimeType": "", "buffer": tampered}
    page.get_by_label("Drop a record").set_input_files(chosen)
    button(page, "Français").click()
    expect(report).to_contain_text(f"NON CONFORME : ligne {flaw.line} : {flaw.message.fr}")
    assert [url for url in asked if not url.startswith("data:")] == [file.as_uri()]
