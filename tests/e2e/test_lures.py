"""The window and the page place lures, and a watcher sees that the server took them."""

import contextlib

import pytest
from browser import LAN_NAME, PLUG_PAD, Browser
from rig import wait_for

# With this seed Ada moves first, and her turn outlasts the test.
DUEL = ("--rules", "duel", "--maze", "classic", "--seed", 2, "--turn-seconds", 120)
SOURCE = 'document.querySelector(".match-view")?.source'
SHORT_PHONE = (390, 600)

BOARD = """const style = document.querySelector(".match-view").style;
    return [..."xywh"].map((side) => parseFloat(style.getPropertyValue(`--board-${side}`)))"""

# A server drops a lure from a page that is more than a second behind, so painting is kept cheap.
FEW_FRAMES = "requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 200)"
PAD_A, PAD_DOWN = 0, 13
PRESS_BUTTON = """const [number, done] = arguments;
    const poll = () => new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)));
    const set = (pressed) => ((pads[0].buttons[number].pressed = pressed), poll());
    set(true).then(() => set(false)).then(done)"""


def sees_lure(watcher, number):
    """Its tile, once a ghost follows it, by when the next may be placed."""
    watcher.sees("lure_taken", number, player="Bo")
    placed = watcher.events("lure_placed", player="Bo")
    assert len(placed) == number
    return placed[-1]["x"], placed[-1]["y"]


@pytest.mark.slow
def test_the_window_places_lures_by_keys_and_by_a_click(rig, server, desk):
    rig.first_bot(server.address, *DUEL, "--no-quiz", "--room", "club")
    watcher = rig.watcher(server.address, "--room", "club")
    bo = desk.open("Bo", server.address, "--room", "club")
    bo.offers("Lure")
    for key in ("Left",) * 5 + ("space",):
        bo.tap(key)
    x, y = sees_lure(watcher, 1)
    assert x <= 9 and y in (14, 15)

    bo.click(0.55, 0.8)
    x, y = sees_lure(watcher, 2)
    assert x > 14 and y > 20


@pytest.mark.slow
def test_the_page_places_lures_by_tap_keys_and_pad_and_folds_its_quiz(rig, server):
    rig.first_bot(server.address, *DUEL, "--room", "club")
    watcher = rig.watcher(server.address, "--room", "club")
    with contextlib.closing(Browser()) as browser:
        run = browser.driver.execute_script

        def catch_up():
            """With the watcher, who may have seen more of the turn."""
            frame = max((it["frame"] for it in watcher.events() if "frame" in it), default=0)
            ready = (
                f"const it = {SOURCE}; return it.state.match.canPlaceLure && it.snapshot().frame"
            )
            wait_for(lambda: run(ready) > frame, "the page to be ready for a lure")

        browser.emulate(SHORT_PHONE, pixel_ratio=1)
        browser.driver.execute_cdp_cmd(
            "Page.addScriptToEvaluateOnNewDocument", {"source": FEW_FRAMES}
        )
        browser.open(f"http://{LAN_NAME}:{server.port}/play/club")
        browser.shows("form", "Play")
        browser.driver.find_element("css selector", "form input").send_keys("Bo\n")
        browser.shows(".play-open-quiz", "+1 lure")
        assert browser.texts(".quiz") == []

        left, top, width, height = run(BOARD)
        catch_up()
        # The picture is 30 tiles wide, with a tunnel's mouth on each side.
        browser.swipe((left + width * 22.5 / 30, top + height * 5.5 / 31))
        assert sees_lure(watcher, 1) == (21, 5)

        browser.press(*("LEFT",) * 5)
        catch_up()
        browser.press("SPACE")
        x, y = sees_lure(watcher, 2)
        assert x <= 9 and y in (14, 15)

        run(PLUG_PAD)
        browser.driver.execute_async_script(PRESS_BUTTON, PAD_DOWN)
        catch_up()
        browser.driver.execute_async_script(PRESS_BUTTON, PAD_A)
        assert sees_lure(watcher, 3)[1] > y

        browser.tap(".play-open-quiz")
        browser.tap(".quiz button", "Close")
        wait_for(lambda: browser.texts(".quiz") == [], "the quiz to fold away")
        browser.tap(".play-open-quiz")
        browser.tap(".quiz button:enabled")
        browser.shows(".quiz .right", "✓")
        assert run(BOARD)[3] < height
        assert browser.complaints() == []
