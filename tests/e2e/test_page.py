"""The web page as the real server sends it. A browser is dear, so each walks through much of it."""

import contextlib
import json
import math
import re

from browser import Browser, Proxy
from rig import wait_for
from test_hosting import admin, output_of
from web_client import fetch, fetch_json

MARKUP = "<b>x</b>"
BLINKY = (0xFF, 0x3B, 0x47)
PUBLIC = "play.example:7000"
BRIEF_STANDARD = "ratings.standard=--rounds 1 --turn-seconds 2"
KEEP_HEADLINES = """const { source } = document.querySelector(".match-view");
    window.headlines = [];
    source.addEventListener("change", () =>
        headlines.push(source.state.match?.headline.title ?? ""))"""


def shown_result(browser):
    """In the words for a screen reader, which are those on the canvas."""
    wait_for(lambda: browser.match("state.result"), "the result", within=30)
    return browser.texts(".match-view p")[0]


def expected_result(result):
    title = f"{result['winner']} wins" if result["winner"] else "draw"
    scores = zip(result["players"], result["scores"], strict=True)
    ending = ". ".join(f"{name} {score}" for name, score in scores)
    return re.compile(f"(?i).*{re.escape(title)}.*{re.escape(ending)}")


def watch_live(rig, desk, server, browser, proxy):
    rig.first_bot(server.address, "--room", "club")
    window = desk.open("Cy", server.address, "--room", "club", "--watch")
    browser.open(f"http://{proxy.base}")
    browser.shows("h1", MARKUP)
    browser.shows(".invite-link", PUBLIC)
    browser.open(f"http://{proxy.base}#/rooms")
    browser.shows(".room", "1 seat free")
    browser.click("nav a", "Play")
    browser.click(".room a", "Watch")
    browser.shows(".plate", "Waiting for 1 player")

    proxy.cut()
    browser.shows(".plate", "Connection lost")
    proxy.is_open.set()
    browser.shows(".plate", "Waiting for 1 player")
    window.shows("waiting")
    browser.driver.execute_script(KEEP_HEADLINES)
    rig.tool("bot", server.address, "--name", MARKUP, "--room", "club", user="x")
    browser.shows(".match-view p", "turn")
    start = wait_for(lambda: browser.centre_of(BLINKY), "a ghost")
    wait_for(lambda: math.dist(browser.centre_of(BLINKY) or start, start) > 0.05, "it to move")
    assert [seat["name"] for seat in browser.match("state.room.seats")] == ["Ada", MARKUP]

    result = window.result()
    assert min(result["scores"]) > 0
    assert expected_result(result).fullmatch(shown_result(browser))
    headlines = browser.driver.execute_script("return headlines")
    assert {it for it in headlines if "'s turn" in it} == {"Ada's turn", f"{MARKUP}'s turn"}

    window.close()
    wait_for(lambda: not fetch_json(server.port, "/api/v1/rooms")["rooms"], "the room to close")
    browser.driver.refresh()
    browser.shows(".result", f"Ada{result['scores'][0]}")
    return result


def seek_in_replay(browser, proxy, result):
    browser.click(".result a", "Watch the replay")
    browser.shows(".toggle", "Pause")
    browser.press("SPACE", "HOME")
    browser.shows(".elapsed", "0:00.00 /")
    start = browser.picture()
    assert browser.match("snapshot().scores") == [0, 0]

    browser.choose("2×")
    browser.click("[aria-label='One frame on']")
    browser.shows(".elapsed", "0:00.01 /")
    browser.press(",", "RIGHT")
    browser.shows(".elapsed", "0:05.00 /")
    moment = browser.picture(), browser.match("snapshot().scores")
    assert moment[0] != start and moment[1] != [0, 0]
    browser.press("END")
    assert expected_result(result).fullmatch(shown_result(browser))
    browser.click(".timeline input")
    wait_for(lambda: not browser.match("state.result"), "the middle of the match")

    browser.open(f"http://{proxy.base}#/replay/{result['match']}?t=5")
    browser.shows(".elapsed", "0:05.00 /")
    browser.shows(".toggle", "Play")
    assert (browser.picture(), browser.match("snapshot().scores")) == moment


def read_lists(browser):
    browser.click("nav a", "Replays")
    wait_for(lambda: browser.texts(".sides .name") == ["Ada", MARKUP], "the match")
    browser.click("nav a", "Scores")
    browser.shows("h1", "Scores")
    browser.click("td a", MARKUP)
    browser.shows("h1", MARKUP)
    browser.shows("figcaption", "1 rated match")
    assert browser.texts("b") == []
    browser.click("nav a", "TV")
    browser.shows(".off-air, .match-view", MARKUP)


def follow_tournament(rig, server, browser):
    names = [word for name in (MARKUP, "Bo", "Cy") for word in ("--invite", name)]
    for kind in "knockout", "round-robin":
        make = ("tournament", "--server", server.address, "--format", kind, "--detach")
        assert rig.tool(*make, "--title", kind + MARKUP, *names).status() == 0
    browser.click("nav a", "Tournaments")
    browser.click("td a", "round-robin")
    browser.choose("Round 3")
    browser.shows("td", MARKUP)
    third = fetch_json(server.port, "/api/v1/tournaments/2?round=3")["matches"]
    paired = [name for match in third for name in match["players"] if name]
    wait_for(lambda: browser.texts("section:last-child .fixture .name") == paired, "round 3")
    assert browser.driver.current_url.endswith("#/tournament/2?round=3")

    browser.click("nav a", "Tournaments")
    browser.click("td a", "knockout")
    browser.shows("h1", "knockout" + MARKUP)
    assert browser.texts(".tie .name") == [MARKUP, "Bo", "Cy", MARKUP]  # a bye leads to the final
    assert browser.texts("b") == []
    browser.click(".tie a", "Called")
    browser.shows(".plate", "Waiting")
    browser.open(
        browser.driver.find_element("css selector", "footer a[href*=tournament]").get_attribute(
            "href"
        )
    )
    browser.shows(".badge", "Live")
    assert rig.tool("tournament", "cancel", server.address, 1).status() == 0
    browser.driver.execute_script('document.dispatchEvent(new Event("visibilitychange"))')
    browser.shows(".badge", "Cancelled")

    absent = ("--invite", "Di", "--invite", "Ed", "--no-show-seconds", 1)
    assert rig.tool("tournament", "--server", server.address, *absent).status() == 0
    browser.open(browser.driver.current_url.split("#")[0] + "#/tournament/3")
    browser.shows("h2", "Nobody won")
    assert browser.texts("td.rank") == []  # so no place is shown in gold


def test_a_visitor_watches_seeks_and_reads_behind_a_proxy(rig, desk):
    settings = (f"server.name={MARKUP}", f"server.public_address={PUBLIC}", BRIEF_STANDARD)
    server = rig.server(*(word for setting in settings for word in ("--set", setting)))
    with contextlib.closing(Proxy(server.port)) as proxy, contextlib.closing(Browser()) as browser:
        result = watch_live(rig, desk, server, browser, proxy)
        seek_in_replay(browser, proxy, result)
        read_lists(browser)
        follow_tournament(rig, server, browser)
        requests = browser.requests()
        assert f"ws://{proxy.base}ws" in requests
        assert [it for it in requests if not it.split("://")[-1].startswith(proxy.base)] == []
        assert browser.complaints() == []


def read_ladders(rig, server, browser):
    def listed(*words):
        rows = json.loads(output_of(rig, "scores", server.address, *words))
        return sorted((row["bot"], row["name"]) for row in rows)

    people, bots = [(False, "Cy"), (False, "Di")], [(True, "Ada"), (True, "Bo")]
    assert (listed("--people"), listed("--bots"), listed()) == (people, bots, people + bots)
    for word, wanted in ("false", people), ("true", bots):
        rows = fetch_json(server.port, f"/api/v1/scores?bot={word}")["scores"]
        assert sorted((row["bot"], row["name"]) for row in rows) == wanted
        assert [row["rank"] for row in rows] == [1, 2]
    assert fetch(server.port, "/api/v1/scores?bot=maybe")[0] == 400

    browser.open(f"http://{server.address}/#/scores")
    browser.shows("td", "Cy")
    assert sorted(browser.texts("td .name")) == ["Cy", "Di"]
    browser.click(".tabs a", "Bots")
    browser.shows("td", "Ada")
    assert sorted(browser.texts("td .name")) == ["Ada", "Bo"]
    browser.click(".tabs a", "Battle")
    browser.shows("td .who", "Cy")
    assert sorted(browser.texts("td .who")) == ["Adabot", "Bobot", "Cy", "Di"]


def miss_an_uploaded_mazes_name(rig, server, browser):
    maze = rig.folder / "insult.maze"
    maze.write_text(
        re.sub(r"(?m)^name.*$", "", output_of(rig, "maze", "generate", "--seed", 1), count=1)
    )
    rig.bot(server.address, "Ed", "--room", "OWN", "--maze", maze).says("waiting")
    for page, selector in ("", ".room"), ("rooms", ".room"), ("room/OWN", "main"):
        browser.open(f"http://{server.address}/#/{page}")
        browser.shows(selector, "unrated: a player's own maze")
        assert "insult" not in browser.texts("body")[0]
    assert b"insult" not in fetch(server.port, "/api/v1/rooms")[1]


def find_no_way_to_the_removed(rig, server, browser, match):
    admin(rig, "erase", "Bo")
    admin(rig, "ban", "name", "Di")
    for match_now in fetch_json(server.port, "/api/v1/matches")["matches"]:
        shown = [name in ("Ada", "Cy") for name in match_now["players"]]
        assert [rating is not None for rating in match_now["ratings"]] == shown
        assert [change is not None for change in match_now["rating_changes"]] == shown
    browser.open(f"http://{server.address}/#/replays")
    browser.shows("td", "(erased)")
    browser.shows("td", "(banned)")
    assert sorted(browser.texts("td a.name")) == ["Ada", "Cy"]
    browser.click("td a", "Ada")
    browser.shows("h1", "Ada")
    browser.shows("td", "(erased)")
    assert browser.texts("td a") == []

    admin(rig, "void", match)
    status, body = fetch(server.port, f"/api/v1/matches/{match}")
    assert (status, b"void" in body) == (404, True)
    browser.open(f"http://{server.address}/#/replay/{match}")
    browser.shows(".note", "void")


def test_the_page_and_the_api_show_ladders_reasons_and_no_removed_name(rig, desk):
    server = rig.server("--set", BRIEF_STANDARD)
    bots = [rig.bot(server.address, name, "--room", "BOTS") for name in ("Ada", "Bo")]
    windows = [desk.open(name, server.address, "--room", "PEOPLE") for name in ("Cy", "Di")]
    with contextlib.closing(Browser()) as browser:
        results = [player.result() for player in bots + windows]
        assert all("ratings" in result for result in results), "each took the host's standard"
        for window in windows:
            window.close()
            assert window.process.status() == 0
        read_ladders(rig, server, browser)
        miss_an_uploaded_mazes_name(rig, server, browser)
        find_no_way_to_the_removed(rig, server, browser, results[-1]["match"])
