"""A player in a browser, while the server is killed and stopped."""

import contextlib
import signal

import pytest
from browser import UPRIGHT, Browser
from rig import wait_for
from test_page_play import FEW_FRAMES, give_name, page, run_on_each_page, shown_scores


@pytest.mark.slow
def test_a_duel_goes_on_after_a_kill_and_a_stop(rig):
    standard = ("--set", "ratings.standard=--rounds 1 --turn-seconds 3")
    server = rig.server(*standard)
    same_port = ("--listen", "127.0.0.1", "--port", server.port)
    with contextlib.closing(Browser()) as browser:
        run_on_each_page(browser, FEW_FRAMES)
        browser.emulate(UPRIGHT, pixel_ratio=1)
        browser.open(page(server, "play/club"))
        give_name(browser, "Ada")
        browser.shows(".play-person.ready", "Ada")
        bo = rig.bot(server.address, "Bo", "--room", "CLUB")
        for turns, number in ((1, signal.SIGKILL), (2, signal.SIGTERM)):
            bo.says("to move", times=turns)
            server.signal(number)
            server.status()
            browser.shows("[role=status]", "The server is restarting")
            server = rig.server(*standard, listen=same_port)
            server.says("Ada is back")
            wait_for(lambda: not browser.match("state.awaitsRestart"), "the page to be back")
        result = bo.result()
        assert result["ending"] != "forfeit"
        assert shown_scores(browser) == dict(zip(result["players"], result["scores"], strict=True))
