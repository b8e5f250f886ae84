"""The parts of the GM's console."""

from playwright.sync_api import expect

from arkadia_client.protocol.limits import WELCOME_ENTRIES
from tests.support.phones import button, rolls_made


def open_console(devices, gm, **options):
    page = devices.laptop(gm.link, reduced_motion="reduce", **options)
    expect(page.locator(".console")).to_be_visible()
    return page


def cast(console):
    return console.locator(".cast")


def desk(console):
    return console.locator(".desk")


def table_feed(console):
    return console.locator(".table-pane")


def secret_feed(console):
    return console.locator(".secret-pane")


def dialog(console):
    return console.locator("dialog")


def card(scope, roll):
    """A roll's card, by the roll or its entry."""
    return scope.locator(f"[data-roll='{roll['id']}']")


def blow_card(scope, attack):
    return scope.locator(f"[data-blow='{attack['id']}']")


def click(scope, *names):
    """Each button in turn, by the start of its name."""
    for name in names:
        button(scope, name).click()


def rolled(console, gm, name):
    """Presses a button of the desk, and returns the roll that it made."""
    shown = console.locator(".roll").evaluate_all("cards => cards.map((card) => card.dataset.roll)")
    click(desk(console), name)
    old = "".join(f":not([data-roll='{id}'])" for id in shown)
    expect(console.locator(f".roll{old}").first).to_be_visible()
    return rolls_made(gm)[-1]


def confirm(console, name):
    """The button that closes a dialog once the server has agreed."""
    click(dialog(console), name)
    expect(dialog(console)).to_be_hidden()


def ids_by_name(gm, kind="characters"):
    return {thing["name"]: id for id, thing in gm.get("state")[kind].items()}


def bury(gm):
    """Pushes every entry so far out of those that a page gets when it loads."""
    days = range(WELCOME_ENTRIES)
    gm.send("batch", commands=[{"type": "campaign.edit", "name": f"Day {n}"} for n in days])
