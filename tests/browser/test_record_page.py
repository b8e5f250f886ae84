"""The Record page, as a GM who wants a file to hand round."""

from playwright.sync_api import expect

from tests.browser.test_audit_page import audit_link
from tests.support.pages import assert_accessible
from tests.support.phones import button


def test_the_tables_version_comes_first_and_the_gms_is_a_deliberate_choice(gm, devices):
    gm.send("roll.test", label="Zzyzx", visibility="secret")
    page = devices.laptop(audit_link(gm, "view=record"))

    def chronicle():
        with page.expect_download() as download:
            button(page, "Chronicle").click()
        has_secret = "Zzyzx" in download.value.path().read_text("utf-8")
        return download.value.suggested_filename, has_secret

    assert chronicle() == ("arkadia-les-cendres.html", False)
    button(page, "GM only").click()
    expect(page.locator(".caution")).to_contain_text("every secret")
    assert chronicle() == ("gm-secrets-arkadia-les-cendres.html", True)
    assert_accessible(page)
