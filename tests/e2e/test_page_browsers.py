"""A short match in the browsers that are not Chromium, as on plain HTTP."""

import contextlib

import pytest
from other_browsers import INSECURE_LOOPBACK, Firefox, WebKit
from rig import wait_for
from web_client import fetch_json

STATE = 'document.querySelector(".match-view")?.source.state'
NOTE_ERRORS = """window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(`${event.reason}`));
    addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));"""
COUNT_COLOURS = """const canvas = document.querySelector(".match-view canvas");
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size"""
HERO_DIRECTION = 'return document.querySelector(".match-view").source.snapshot().actors[0].dir'
SCORES = 'return [...document.querySelectorAll(".play-score")].map((it) => +it.textContent)'
RIGHT = 3


@pytest.mark.slow
@pytest.mark.parametrize("kind", [Firefox, WebKit])
def test_a_link_leads_to_a_match_and_a_name_of_ones_own(rig, server, kind):
    words = ("--room", "CLUB", "--rounds", 1, "--turn-seconds", 5, "--seed", 1, "--no-quiz")
    with contextlib.closing(kind(rig)) as browser:
        bot = rig.bot(server.address, "Bo", *words)
        bot.says("waiting")
        browser.open(f"http://{INSECURE_LOOPBACK}:{server.port}/play/CLUB")
        wait_for(lambda: browser.run('return document.activeElement.matches("input")'), "the form")
        assert browser.run("return isSecureContext") is False
        browser.run(NOTE_ERRORS)
        browser.press("Ada", "ENTER")

        wait_for(lambda: browser.run(f"return {STATE}.match?.isSteering"), "the player's turn")
        browser.press("RIGHT")  # and left is the way that a hero starts
        wait_for(lambda: browser.run(HERO_DIRECTION) == RIGHT, "the hero to turn")
        wait_for(lambda: browser.run(COUNT_COLOURS) > 20, "the picture")

        result = bot.result()
        title = f"{result['winner']} wins" if result["winner"] else "draw"
        heading = 'return document.querySelector(".play-result h1")?.textContent'
        assert title in wait_for(lambda: browser.run(heading), "the result")
        scores = browser.run(SCORES)
        assert scores == result["scores"]
        assert scores[1] > 0
        assert browser.run("return errors") == []
    assert fetch_json(server.port, "/api/v1/player?name=Ada")["player"]["guest"] is False
