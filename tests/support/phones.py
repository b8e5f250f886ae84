"""A seated player, and the parts of their page."""

import re
import time
from typing import NamedTuple

from tests.support.servers import Seat

SHEET = {
    "skills": {"FOR": 2, "REF": 1, "OBS": 3, "VOL": -4},
    "armour": 2,
    "weapons": [{"name": "Sabre", "skill": "CAC", "die": 8}],
    "talents": [{"label": "Lynx", "value": 2, "skills": ["OBS"], "always": False}],
    "counters": [{"name": "Arrows", "value": 12}],
}


class Player(NamedTuple):
    seat: Seat
    character: str


def seat_player(gm, name="Ysolde"):
    seat = gm.add_seat(f"{name}’s player")
    return Player(seat, gm.send("character.add", name=name, owner=seat.id, **SHEET)["id"])


def open_phone(devices, player, **options):
    page = devices.phone(player.seat.link, reduced_motion="reduce", **options)
    page.locator(".phone").wait_for()
    return page


def button(scope, start):
    """The button whose name begins so."""
    return scope.get_by_role("button", name=re.compile(f"^{re.escape(start)}"))


def double_tap(target, until=None):
    """Two taps dated 150 ms apart. The second waits for the target to go, or for `until`."""
    target.tap(trial=True)
    box, page = target.bounding_box(), target.page
    finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] - 5}
    touch, start = page.context.new_cdp_session(page), time.time()
    for at in (start, start + 0.15):
        for kind, points in (("touchStart", [finger]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": at}
            touch.send("Input.dispatchTouchEvent", event)
        if until:
            until.wait_for()
        else:
            target.wait_for(state="hidden")


def last_roll(phone):
    return phone.get_by_role("region", name="Your last roll").get_by_role("article").first


def prompts(phone):
    return phone.get_by_role("region", name="Waiting for you")


def roll_skill(phone, skill):
    button(phone, skill).tap()
    button(phone, f"Roll {skill}").tap()


def rolls_made(seat):
    entries = seat.get("feed", limit=1000)["entries"]
    return [entry["roll"] for entry in entries if entry["type"] == "roll.made"]
