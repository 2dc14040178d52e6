"""People at real windows. A hero who is left alone runs left along the row that he starts in, so a
dot eaten anywhere else shows that a key has steered him."""

import signal

import pytest
from rig import ENDLESS, PROMPTLY, SHORT
from wire import Listener, free_port

START_X, START_Y = 13, 23
IN_A_BATTLE = ("your turn", "their turn")
FIXED_START = ("--rules", "battle")  # a duel varies its mazes and its starts
UNHURRIED = ("--rounds", 1, "--turn-seconds", 5)


def ways(watcher, name):
    """Where this player has eaten dots, seen from the start."""
    found = set()
    for dot in watcher.events("dot", player=name):
        if dot["y"] != START_Y:
            found.add("up" if dot["y"] < START_Y else "down")
        elif dot["x"] > START_X:
            found.add("right")
    return found


def host(desk, *words):
    port = free_port()
    window = desk.open("Ada", "--host", "--listen", "127.0.0.1", "--port", port, *words)
    return window, f"127.0.0.1:{port}"


@pytest.mark.slow
def test_two_play_one_watches_and_then_a_rematch(rig, desk, server):
    terms = (*FIXED_START, "--rounds", 2, "--turn-seconds", 3)
    ada = desk.open("Ada", server.address, "--room", "club", *terms)
    ada.shows("waiting")
    watcher = rig.watcher(server.address, "--room", "club")
    bo = desk.open("Bo", f"pacbattle://{server.address}/CLUB")
    for window, key in ((ada, "w"), (bo, "Down")):
        window.shows(*IN_A_BATTLE)
        window.hold(key)
    watcher.sees("dot")
    cy = desk.open("Cy", server.address, "--room", "CLUB", "--watch")
    cy.shows("watching")
    cy.hold("Right")
    assert min(window.colours() for window in (ada, bo, cy)) > 20

    first = watcher.result()
    assert [window.result() for window in (ada, bo, cy)] == [first] * 3
    assert first["players"] == ["Ada", "Bo"]
    assert (ways(watcher, "Ada"), ways(watcher, "Bo")) == ({"up"}, {"down"})

    for window, key in ((ada, "w"), (bo, "Down")):
        window.release(key)
        window.tap("Return")
    server.says("begins", times=2)
    watcher = rig.watcher(server.address, "--room", "club")
    for window, key in ((ada, "d"), (bo, "Up")):
        window.shows(*IN_A_BATTLE)
        window.hold(key)
    second = watcher.result()
    assert [window.result(2) for window in (ada, bo, cy)] == [second] * 3
    assert second["match"] != first["match"]
    assert (ways(watcher, "Ada"), ways(watcher, "Bo")) == ({"right"}, {"up"})

    for window in (ada, bo, cy):
        window.close()
        assert window.process.status() == 0


def test_from_the_menu_to_a_result_and_out_by_keys_alone(desk):
    ada = desk.open("Ada", *SHORT)
    for screen in ("menu", "set-up"):
        ada.shows(screen)
        ada.tap("Return")
    ada.shows("your turn")
    result = ada.result()
    assert result["players"] == ["Ada", "sleepy bot"]
    assert sum(result["scores"]) > 0
    ada.tap("Escape")
    ada.shows("menu")
    ada.tap("Escape")
    ada.tap("Return")
    assert ada.process.status() == 0


def test_one_window_hosts_and_another_joins(rig, desk):
    ada, address = host(desk, *SHORT)
    ada.shows("waiting")
    bo = desk.open("Bo", address)
    assert ada.result() == bo.result()
    assert ada.result()["players"] == ["Ada", "Bo"]
    ada.close()
    ada.shows("leave?")
    ada.tap("Return")
    assert ada.process.status() == 0
    rig.watcher(address).fails("connection refused")


def test_two_players_on_one_keyboard(rig, desk):
    pair, address = host(desk, "--second-name", "Bo", *FIXED_START, *UNHURRIED)
    pair.shows("your turn")
    watcher = rig.watcher(address)
    pair.hold("s")
    pair.hold("Right")
    assert pair.result() == watcher.result()
    assert (ways(watcher, "Ada"), ways(watcher, "Bo")) == ({"down"}, {"right"})


@pytest.mark.slow
def test_solo_arcade_pauses_for_its_watcher_too(rig, desk):
    ada, address = host(desk, "--mode", "arcade")
    ada.shows("playing")
    watcher = rig.watcher(address)
    watcher.sees("turn")
    ada.tap("p")
    ada.shows("paused")
    watcher.sees("paused")
    ada.hold("Up")
    # In the time that another game takes to get going, this hero would have gone up.
    other = rig.bot(address, "Bo", "--room", "OTHER", "--mode", "arcade")
    rig.watcher(address, "--room", "OTHER").sees("dot", times=20)
    other.signal(signal.SIGTERM)
    assert ways(watcher, "Ada") == set()
    ada.tap("p")
    ada.shows("playing")
    watcher.sees("resumed")
    watcher.until(lambda: ways(watcher, "Ada") == {"up"}, "dots above the start")
    result = watcher.result()
    assert ada.result() == result
    assert (result["mode"], result["deaths"]) == ("arcade", [3])


@pytest.mark.parametrize("how", ["close button", "escape", "SIGTERM"])
def test_leaving_a_window_forfeits(rig, desk, server, how):
    ada = rig.first_bot(server.address, *ENDLESS)
    bo = desk.open("Bo", server.address)
    bo.shows(*IN_A_BATTLE)
    if how == "close button":
        bo.close()
    elif how == "escape":
        bo.tap("Escape")
        bo.shows("leave?")
        bo.tap("Return")
    else:
        bo.process.signal(signal.SIGTERM)
    result = ada.result(within=PROMPTLY)
    assert (result["winner"], result["ending"]) == ("Ada", "forfeit")
    if how == "escape":
        bo.shows("menu")
    else:
        assert bo.process.status() == 0


def test_a_window_says_that_nobody_answers(desk):
    with Listener() as listener:
        ada = desk.open("Ada", listener.address)
        ada.shows("connecting", "error")
        ada.shows("error", within=PROMPTLY)
    ada.close()
    ada.process.fails(f"no answer from {listener.address}")


def test_a_window_offers_a_free_port_for_a_busy_one(desk, server):
    ada = desk.open("Ada", "--host", "--listen", "127.0.0.1", "--port", server.port)
    ada.shows("error")
    assert f"port {server.port} is already in use" in ada.process.err
    ada.tap("Return")
    ada.shows("waiting")


def test_a_killed_host_leaves_no_server_behind(rig, desk):
    ada, address = host(desk)
    ada.shows("waiting")
    bo = rig.bot(address, "Bo")
    ada.shows(*IN_A_BATTLE)
    ada.process.signal(signal.SIGKILL)
    bo.fails("the server has shut down")


def test_a_password_lets_a_player_into_an_arena_where_two_keys_make_a_diagonal(rig, desk):
    server = rig.server("--set", "server.password=sesame")
    ada = desk.open("Ada", server.address, "--mode", "arena", "--password", "wrong")
    ada.shows("password")
    ada.type("sesame")
    ada.go("Return", to="playing")
    watcher = rig.watcher(server.address)
    watcher.sees("turn")
    ada.hold("Up")
    ada.hold("Left")
    watcher.sees("dot")
    dot = watcher.events("dot")[0]
    assert (dot["x"], dot["y"]) == (24, 17), "three tiles up and left of forum's first start"
    assert ada.colours() > 20
    rig.start_server("admin", "kick", "name", "Ada", listen=())
    ada.shows("error")
