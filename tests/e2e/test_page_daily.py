"""The daily challenge in a browser and over the API. The tests of the store have its rules."""

import contextlib
import json
import time

import pytest
from browser import LAN_NAME, UPRIGHT, Browser
from rig import wait_for
from test_page_play import FEW_FRAMES, run_on_each_page
from web_client import fetch, fetch_json


@pytest.fixture
def browser():
    with contextlib.closing(Browser("--force-prefers-reduced-motion")) as browser:
        run_on_each_page(browser, FEW_FRAMES)
        yield browser
        assert browser.complaints() == []


def test_a_first_attempt_is_listed_and_opens_the_days_replays(server, browser):
    day = time.time() // 86400
    browser.emulate(UPRIGHT, pixel_ratio=1)
    browser.open(f"http://{LAN_NAME}:{server.port}/")
    browser.shows(".daily-card", "Start a streak")
    browser.click(".daily-card a", "Take the challenge")
    browser.shows(".daily-columns", "Your first attempt counts")
    browser.driver.find_element("css selector", ".daily-card input").send_keys("Ada\n")
    wait_for(lambda: browser.match("state.match"), "the countdown")
    assert browser.match("state.match.headline.title") == "DAILY CHALLENGE"
    browser.click(".play-tools button", "Leave")
    browser.shows("dialog", "Your score so far stands")
    browser.click("dialog button", "Leave")
    wait_for(
        lambda: fetch_json(server.port, "/api/v1/daily?name=Ada")["player"]["rank"], "the score"
    )
    table = fetch_json(server.port, "/api/v1/daily")
    browser.driver.refresh()
    browser.shows(".daily-streak", "1 day in a row")
    if time.time() // 86400 != day:
        pytest.skip("the day changed meanwhile")

    (row,) = table["scores"]
    assert (row["name"], row["match"]) == ("Ada", None), "a stranger gets no replay yet"
    stored = json.loads(
        browser.driver.execute_script('return localStorage["pacbattle.daily-attempt"]')
    )
    (own,) = fetch_json(server.port, f"/api/v1/daily?played={stored['value']}")["scores"]
    assert stored == {"version": 1, "value": own["match"]}
    browser.shows(".daily-card", f"You scored {row['score']}.")
    browser.shows(".daily-card button", "Practise")
    browser.click(".listing a", "Replay")
    wait_for(lambda: browser.match("state.room.settings.daily") == day, "the replay")


@pytest.mark.parametrize(
    ("date", "words"),
    [("2027-02-30", "is not a date"), ("yesterday", "is not a date"), ("9999-12-31", "not begun")],
)
def test_a_day_that_has_no_challenge_is_refused(server, date, words):
    status, body = fetch(server.port, f"/api/v1/daily?date={date}")
    assert status == 400
    assert words in body.decode()
    assert fetch_json(server.port, "/api/v1/daily?date=2024-02-29")["date"] == "2024-02-29"
