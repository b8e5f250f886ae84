"""The 3D dice, with software standing for a graphics card. Deno's tests read their faces."""

import re
from itertools import cycle

import pytest
from playwright.sync_api import expect

from tests.support.browser import WEBGL_FLAGS, launch_chromium
from tests.support.dice import FLIGHT_MS, SMALL, arrived, meter, open_metered, stop_when_ready
from tests.support.phones import button, seat_player
from tests.support.relay import Relay

LOSE_CONTEXT = """() => {
  const context = document.querySelector(".dice-tray canvas").getContext("webgl2");
  (window.loss = context.getExtension("WEBGL_lose_context")).loseContext();
}"""
COUNT_GPU_OBJECTS = """
window.gpuObjects = 0;
for (const name of ["createBuffer", "createTexture", "createProgram", "createVertexArray"]) {
  const create = WebGL2RenderingContext.prototype[name];
  WebGL2RenderingContext.prototype[name] = function () {
    gpuObjects++;
    return create.call(this);
  };
}"""
# A canvas can be read only in the task that drew it.
PICTURE_IN_MS = """(ms) => {
  const canvas = document.querySelector(".dice-tray canvas");
  const { requestAnimationFrame: request } = window;
  const start = performance.now();
  window.picture = null;
  window.requestAnimationFrame = (callback) => request((now) => {
    callback(now);
    if (now - start > ms - 100 && now - start <= ms) window.picture = canvas.toDataURL();
  });
}"""


@pytest.fixture(scope="module")
def chromium():
    with launch_chromium(WEBGL_FLAGS) as browser:
        yield browser


def open_tv(devices, link):
    return stop_when_ready(open_metered(devices.tv(viewport=SMALL), link))


def test_dice_land_before_their_verdict_and_then_rest(server, gm, player, devices):
    with Relay(server.url) as relay:
        tv = open_tv(devices, relay.link(gm.add_seat("TV", "display").link))
        board, solid = tv.locator(".board"), tv.locator("[data-solid]")

        roll = gm.send("roll.damage", die=6, target=player.character, faces=[2])
        arrived(tv, gm.send("harm.change", roll=roll["id"]))
        tv.clock.run_for(FLIGHT_MS - 10)
        assert meter(tv, "draws") > 10
        assert "wound" not in board.inner_text().lower()
        expect(board.locator(".harm .icon")).to_have_count(0)
        tv.clock.run_for(200)
        expect(board).to_contain_text("wound")
        expect(solid).to_have_text(["2"])

        # Four more come while that one is still being read, so five share the tray.
        for face in range(11, 15):
            last = gm.send("roll.test", character=player.character, skill="FOR", faces=[face])
        arrived(tv, last)
        tv.clock.run_for(FLIGHT_MS - 10)
        captions = tv.locator(".dice-caption")
        expect(captions).to_have_text([re.compile("wound"), *["Ysolde"] * 4])
        tv.clock.run_for(100)
        expect(captions).to_contain_text(["wound", *["Success"] * 4])
        tv.clock.run_for(900)
        expect(captions).to_have_count(0)
        expect(board.locator(".verdict:visible", has_text="Success")).to_have_count(4)
        expect(solid.first).to_be_attached()

        # Nothing moves while idle, for a secret roll, or for what a reconnect brings.
        tv.clock.resume()
        draws = meter(tv, "draws")
        gm.send("roll.test", visibility="secret")
        relay.stall()
        relay.cut()
        gm.send("roll.test", character=player.character, skill="OBS", faces=[20])
        expect(solid).not_to_have_count(0)
        assert meter(tv, "draws") == draws
        relay.flow()
        expect(board).to_contain_text("Critical success")
        assert tv.locator("[data-rolling], .dice-caption, .fresh").count() == 0
        stop_when_ready(tv).clock.run_for(2000)
        frames, draws = meter(tv, "frames"), meter(tv, "draws")
        tv.clock.run_for(3000)
        assert (meter(tv, "frames"), meter(tv, "draws")) == (frames, draws)


@pytest.mark.chaos
@pytest.mark.parametrize("asked", ["public", "blind", None])
def test_five_rolls_give_the_stage_back_within_two_seconds(gm, devices, asked):
    party = [gm.send("character.add", name=name, party=True)["id"] for name in "ABCDEF"]
    test = {"skill": "FOR", "dc": 10}
    if asked:
        test = {
            "request": gm.send("request.open", characters=party, visibility=asked, **test)["id"]
        }
    tv = open_metered(devices.tv(viewport=SMALL), gm.add_seat("TV", "display").link)
    stop_when_ready(tv)
    for character in party[:5]:
        arrived(tv, gm.send("roll.test", character=character, **test))
    tv.clock.run_for(1500)
    expect(tv.locator(".dice-caption.landed")).to_have_count(5)
    tv.clock.run_for(450)
    expect(tv.locator("[data-rolling]")).to_have_count(0)


@pytest.mark.chaos
def test_flat_dice_take_over(gm, devices):
    tv = open_metered(devices.tv(viewport=SMALL), gm.add_seat("TV", "display").link)
    tray = tv.locator("[data-tray]")

    def rolls_flat(face):
        expect(tray).to_have_count(0)
        draws = meter(tv, "draws")
        gm.send("roll.test", faces=[face])
        expect(tv.locator(".large .die")).to_have_text(str(face))
        expect(tv.locator(".large .die")).to_be_visible()
        assert meter(tv, "draws") == draws

    expect(tray).to_have_count(1)
    tv.evaluate(LOSE_CONTEXT)
    rolls_flat(11)
    tv.evaluate("loss.restoreContext()")
    expect(tray).to_have_count(1)
    tv.emulate_media(reduced_motion="reduce")
    rolls_flat(12)
    tv.emulate_media(reduced_motion="no-preference")

    stop_when_ready(tv).evaluate("meters.frameMs = 300")
    arrived(tv, gm.send("roll.text", text="1d100"))
    expect(tv.locator(".large")).to_contain_text("D100")
    arrived(tv, gm.send("roll.test", faces=[20]))
    tv.clock.run_for(3000)
    rolls_flat(13)


@pytest.mark.chaos
def test_a_masked_roll_looks_the_same_whatever_its_result(gm, player, devices):
    tv = open_tv(devices, gm.add_seat("TV", "display").link)
    pictures = []
    for visibility, face in (("blind", 1), ("blind", 20), ("public", 20)):
        tv.evaluate(PICTURE_IN_MS, 800)
        throw = {"character": player.character, "skill": "FOR", "visibility": visibility}
        arrived(tv, gm.send("roll.test", faces=[face], **throw))
        tv.clock.run_for(800)
        pictures.append(tv.evaluate("picture"))
        tv.clock.run_for(3000)
    assert all(pictures)
    assert pictures[0] == pictures[1] != pictures[2]


def test_a_phone_rolls_in_3d_only_if_asked(gm, player, devices):
    phone = devices.phone(viewport={"width": 320, "height": 568})
    fetched = []
    phone.on("request", lambda request: fetched.append(request.url))
    open_metered(phone, player.seat.link)
    button(phone, "Menu").tap()
    assert not [url for url in fetched if "Tray" in url or "OwnDice" in url]
    button(phone, "3D dice").tap()
    phone.keyboard.press("Escape")
    stop_when_ready(phone)

    arrived(phone, gm.send("roll.test", character=seat_player(gm, "Bran").character, skill="FOR"))
    assert phone.locator("[data-rolling]").count() == 0
    arrived(phone, gm.send("roll.test", character=player.character, skill="FOR", faces=[15]))
    expect(phone.locator(".dock")).to_have_css("opacity", "0")
    phone.clock.run_for(FLIGHT_MS + 100)
    expect(phone.locator(".dice-caption")).to_contain_text("Success")
    phone.touchscreen.tap(160, 200)
    phone.clock.run_for(100)
    expect(phone.locator(".dock [data-solid]")).to_have_text("15")
    expect(phone.locator(".dock")).to_have_css("opacity", "1")


@pytest.mark.chaos
def test_memory_is_flat_over_2000_rolls(gm, player, devices):
    tv = devices.tv(viewport={"width": 240, "height": 135})
    tv.add_init_script(COUNT_GPU_OBJECTS)
    stop_when_ready(open_metered(tv, gm.add_seat("TV", "display").link))
    inspector = tv.context.new_cdp_session(tv)
    texts = cycle(["1d4", "2d6", "1d8", "FOR", "1d10", "1d12", "2d20kh1"])

    def after_rolls(count):
        for hand in range(count // 5):
            for _ in range(5):
                last = gm.send("roll.text", text=next(texts), character=player.character)
            arrived(tv, last)
            tv.clock.run_for(3600 if hand % 20 == 19 else 240)
        tv.evaluate("heard.length = 0")
        tv.screenshot()  # Chromium keeps removed nodes until it has drawn a frame
        inspector.send("HeapProfiler.collectGarbage")
        heap = inspector.send("Runtime.getHeapUsage")["usedSize"]
        used = {"heap": heap, "gpu": tv.evaluate("gpuObjects"), "draws": meter(tv, "draws")}
        used |= inspector.send("Memory.getDOMCounters")
        print(used)
        return used

    warm, later = after_rolls(300), after_rolls(2000)
    assert later["draws"] > warm["draws"] + 2000
    assert later["heap"] < warm["heap"] + 1_000_000
    assert later["nodes"] < warm["nodes"] + 100
    assert (later["gpu"], later["jsEventListeners"]) == (warm["gpu"], warm["jsEventListeners"])
