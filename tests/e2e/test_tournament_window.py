"""A person's way through a tournament, by keys alone."""

import json
import signal

import pytest

BOTS = ("--player", "Bo=easy", "--player", "Cy=easy")
QUICK = ("--mode", "versus", "--rounds", 1, "--turn-seconds", 1)


@pytest.mark.slow
def test_an_entrant_is_fetched_for_each_match_and_across_a_restart(rig, desk):
    server = rig.server()
    host = rig.tool("tournament", "--server", server.address, "--open", "--most", 4, *BOTS, *QUICK)
    host.says("2 of at most 4")
    ada = desk.open("Ada", server.address, "--lobby")
    ada.shows("lobby")
    ada.go("Up", "Up", "Return", to="tournaments")
    ada.accepts("Open")
    ada.accepts("Enter")
    ada.accepts("Withdraw")
    ada.shows("withdraw?")
    ada.go("Escape", "Escape", "Escape", "l", to="scores")
    assert rig.tool("tournament", "start", server.address, 1).status() == 0
    ada.shows("match ready")

    server.signal(signal.SIGINT)
    ada.shows("waiting for the server")
    server.status()
    rig.server(listen=("--listen", "127.0.0.1", "--port", server.port))
    for number in (1, 2):
        ada.shows("match ready")
        ada.accepts("Choose")
        ada.result(number)
    assert host.status() == 0
    printed = json.loads(host.out)
    assert printed["winner"] == printed["standings"][0]["name"]
    assert not any(row["forfeits"] or row["no_shows"] for row in printed["standings"])
    own = [match["match"] for match in printed["matches"] if "Ada" in match["players"]]
    assert set(filter(None, own)) == {result["match"] for result in ada.process.results()}
    ada.go("Return", to="tournament")
    ada.accepts("Replay")
    ada.shows("replay")
