"""The lesson and the ladder of bots, in the window and on a phone."""

import contextlib
import json
from pathlib import Path

import pytest
from browser import LAN_NAME, UPRIGHT, Browser
from rig import wait_for

SAMPLE = Path(__file__).parent / "samples/browser-ladder-1.json"

# With this seed, a player who never steers beats `sleepy` in one round of one-second turns.
LUCKY_SEED = 1
SLEEPY = 8

# Without a graphics card, painting is most of what the test would cost.
FEW_FRAMES = "requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 200)"


def test_the_window_leads_from_the_lesson_to_the_next_opponent(desk):
    ada = desk.open("Ada")
    ada.shows("menu")
    ada.go("Right", "Down", "Return", to="lesson")
    ada.go("Escape", to="ladder")
    ada.offers("Sleepy")

    brief = ("--rounds", 1, "--turn-seconds", 1, "--seed", LUCKY_SEED)
    winner = desk.open("Ada", "--bot", "sleepy", *brief)
    assert winner.result()["winner"] == "Ada"
    winner.tap("Return")
    assert winner.result(2)["players"] == ["Ada", "clumsy bot"]

    ada.go("Escape", to="menu")
    ada.go("Return", to="ladder")
    ada.process.until(lambda: ada.title()[1] in ("Clumsy", "Timid"), "a higher step")


def test_play_and_quick_match_seat_the_next_opponent_unless_a_level_is_asked_for(desk, server):
    def opponent(*words, through):
        ada = desk.open("Ada", "--rounds", 1, "--turn-seconds", 1, "--seed", LUCKY_SEED, *words)
        for screen, key in through:
            ada.shows(screen)
            ada.tap(key)
        name = ada.result()["players"][1]
        ada.close()
        return name

    play = [("menu", "Return"), ("set-up", "Return")]
    assert opponent(through=play) == "sleepy bot"
    assert opponent(server.address, "--quick", through=[("searching", "b")]) == "clumsy bot"
    assert opponent("--bot-level", "hard", through=play) == "hard bot"


def rival(browser):
    return wait_for(lambda: browser.match("state.room?.seats[1].name"), "a rival", within=30)


@pytest.mark.slow
def test_a_phone_takes_the_lesson_and_climbs(server):
    with contextlib.closing(Browser("--force-prefers-reduced-motion")) as browser:
        run = browser.driver.execute_script
        browser.driver.execute_cdp_cmd(
            "Page.addScriptToEvaluateOnNewDocument", {"source": FEW_FRAMES}
        )
        browser.emulate(UPRIGHT, pixel_ratio=1)
        browser.open(f"http://{LAN_NAME}:{server.port}/")
        browser.click("a", "Start with the lesson")
        browser.shows("[role=status]", "Swipe anywhere")
        browser.swipe((150, 600), (200, 600), (250, 600))
        wait_for(lambda: browser.match("snapshot().scores[0]") >= 50, "five dots", within=30)
        browser.tap("button", "Skip the lesson")
        browser.shows(".ladder-card", "Play Sleepy")
        browser.click(".ladder-step", "Clumsy")
        browser.shows(".ladder-card .play-prompt", "Beat Sleepy first")

        settings = {"bots": 1, "botLevel": SLEEPY, "rounds": 1, "turnSeconds": 1}
        settings |= {"hasSeed": 1, "seed": LUCKY_SEED}
        ticket = {"address": "#/play/WIN", "names": ["Ada"], "settings": settings}
        stored = json.dumps({"version": 1, "value": ticket})
        run("sessionStorage['pacbattle.ticket'] = arguments[0]", stored)
        run("location.hash = arguments[0]", ticket["address"])
        browser.shows(".play-actions:not([inert])", "Next opponent: Clumsy")
        browser.click("button", "Next opponent")
        browser.shows(".play-tools", "Pause")
        assert rival(browser) == "clumsy bot"
        browser.press("ESCAPE")
        browser.click("dialog button", "Leave")
        browser.shows(".ladder-card", "Play Clumsy")

        run("localStorage['pacbattle.ladder'] = arguments[0]", SAMPLE.read_text())
        browser.open(f"http://{LAN_NAME}:{server.port}/#/play")
        browser.shows(".play-gate", "Your name")
        field = browser.driver.find_element("css selector", ".play-form input")
        field.clear()
        field.send_keys("Ada\n")
        browser.click("button", "Play a bot now")
        assert rival(browser) == "easy bot"
        assert browser.complaints() == []
