"""A drop-in tournament with the real programs. tests/netsim has one with a crowd."""

import contextlib
import json
import signal

import pytest
from browser import LAN_NAME, Browser
from rig import wait_for
from web_client import fetch_json

BRIEF = ("--mode", "versus", "--rounds", 1, "--turn-seconds", 1)
FEW_FRAMES = "requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 500)"


def table(server):
    return fetch_json(server.port, "/api/v1/tournaments/1")


def presences(server):
    return {player["name"]: player["presence"] for player in table(server)["players"]}


@pytest.mark.slow
def test_a_latecomer_plays_takes_a_break_and_comes_back_after_a_restart(rig, server):
    drop_in = ("--format", "drop-in", "--minutes", 30, "--no-show-seconds", 1, "--out", "night")
    host = rig.tool("tournament", "--server", server.address, *drop_in, *BRIEF)
    host.says("30 min left")
    bo = rig.bot(server.address, "Bo", "--tournament", 1)
    with contextlib.closing(Browser("--force-prefers-reduced-motion")) as browser:
        browser.driver.execute_cdp_cmd(
            "Page.addScriptToEvaluateOnNewDocument", {"source": FEW_FRAMES}
        )
        browser.open(f"http://{LAN_NAME}:{server.port}/#/tournament/1")
        browser.shows(".drop-in-clock", "29:")
        browser.click("a", "Enter")
        browser.shows(".play-form", "Your name")
        browser.driver.find_element("css selector", ".play-form input").send_keys("Ada\n")
        browser.shows(".play-result", "You are on a break")  # since she never steered
        browser.shows(".play-result button", "Play on")
        wait_for(lambda: presences(server) == {"Ada": "paused", "Bo": "waiting"}, "the break")
        assert rig.tool("tournament", "withdraw", server.address, 1, "Bo").status() == 0
        before = table(server)

        server.signal(signal.SIGKILL)
        server.status()
        server = rig.server(listen=("--listen", "127.0.0.1", "--port", server.port))
        assert 0 < table(server)["seconds_left"] <= before["seconds_left"] + 1
        browser.driver.get(f"http://{LAN_NAME}:{server.port}/#/tournament/1")
        browser.click(".play-entry button", "Play on")
        wait_for(lambda: presences(server)["Ada"] == "waiting", "her return")
        assert rig.tool("tournament", "finish", server.address, 1).status() == 0
        browser.shows(".champion", "wins")

    assert host.status() == bo.status() == 0
    printed = json.loads(host.out)
    assert printed["finished"] and json.loads(bo.out) == printed
    assert [sorted(match["players"]) for match in printed["matches"]] == [["Ada", "Bo"]]
    assert printed["standings"] == table(server)["standings"]
    header = (rig.folder / "night/standings.csv").read_text().splitlines()[0]
    assert header.endswith(",seed,streak,best_streak")
