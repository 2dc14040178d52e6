"""Matches go on after the real server has been killed or stopped."""

import contextlib
import shutil
import signal
import sqlite3
import stat
import threading
import time
from pathlib import Path

import pytest
import thin_client as thin
from rig import ENDLESS, PROMPTLY, SHORT, agreed_result, json_lines, outcome

SAMPLE = Path(__file__).parents[1] / "released/2-rooms/rooms.sqlite"
REFUSED_VOID = 13


def restart(rig, server, number, *words):
    server.signal(number)
    assert server.status(within=PROMPTLY) == (-number if number == signal.SIGKILL else 0)
    return rig.server(*words, listen=("--listen", "127.0.0.1", "--port", server.port))


def output_of(rig, *words):
    tool = rig.tool(*words)
    assert tool.status() == 0
    return tool.out


@pytest.mark.slow
def test_a_duel_ends_on_the_undisturbed_scores_and_leaves_no_trace_when_erased(rig, server):
    game = ("--rules", "duel", "--rounds", 1, "--turn-seconds", 6, "--seed", 3)
    ada, bo, watcher = rig.battle(server.address, *game)
    watcher.sees("dot")
    server = restart(rig, server, signal.SIGTERM)
    ada.says("the server is restarting")
    watcher.sees("turn", turn=2)
    server = restart(rig, server, signal.SIGKILL)
    server.says("stored matches wait for their players: 1")
    result = agreed_result(ada, bo, watcher)
    assert outcome(result) == rig.simulate("normal,normal", *game)
    output_of(rig, "replay", "get", server.address, result["match"], "-o", "kept.replay")
    verified = json_lines(output_of(rig, "replay", "verify", "kept.replay"))[0]
    assert verified["scores"] == result["scores"]

    files = list(rig.folder.glob("data/rooms.sqlite*"))
    assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}
    assert any(b"\xa3Ada" in path.read_bytes() for path in files)
    erase = rig.start("pacbattle-server", "--data", "data", "admin", "erase", "Ada", user="host")
    assert erase.status() == 0
    assert not any(b"\xa3Ada" in path.read_bytes() for path in files)


def test_players_are_told_that_a_match_is_void_if_its_record_is_damaged(rig, server):
    clients = rig.battle(server.address, *ENDLESS)
    clients[-1].sees("turn")
    server.signal(signal.SIGTERM)
    assert server.status() == 0
    with contextlib.closing(sqlite3.connect(rig.folder / "data/rooms.sqlite")) as file, file:
        file.execute("UPDATE rooms SET record = substr(record, 1, 200)")
    server = rig.server(listen=("--listen", "127.0.0.1", "--port", server.port))
    server.says("is void")
    for client in clients:
        client.fails("the match is void")


def test_a_file_that_cannot_be_read_is_set_aside(rig):
    (rig.folder / "data").mkdir()
    (rig.folder / "data/rooms.sqlite").write_text("not a database, " * 100)
    server = rig.server()
    server.says("rooms.sqlite is damaged or from a later release")
    assert (rig.folder / "data/rooms.sqlite.unread").read_text().startswith("not a database")
    rig.battle(server.address, *SHORT)[-1].sees("turn")
    restart(rig, server, signal.SIGTERM).says("stored matches wait for their players: 1")


def test_a_load_goes_on(rig, server):
    load = rig.tool("load", server.address, "--matches", 3, "--watchers", 2, "--seconds", 600)
    load.says("measuring")
    restart(rig, server, signal.SIGKILL)
    load.says("matches that are going again: 3")
    load.signal(signal.SIGINT)
    assert load.status() == 0
    assert json_lines(load.out)[0]["dropped"] == 0


def ping_until(link, is_over):
    while not is_over.wait(0.5):
        link.send(thin.PING, 1)


def test_the_rooms_that_version_1_stored_go_on(rig):
    """If a release changes the rules of one of these games, its match must be void instead."""
    (rig.folder / "data").mkdir()
    shutil.copy(SAMPLE, rig.folder / "data")
    with contextlib.closing(sqlite3.connect(rig.folder / "data/rooms.sqlite")) as file, file:
        file.execute("UPDATE rooms SET date = ?", [int(time.time())])
    server = rig.server()
    server.says("stored matches wait for their players: 3")

    def come_back(link, room, match):
        link.send(thin.JOIN, room, ["Ada"], [], b"", 0, "the seat key of the sample", match)

    with thin.Connection(server.port) as link:
        come_back(link, "VOID", "112084d3975ab74c")
        assert link.until(thin.REFUSAL)[0] == REFUSED_VOID
    with thin.Connection(server.port) as link:
        come_back(link, "DUEL", "43b308b870d2847d")
        is_over = threading.Event()
        pinger = threading.Thread(target=ping_until, args=(link, is_over))
        pinger.start()
        try:
            match = link.until(thin.RESULT)[0]
        finally:
            is_over.set()
            pinger.join()
    output_of(rig, "replay", "get", server.address, match, "-o", "kept.replay")
    verified = json_lines(output_of(rig, "replay", "verify", "kept.replay"))[0]
    assert verified["players"] == ["Ada", "normal bot"]
