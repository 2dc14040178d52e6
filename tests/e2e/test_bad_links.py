"""Delay, cuts and crashes change no score."""

import signal
import time

import pytest
from rig import ENDLESS, PROMPTLY, SHORT, agreed_result, outcome
from wire import Relay

SEEDED = ("--rounds", 1, "--turn-seconds", 10, "--seed", 21)
SEAT_KEPT = 30  # seconds


@pytest.mark.slow
def test_an_absent_player_forfeits_after_thirty_seconds(rig, server):
    ada, bo, watcher = rig.battle(server.address, *ENDLESS)
    watcher.sees("dot")
    ada_moves = watcher.events("dot")[0]["player"] == "Ada"
    mover, waiter, winner = (ada, bo, "Bo") if ada_moves else (bo, ada, "Ada")
    killed = time.monotonic()
    mover.signal(signal.SIGKILL)
    waiter.says("paused for a player who dropped", within=PROMPTLY)
    result = agreed_result(waiter, watcher)
    assert SEAT_KEPT - 1 < time.monotonic() - killed < SEAT_KEPT + PROMPTLY
    assert (result["winner"], result["ending"]) == (winner, "forfeit")
    assert watcher.events("player_away")


def test_a_player_who_is_stopped_forfeits_at_once(rig, server):
    ada, bo, watcher = rig.battle(server.address, *ENDLESS)
    watcher.sees("dot")
    ada.signal(signal.SIGTERM)
    result = bo.result(within=PROMPTLY)
    assert (result["winner"], result["ending"]) == ("Bo", "forfeit")
    assert watcher.result() == result
    ada.fails("stopped before the end")


@pytest.mark.slow
def test_delay_and_stalls_change_no_score(rig, server):
    with Relay(server.port) as relay:
        ada, bo, watcher = rig.battle(relay.address, "--stats", *SEEDED)
        result = agreed_result(ada, bo, watcher)
    assert outcome(result) == rig.simulate("normal,normal", *SEEDED)
    for bot in (ada, bo):
        assert (bot.stats()["corrections"], bot.stats()["repairs"]) == (0, 0)
        assert bot.stats()["round_trip_ms"] >= 2000 * Relay.DELAY - 10


@pytest.mark.slow
def test_a_killed_player_gets_the_seat_back(rig, server):
    ada, bo, watcher = rig.battle(server.address, *SEEDED)
    watcher.sees("dot", times=5, player="Bo")
    bo.signal(signal.SIGKILL)
    watcher.sees("player_away")
    stranger = rig.tool("bot", server.address, "--name", "Bo", user="stranger")
    stranger.fails('the name "Bo" belongs to someone')
    eaten = len(watcher.events("dot", player="Bo"))
    result = agreed_result(ada, rig.bot(server.address, "Bo"), watcher)
    assert result["players"] == ["Ada", "Bo"]
    assert result["ending"] != "forfeit"
    assert len(watcher.events("dot", player="Bo")) > eaten
    assert sum(event["points"] for event in watcher.events(player="Bo")) == result["scores"][1]


@pytest.mark.slow
def test_cutting_both_players_twice_loses_nothing(rig, server):
    with Relay(server.port) as relay:
        ada = rig.first_bot(relay.address, "--stats", *SEEDED)
        watcher = rig.watcher(server.address)
        bo = rig.bot(relay.address, "Bo", "--stats")
        watcher.sees("turn")
        first_turn = watcher.events("turn")[0]["turn"]
        for cut in (1, 2):
            watcher.sees("dot", times=5, turn=first_turn + cut - 1)
            relay.cut()
            for bot in (ada, bo):
                bot.says("reconnected", times=cut)
        result = agreed_result(ada, bo, watcher)
    assert outcome(result) == rig.simulate("normal,normal", *SEEDED)
    assert [bot.stats()["corrections"] for bot in (ada, bo)] == [0, 0]


def test_a_player_without_prediction_still_steers(rig, server):
    """Left alone, a hero runs along the row that he starts in."""
    ada = rig.first_bot(server.address, "--no-prediction", *SHORT)
    watcher = rig.watcher(server.address)
    result = agreed_result(ada, rig.bot(server.address, "Bo"), watcher)
    assert result["ending"] != "forfeit"
    assert len({dot["y"] for dot in watcher.events("dot", player="Ada")}) > 1
