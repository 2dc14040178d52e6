"""A tournament's big screen, which is opened at localhost and then left alone."""

import contextlib
import json
import re
import signal

import pytest
from browser import Browser
from lan import HOST, Lan
from rig import wait_for
from test_invitations import port_into, scans_as
from test_page_drop_in import FEW_FRAMES

PROJECTOR = (1280, 720)
MARKUP, WIDE = "<img><b>&lt;", "W" * 16
BOTS = ("--player", f"{MARKUP}=easy", "--player", f"{WIDE}=easy")
CROWD = [word for i in range(198) for word in ("--invite", f"Guest {i}")]
DROP_IN = ("--format", "drop-in", "--minutes", 30, "--start-by-hand")
BRIEF = ("--mode", "versus", "--rounds", 1, "--turn-seconds", 3)

MISFITS = """return [...document.querySelectorAll(".big-screen bdi, .big-screen .qr, .rest")]
    .filter((it) => {
        const box = it.getBoundingClientRect();
        return it.checkVisibility() && (it.scrollWidth > it.clientWidth || box.top < 0 ||
            box.left < 0 || box.bottom > innerHeight || box.right > innerWidth);
    }).map((it) => it.outerHTML)"""


@pytest.mark.slow
def test_it_goes_from_the_code_to_the_podium_across_a_restart(rig):
    lan = Lan(rig)
    server = lan.server()

    def tournament(*words):
        return rig.start("pacbattle-tool", "tournament", *words, through=lan.host.enter)

    def fits():
        wait_for(lambda: browser.driver.execute_script(MISFITS) == [], "every name to fit")

    host = tournament("--server", "localhost", *DROP_IN, *BRIEF, *BOTS, *CROWD)
    host.says("/screen/")
    path = re.search(r"http://127.0.0.1:1980(\S+)", host.err)[1]
    picture, link = rig.folder / "screen.png", f"http://{HOST}:1980/enter/1"
    with (
        port_into(lan.host) as port,
        contextlib.closing(Browser("--force-prefers-reduced-motion")) as browser,
    ):
        browser.driver.execute_cdp_cmd(
            "Page.addScriptToEvaluateOnNewDocument", {"source": FEW_FRAMES}
        )
        browser.emulate(PROJECTOR, touch=False)
        browser.open(f"http://localhost:{port}{path}")
        browser.shows(".gathered", "200 players")
        scans_as(browser, picture, link)
        left_out = re.findall(r"\d+", "".join(browser.texts(".crowd .rest")))
        assert len(browser.texts(".crowd bdi")) + sum(map(int, left_out)) == 200
        fits()

        assert tournament("start", "localhost", 1).status() == 0
        browser.shows(".billing", MARKUP)
        browser.shows(".ranking", WIDE)
        browser.shows(".drop-in-clock", "29:")
        scans_as(browser, picture, link)
        fits()
        assert browser.complaints() == []

        server.signal(signal.SIGKILL)
        server.status()
        browser.shows(".warning", "cannot be reached")
        browser.driver.execute_script('document.querySelector(".on-air")?.classList.add("old")')
        lan.server()
        browser.shows(".on-air:not(.old) .billing", WIDE)
        assert browser.texts(".warning") == []

        assert tournament("finish", "localhost", 1).status() == 0
        assert host.status() == 0
        best = [row["name"] for row in json.loads(host.out)["standings"][:3]]
        wait_for(lambda: browser.texts(".podium bdi") == best, "the podium")
        fits()

        browser.open(f"http://localhost:{port}/enter/1")
        browser.shows(".play-form button", "Enter")
